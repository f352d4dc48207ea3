//! A proven result is played out against every legal defence.

use gomoku_engine::{Colour, Game, Limits, Outcome, Point, Rules, Stage};

use crate::{engine, random_positions_under};

/// Plays every defence. `suggest` only offers the winner's moves: the referee alone says who has won.
pub(crate) struct PlayOut<F> {
    winner: Colour,
    suggest: F,
    /// The points that won lately, which spare most of the suggestions.
    finishers: [Point; 2],
    /// The last suggestion that made two fours.
    clincher: Point,
}

impl<F: FnMut(&Game) -> Point> PlayOut<F> {
    pub(crate) fn new(winner: Colour, suggest: F) -> Self {
        Self { winner, suggest, finishers: [Point::new(0, 0); 2], clincher: Point::new(0, 0) }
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
        if after(game, self.clincher, |game| has_two_fours(game)) {
            return true;
        }
        let point = (self.suggest)(game);
        if after(game, point, |game| has_two_fours(game)) {
            self.clincher = point;
            return true;
        }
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

/// Whether, under freestyle, the side that has just moved has two points to make five at, and the other none. One stone
/// cannot block both, so the hundreds of ways to try need not be played.
fn has_two_fours(game: &Game) -> bool {
    let makes_five = |colour, point: Point| {
        let arm = |dx: i8, dy: i8| {
            let at = |n: i8| Point::new(point.x().wrapping_add_signed(n * dx), point.y().wrapping_add_signed(n * dy));
            (1..5).take_while(|&n| game.stone(at(n)) == Some(colour)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| arm(dx, dy) + arm(-dx, -dy) >= 4)
    };
    game.rules() == Rules::Freestyle
        && game.legal_points().filter(|&point| makes_five(!game.to_move(), point)).count() >= 2
        && !game.legal_points().any(|point| makes_five(game.to_move(), point))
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
