//! Alpha-beta over the last moves. With the bag empty, the unseen tiles are the other rack.
//!
//! Each round looks deeper and at more plays, until the budget is spent or a round has left nothing out.

use std::cmp::Reverse;

use crate::movegen::{Generator, Position};
use crate::rules::{Play, Rack, Rules, ScoredPlay};

const UNBOUNDED: i64 = i64::MAX;
const FIRST_DEPTH: u32 = 2;
const FIRST_WIDTH: usize = 8;

/// What the racks add to the mover's margin after a play: exactly if it goes out, and otherwise as if nothing followed.
#[inline]
pub(super) fn rack_swing(points_left: Option<i32>, other_points: i32) -> i64 {
    i64::from(other_points) + points_left.map_or(other_points.into(), |left| -i64::from(left))
}

/// A move of the side to play, where `None` is a pass.
#[derive(Clone, Copy)]
struct Branch {
    play: Option<ScoredPlay>,
    leave: Rack,
    /// What the rest of the game gains the mover, as far as is known.
    value: i64,
    /// Whether the game ends with it.
    is_last: bool,
}

#[derive(Clone, Copy)]
struct State {
    /// The mover's, then the other.
    racks: [Rack; 2],
    scoreless_turns: u32,
    /// A pass in answer to a pass repeats the position, so neither side has anything better: the game is as good as over.
    follows_pass: bool,
}

pub(super) struct Endgame<'a> {
    generator: &'a mut Generator,
    nodes_left: u32,
    width: usize,
    is_exhaustive: bool,
}

impl<'a> Endgame<'a> {
    /// A search that lists the plays of at most `nodes` positions after the first.
    pub(super) fn new(generator: &'a mut Generator, nodes: u32) -> Self {
        Self { generator, nodes_left: nodes, width: FIRST_WIDTH, is_exhaustive: false }
    }

    /// The best of the moves that `allows` accepts, where `None` is a pass.
    pub(super) fn best(
        mut self,
        position: &Position,
        racks: [Rack; 2],
        scoreless_turns: u32,
        allows: impl Fn(Option<Play>) -> bool,
    ) -> Option<ScoredPlay> {
        let state = State { racks, scoreless_turns, follows_pass: false };
        let mut branches = self.branches(position, state);
        branches.retain(|branch| allows(branch.play.map(|play| play.play)));
        for round in 0.. {
            (self.width, self.is_exhaustive) = (FIRST_WIDTH << (round / 2).min(20), true);
            let (mut best, mut alpha) = (0, -UNBOUNDED);
            for (index, branch) in branches.iter().enumerate() {
                // The root is wider, since a good first move that is left out is never found.
                if self.is_beyond(index / 2, branch) {
                    continue;
                }
                match self.value(position, state, branch, FIRST_DEPTH + round, alpha, UNBOUNDED) {
                    Some(value) if value > alpha => (best, alpha) = (index, value),
                    Some(_) => {}
                    // The last round's best went first, so whatever beat it in this round is better.
                    None => return branches[best].play,
                }
            }
            branches.get_mut(..=best)?.rotate_right(1);
            if self.is_exhaustive {
                break;
            }
        }
        branches[0].play
    }

    /// The value of `branch` to its mover, or `None` if the budget ran out.
    fn value(
        &mut self,
        position: &Position,
        state: State,
        branch: &Branch,
        depth: u32,
        alpha: i64,
        beta: i64,
    ) -> Option<i64> {
        if branch.is_last || depth == 1 {
            self.is_exhaustive &= branch.is_last;
            return Some(branch.value);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let mut next = position.clone();
        if let Some(scored) = branch.play {
            next.put(scored.play).ok()?;
        }
        let score = branch.play.map_or(0, |play| i64::from(play.score));
        let state = State {
            racks: [state.racks[1], branch.leave],
            scoreless_turns: if score == 0 { state.scoreless_turns.saturating_add(1) } else { 0 },
            follows_pass: branch.play.is_none(),
        };
        let (floor, ceiling) = (score.saturating_sub(beta).max(-UNBOUNDED), score.saturating_sub(alpha));
        let mut reply = -UNBOUNDED;
        for (index, branch) in self.branches(&next, state).iter().enumerate() {
            if !self.is_beyond(index, branch) {
                reply = reply.max(self.value(&next, state, branch, depth - 1, floor.max(reply), ceiling)?);
            }
            if reply >= ceiling {
                break;
            }
        }
        Some(score - reply)
    }

    /// Whether this round leaves the branch out. One that ends the game costs nothing to look at.
    fn is_beyond(&mut self, index: usize, branch: &Branch) -> bool {
        let is_beyond = index >= self.width && !branch.is_last;
        self.is_exhaustive &= !is_beyond;
        is_beyond
    }

    /// Every move, the most promising first.
    fn branches(&mut self, position: &Position, state: State) -> Vec<Branch> {
        let rules = position.rules();
        let mut branches = vec![branch(rules, state, None)];
        self.generator.for_each(position, state.racks[0], |play| branches.push(branch(rules, state, Some(play))));
        // Shedding tiles brings going out nearer.
        branches.sort_unstable_by_key(|branch| (Reverse(branch.value - 2 * branch.leave.len() as i64), branch.play));
        branches
    }
}

fn branch(rules: &Rules, state: State, play: Option<ScoredPlay>) -> Branch {
    let [rack, other] = state.racks;
    let leave = play.and_then(|play| rack.leave(play.play).ok()).unwrap_or(rack);
    let score = play.map_or(0, |play| play.score);
    let points_left = (!leave.is_empty()).then(|| rules.tiles().rack_points(leave));
    let stalls = score == 0 && state.scoreless_turns.saturating_add(1) >= rules.scoreless_turns();
    Branch {
        play,
        leave,
        value: i64::from(score) + rack_swing(points_left, rules.tiles().rack_points(other)),
        is_last: leave.is_empty() || stalls || (play.is_none() && state.follows_pass),
    }
}
