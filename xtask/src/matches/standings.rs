//! The running totals of a match.

use std::time::Duration;

use super::referee::{Fault, Played, Turn};
use super::statistics::Pairs;

/// A game that was lost to a fault.
#[derive(Clone, Debug)]
pub struct Forfeit {
    /// The game's number, from 1.
    pub game: usize,
    /// Who lost it.
    pub entrant: usize,
    /// Why.
    pub fault: Fault,
}

/// How one entrant used its time and memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conduct {
    /// Its answers.
    pub moves: u32,
    /// Those that overstepped the clock, by however little.
    pub late_moves: u32,
    /// The time of them all.
    pub time: Duration,
    /// The time of the slowest.
    pub longest: Duration,
    /// Its most bytes in any game, where that can be told.
    pub peak_memory: Option<u64>,
}

impl Conduct {
    fn add(&mut self, turn: &Turn) {
        self.moves += 1;
        self.late_moves += u32::from(turn.is_late);
        self.time += turn.elapsed;
        self.longest = self.longest.max(turn.elapsed);
    }

    /// The mean time of a move.
    pub fn mean(&self) -> Duration {
        self.time / self.moves.max(1)
    }
}

/// The results so far, from the first entrant's side.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    /// Games won.
    pub won: usize,
    /// Games drawn.
    pub drawn: usize,
    /// Games lost.
    pub lost: usize,
    /// Games that black won, whoever had it.
    pub black_wins: usize,
    /// The results by opening.
    pub pairs: Pairs,
    /// Every game that was lost to a fault.
    pub faults: Vec<Forfeit>,
    /// Each entrant's.
    pub conduct: [Conduct; 2],
}

impl Standings {
    /// The games played.
    pub fn games(&self) -> usize {
        self.won + self.drawn + self.lost
    }

    pub(super) fn add(&mut self, pair: &[Played; 2]) {
        let half_points = pair.iter().map(|played| self.add_game(played)).sum();
        self.pairs.add(half_points);
    }

    /// Returns the first entrant's half points.
    fn add_game(&mut self, played: &Played) -> usize {
        let game = played.number;
        self.faults.extend(played.fault.clone().map(|(entrant, fault)| Forfeit { game, entrant, fault }));
        for turn in &played.turns {
            self.conduct[turn.entrant].add(turn);
        }
        for (conduct, peak) in self.conduct.iter_mut().zip(played.peak_memory) {
            conduct.peak_memory = conduct.peak_memory.max(peak);
        }
        self.black_wins += usize::from(played.winner() == Some(played.black));
        let (count, half_points) = match played.winner() {
            Some(0) => (&mut self.won, 2),
            None => (&mut self.drawn, 1),
            Some(_) => (&mut self.lost, 0),
        };
        *count += 1;
        half_points
    }
}
