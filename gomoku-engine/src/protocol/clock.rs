//! How long to think: a share of the clock, stretched or cut by how the search goes.

use std::time::Duration;

use crate::engine::{Choice, Stage};
use crate::game::{Action, Game};

/// The match time is shared out as if this many of the brain's moves were left.
const MOVES_AHEAD: u32 = 20;
/// The hardest move may take this many shares.
const MAX_SHARES: u32 = 5;

/// The time that the manager allows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    turn: Option<Duration>,
    total: Option<Duration>,
    left: Option<Duration>,
    /// The manager has said that the match has no limit, so its `time_left` means nothing.
    is_endless: bool,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allowance {
    /// The answer is due by now.
    pub(super) most: Duration,
    /// What an ordinary position gets, if time that is saved can be used later.
    pub(super) share: Option<Duration>,
}

impl Clock {
    const UNLIMITED: i64 = i32::MAX as i64;

    pub(super) fn set_turn(&mut self, ms: i64) {
        self.turn = Some(milliseconds(ms));
    }

    pub(super) fn set_total(&mut self, ms: i64) {
        self.is_endless = ms <= 0;
        self.total = (!self.is_endless).then(|| milliseconds(ms));
        self.restart();
    }

    pub(super) fn set_left(&mut self, ms: i64) {
        self.left = (!self.is_endless && ms < Self::UNLIMITED).then(|| milliseconds(ms));
    }

    pub(super) fn restart(&mut self) {
        self.left = self.total;
    }

    /// Keeps count for a manager that does not send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// The time for the next move, unless the manager has set no clock.
    pub(super) fn allowance(&self) -> Option<Allowance> {
        let turn = self.turn.map(less_margin);
        let Some(left) = self.left else { return turn.map(|most| Allowance { most, share: None }) };
        // Each move still to come needs a moment, even with no search.
        let share = left.saturating_sub(Duration::from_millis(300).min(left / 2)) / MOVES_AHEAD;
        let most = (share * MAX_SHARES).min(turn.unwrap_or(Duration::MAX));
        Some(Allowance { most, share: (share < most).then_some(share) })
    }
}

fn milliseconds(ms: i64) -> Duration {
    Duration::from_millis(ms.clamp(0, Clock::UNLIMITED) as u64)
}

/// Keeps some time back for the pipe, and for waiting on a busy processor.
fn less_margin(turn: Duration) -> Duration {
    let margin = (Duration::from_millis(15) + turn / 25).min(Duration::from_millis(300)).min(turn / 2);
    turn.saturating_sub(margin)
}

/// Decides after each iteration whether to start another.
#[derive(Debug)]
pub(super) struct Pace {
    share: Option<Duration>,
    has_captures: bool,
    best: Option<Action>,
    /// How often the best move has changed, with older changes fading.
    doubt: f64,
    /// The scores of the last two iterations, the older first. Odd and even depths differ, so like is held to like.
    scores: [Option<i32>; 2],
}

impl Pace {
    /// A fall in the score that doubles the time: about a third of an open three.
    const ALARMING_FALL: f64 = 3_000.0;

    pub(super) fn new(allowance: Allowance, game: &Game) -> Self {
        let has_captures = game.rules().has_captures();
        Self { share: allowance.share, has_captures, best: None, doubt: 1.0, scores: [None; 2] }
    }

    pub(super) fn is_enough(&mut self, so_far: &Choice, elapsed: Duration) -> bool {
        // With no captures there is one way to stop a five.
        let is_forced = so_far.stage == Stage::Block && !self.has_captures;
        let shares = self.shares(so_far.action, so_far.score);
        is_forced || self.share.is_some_and(|share| elapsed >= share.mul_f64(shares))
    }

    /// The shares after which no iteration starts. The next would take about as long as all before it.
    fn shares(&mut self, best: Action, score: i32) -> f64 {
        let has_changed = self.best.replace(best).is_some_and(|previous| previous != best);
        self.doubt = 0.6 * self.doubt + f64::from(has_changed);
        let fall = self.scores[0].map_or(0.0, |earlier| f64::from(earlier) - f64::from(score));
        self.scores = [self.scores[1], Some(score)];
        (0.4 + 0.6 * self.doubt) * (1.0 + (fall / Self::ALARMING_FALL).clamp(0.0, 1.5))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Point;

    fn clock(turn: i64, total: i64, left: i64) -> Clock {
        let mut clock = Clock::default();
        clock.set_turn(turn);
        clock.set_total(total);
        clock.set_left(left);
        clock
    }

    #[test]
    fn an_allowance_is_within_the_turn_and_the_time_left() {
        for turn in [0, 1, 10, 50, 1_000, 30_000, i64::MAX] {
            for left in [i64::MIN, -5, 0, 1, 40, 500, 180_000] {
                let Allowance { most, share } = clock(turn, 180_000, left).allowance().unwrap();
                assert!(most <= milliseconds(turn) && most <= milliseconds(left) / 4, "{turn} {left}: {most:?}");
                assert!(share.is_none_or(|share| share < most));
            }
        }
    }

    #[test]
    fn zero_is_instant_for_a_turn_and_endless_for_a_match() {
        assert_eq!(Clock::default().allowance(), None);
        assert_eq!(clock(0, 0, 0).allowance().unwrap().most, Duration::ZERO);
        let whole_turn = Some(Allowance { most: Duration::from_millis(945), share: None });
        assert_eq!(clock(1_000, 0, -70).allowance(), whole_turn);
        assert_eq!(clock(1_000, 5_000, 2_147_483_647).allowance(), whole_turn);
    }

    #[test]
    fn the_longest_game_fits_the_match_time_with_no_word_from_the_manager() {
        let mut clock = clock(30_000, 10_000, 10_000);
        for _ in 0..22 * 22 / 2 {
            clock.spend(clock.allowance().unwrap().most);
            assert!(clock.left > Some(Duration::ZERO));
        }
        clock.restart();
        assert_eq!(clock.left, Some(Duration::from_secs(10)));
    }

    #[test]
    fn a_changing_move_or_a_falling_score_earns_more_time() {
        let shares = |column: fn(u8) -> u8, score: fn(i32) -> i32| {
            let mut pace = Pace::new(Allowance { most: Duration::ZERO, share: None }, &Game::default());
            let mut each = (1..=10).map(|depth| pace.shares(Point::new(column(depth), 0).into(), score(depth.into())));
            (0..10).fold(0.0, |_, _| each.next().unwrap())
        };
        let steady = shares(|_| 0, |_| 0);
        assert!(steady < 0.5);
        assert!(shares(|depth| depth, |_| 0) > 4.0 * steady);
        assert!(shares(|_| 0, |depth| -2_000 * depth) > 2.0 * steady);
        assert!(shares(|_| 0, |depth| 5_000 * (depth % 2)) <= steady);
    }
}
