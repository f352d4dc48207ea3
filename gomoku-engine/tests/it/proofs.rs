//! A proven result is played out against every legal defence.

use gomoku_engine::{Colour, Game, Limits, Outcome, Point, Rules, Stage};

use crate::{engine, random_positions_under};

/// Plays every defence. `suggest` only offers the winner's moves: the referee alone says who has won.
pub(crate) struct PlayOut<F> {
    winner: Colour,
    suggest: F,
    /// The points that won lately, which spare most of the suggestions.
    finishers: [Point; 2],
}

impl<F: FnMut(&Game) -> Point> PlayOut<F> {
    pub(crate) fn new(winner: Colour, suggest: F) -> Self {
        Self { winner, suggest, finishers: [Point::new(0, 0); 2] }
    }

    pub(crate) fn wins(&mut self, game: &mut Game) -> bool {
        if game.outcome().is_some() {
            return self.has_won(game);
        }
        if game.to_move() != self.winner {
            let defences: Vec<_> = game.legal_points().collect();
            return defences.into_iter().all(|point| after(game, point, |game| self.wins(game)));
        }
        if self.finishers.into_iter().any(|point| after(game, point, |game| self.has_won(game))) {
            return true;
        }
        let point = (self.suggest)(game);
        after(game, point, |game| {
            if game.outcome().is_some() {
                self.finishers = [point, self.finishers[0]];
            }
            self.wins(game)
        })
    }

    fn has_won(&self, game: &Game) -> bool {
        game.outcome().and_then(Outcome::winner) == Some(self.winner)
    }
}

/// Whether a move is legal and leads to a position that passes `check`.
fn after(game: &mut Game, point: Point, check: impl FnOnce(&mut Game) -> bool) -> bool {
    game.play(point).is_ok() && (check(game), game.undo()).0
}

#[test]
fn proven_results_hold_against_every_defence() {
    let mut by_search = 0;
    for &rules in Rules::ALL {
        let (mut by_fours, mut losses) = (0, 0);
        let mut engine = engine();
        let games = if rules == Rules::Ninuki { 40 } else { 16 };
        for mut game in (0..games).flat_map(|seed| random_positions_under(rules, 7 + seed as u8 % 2, seed)) {
            let choice = engine.choose(&game, &Limits::default().nodes(2_000)).unwrap();
            if !choice.proven || !(2..=7).contains(&choice.moves_to_end().unwrap()) {
                continue;
            }
            let winner = if choice.score > 0 { game.to_move() } else { !game.to_move() };
            if choice.score > 0 {
                game.play(choice.action).unwrap();
                *if choice.stage == Stage::Vcf { &mut by_fours } else { &mut by_search } += 1;
            } else {
                losses += 1;
            }
            let suggest = |game: &Game| engine.choose(game, &Limits::default().nodes(200_000)).unwrap().pv[0];
            assert!(PlayOut::new(winner, suggest).wins(&mut game), "{choice:?} in {game:?}");
        }
        assert!(by_fours >= 5 && losses >= 5, "{rules}: {by_fours}, {losses}");
    }
    assert!(by_search >= 30, "{by_search}");
}
