//! Assessing one position of a review, with what is known of its neighbours.

use std::cmp::max_by_key;

use super::{Assessment, Review};
use crate::engine::{Engine, Level, Limits, Variation, Verdict};
use crate::game::{Game, Outcome};
use crate::search::score::{self, loss_in, win_in};
use crate::types::Point;

/// A move in doubt gets this many times the effort.
const SCRUTINY: u32 = 4;
/// The moves that are tried in place of one that lost.
const DEFENCES: u8 = 6;

pub(super) struct Judge {
    engine: Engine,
    usual: Limits,
    close: Limits,
}

impl Judge {
    pub(super) fn new(engine: Engine, limits: &Limits) -> Self {
        let mut usual = limits.clone().level(Level::FULL).best_moves(1);
        usual.seed = None;
        if usual.is_unset() {
            usual = usual.nodes(Review::NODES);
        }
        let mut close = usual.clone();
        close.time = close.time.map(|time| time.saturating_mul(SCRUTINY));
        close.nodes = close.nodes.map(|nodes| nodes.saturating_mul(SCRUTINY.into()));
        Self { engine, usual, close }
    }

    pub(super) fn assess(&mut self, position: &Game) -> Assessment {
        assess(&mut self.engine, position, &self.usual)
    }

    fn assess_closely(&mut self, position: &Game) -> Assessment {
        assess(&mut self.engine, position, &self.close)
    }

    /// Assesses a position from which `point` led to one that is worth `next`.
    pub(super) fn assess_in_hindsight(&mut self, position: &Game, point: Point, next: &Assessment) -> Assessment {
        let played = next.reached_by(point);
        if played.is_win() && played.proven {
            // The win that was played may be the long way round.
            let solved = solve(&mut self.engine, position, &self.usual);
            return solved.filter(|solved| solved.score > played.score).unwrap_or(played);
        }
        let found = self.assess(position);
        if found.proven {
            found
        } else if played.is_win() {
            played
        } else if played.is_loss() {
            self.find_defence(position, &played)
        } else {
            found
        }
    }

    /// The first of the best moves that stands up to a close look, or else the one that loses most slowly.
    fn find_defence(&mut self, position: &Game, played: &Assessment) -> Assessment {
        let ranking = self.engine.choose(position, &self.close.clone().best_moves(DEFENCES));
        let mut longest = played.clone();
        for Variation { score, pv } in ranking.map(|choice| choice.variations).unwrap_or_default() {
            let (point, mut next) = (pv[0], position.clone());
            let defence = if score::is_loss(score) {
                Assessment { score, proven: false, line: pv }
            } else if point != played.line[0] && next.play(point).is_ok() {
                self.assess_closely(&next).reached_by(point)
            } else {
                continue;
            };
            if !defence.is_loss() {
                return defence;
            }
            longest = max_by_key(defence, longest, |loss| loss.score);
        }
        Assessment { proven: false, ..longest }
    }

    /// A better assessment of the position after `point`, if `before` was decided and `after` does not agree.
    pub(super) fn follow_up(
        &mut self,
        before: &Assessment,
        point: Point,
        position: &Game,
        after: &Assessment,
    ) -> Option<Assessment> {
        let is_in_doubt = (before.is_win() && !after.is_loss()) || (before.is_loss() && !after.is_win());
        if !is_in_doubt || after.proven {
            return None;
        }
        let is_on_the_line = before.proven && before.line.first() == Some(&point);
        if is_on_the_line && (before.is_win() || before.line.len() > 1) {
            return Some(before.after_first_move());
        }
        Some(self.assess_closely(position)).filter(|closer| closer.moves_to_end().is_some())
    }
}

fn solve(engine: &mut Engine, position: &Game, limits: &Limits) -> Option<Assessment> {
    // A depth means nothing to the solver, which would otherwise take its own large budget.
    let has_budget = limits.time.is_some() || limits.nodes.is_some();
    let for_solver = if has_budget { limits.clone() } else { limits.clone().nodes(Review::NODES) };
    let solution = engine.solve(position, &for_solver).ok()?;
    let moves = solution.moves_to_end? as usize;
    let score = if solution.verdict == Verdict::Win { win_in(moves) } else { loss_in(moves) };
    Some(Assessment { score, proven: true, line: solution.line })
}

fn assess(engine: &mut Engine, position: &Game, limits: &Limits) -> Assessment {
    if let Some(solved) = solve(engine, position, limits) {
        return solved;
    }
    match engine.choose(position, limits) {
        Ok(choice) => Assessment { score: choice.score, proven: choice.proven, line: choice.pv },
        Err(over) => {
            let score = match over.outcome {
                Outcome::Win(winner, _) if winner == position.to_move() => win_in(0),
                Outcome::Win(..) => loss_in(0),
                Outcome::Draw => score::DRAW,
            };
            Assessment { score, proven: over.outcome != Outcome::Draw, line: Vec::new() }
        }
    }
}
