//! One game between two entrants.

use std::time::Duration;

use gomoku_engine::{Choice, Colour, Game, Outcome};

use super::entrant::Entrant;
pub use super::player::Fault;
use super::player::{self, Clock, Player};

/// What both sides are held to, besides their own limits for a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// Each side's time for the whole game.
    pub match_time: Option<Duration>,
    /// How late a move may be and not lose.
    pub tolerance: Duration,
    /// A program's most bytes.
    pub max_memory: Option<u64>,
}

/// One answer of an entrant.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Which entrant gave it.
    pub entrant: usize,
    /// How long it took.
    pub elapsed: Duration,
    /// Whether that was longer than its clock allowed, by however little.
    pub is_late: bool,
    /// What our own engine knew.
    pub choice: Option<Choice>,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its place in the match, from 1.
    pub number: usize,
    /// The opening and every legal move after it.
    pub game: Game,
    /// The number of moves in the opening.
    pub opening_moves: usize,
    /// Which entrant had black.
    pub black: usize,
    /// Every answer, the one at fault included.
    pub turns: Vec<Turn>,
    /// The entrant who lost by a fault, and the fault.
    pub fault: Option<(usize, Fault)>,
    /// Each entrant's most bytes, where that can be told.
    pub peak_memory: [Option<u64>; 2],
}

impl Played {
    /// Which entrant had this colour.
    pub fn entrant(&self, colour: Colour) -> usize {
        if colour == Colour::Black { self.black } else { 1 - self.black }
    }

    /// Which entrant won, unless the game was drawn.
    pub fn winner(&self) -> Option<usize> {
        let on_the_board = || self.game.outcome().and_then(Outcome::winner).map(|colour| self.entrant(colour));
        self.fault.as_ref().map(|(loser, _)| 1 - loser).or_else(on_the_board)
    }

    fn take_turn(&mut self, player: &mut dyn Player, clock: Clock, tolerance: Duration) -> Result<Duration, Fault> {
        let answer = player.answer(&self.game, clock)?;
        let (entrant, elapsed) = (self.entrant(self.game.to_move()), answer.elapsed);
        let is_late = clock.due.is_some_and(|due| elapsed > due);
        self.turns.push(Turn { entrant, elapsed, is_late, choice: answer.choice });
        if let Some(due) = clock.due.filter(|&due| elapsed > due + tolerance) {
            let number = self.game.actions().len() + 1;
            return Err(Fault::Timeout(format!("move {number} took {elapsed:.1?}, and {due:.1?} were allowed")));
        }
        self.game.play(answer.action).map_err(|error| Fault::Illegal(error.to_string()))?;
        Ok(elapsed)
    }

    fn play_out(&mut self, entrants: &[Entrant; 2], terms: &Terms) -> Result<(), (usize, Fault)> {
        let seed = |index: usize| (2 * self.number - 1 - index) as u64;
        let seat = |index: usize| {
            player::seat(&entrants[index], seed(index), &self.game, terms).map_err(|fault| (index, fault))
        };
        let mut players = [seat(0)?, seat(1)?];
        let mut left = [terms.match_time; 2];
        while self.game.outcome().is_none() {
            let index = self.entrant(self.game.to_move());
            let due = [entrants[index].allowance.time(), left[index]].into_iter().flatten().min();
            let turn = self.take_turn(&mut *players[index], Clock { left: left[index], due }, terms.tolerance);
            self.peak_memory[index] = self.peak_memory[index].max(players[index].peak_memory());
            let elapsed = turn.map_err(|fault| (index, fault))?;
            left[index] = left[index].map(|left| left.saturating_sub(elapsed));
            if let Some((peak, limit)) = self.peak_memory[index].zip(terms.max_memory)
                && peak > limit
            {
                return Err((index, Fault::Memory(format!("it held {peak} bytes, and {limit} were allowed"))));
            }
        }
        Ok(())
    }
}

/// Plays `opening` to its end, as game `number` of a match, from 1. The first entrant has black in the odd games.
pub fn play(entrants: &[Entrant; 2], number: usize, opening: &Game, terms: &Terms) -> Played {
    let (game, opening_moves, black) = (opening.clone(), opening.actions().len(), 1 - number % 2);
    let mut played =
        Played { number, game, opening_moves, black, turns: Vec::new(), fault: None, peak_memory: [None; 2] };
    played.fault = played.play_out(entrants, terms).err();
    played
}
