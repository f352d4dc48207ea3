//! A position's proof numbers, from the side to move's point of view.

use super::Child;
use crate::board::Square;
use crate::search::table::{Bound, Entry};

/// The cost of what cannot happen.
pub(super) const UNREACHABLE: u16 = u16::MAX;

/// The attacker succeeds by winning, and the defender by outlasting the threats.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    /// A guess at the work of showing that the mover succeeds.
    pub(super) to_succeed: u16,
    /// The same, that it fails.
    pub(super) to_fail: u16,
    /// Once the attacker is known to win: the moves of both sides that it takes.
    pub(super) plies: u16,
    /// Once settled: the quickest success, or the slowest failure.
    pub(super) best: Square,
}

/// Where to work next.
#[derive(Default)]
pub(super) struct Next {
    /// The most promising child.
    pub(super) at: usize,
    /// The cost of success by any other.
    pub(super) runner_up: u16,
    /// How many others are still open.
    pub(super) other_moves: u16,
}

impl Standing {
    pub(super) const FAILURE: Self = Self { to_succeed: UNREACHABLE, to_fail: 0, plies: 0, best: Square::NONE };

    pub(super) const fn success(plies: u16, best: Square) -> Self {
        Self { to_succeed: 0, to_fail: UNREACHABLE, plies, best }
    }

    pub(super) const fn open(to_succeed: u16, to_fail: u16) -> Self {
        Self { to_succeed, to_fail, plies: 0, best: Square::NONE }
    }

    pub(super) fn has_succeeded(self) -> bool {
        self.to_succeed == 0
    }

    pub(super) fn has_failed(self) -> bool {
        self.to_fail == 0
    }

    pub(super) fn is_settled(self) -> bool {
        self.has_succeeded() || self.has_failed()
    }

    /// The standing of a position that has these moves.
    pub(super) fn of(children: &[Child], least_plies: u16) -> (Self, Next) {
        let plies = |child: &&Child| child.standing.plies;
        if let Some(child) = children.iter().filter(|child| child.standing.has_failed()).min_by_key(plies) {
            return (Self::success(child.standing.plies + 1, child.square), Next::default());
        }
        let (mut cheapest, mut hardest, mut open) = (UNREACHABLE, 0, 0);
        let mut next = Next { runner_up: UNREACHABLE, ..Next::default() };
        for (at, Child { standing, .. }) in children.iter().enumerate() {
            next.runner_up = next.runner_up.min(standing.to_fail.max(cheapest));
            if standing.to_fail < cheapest {
                (cheapest, next.at) = (standing.to_fail, at);
            }
            hardest = hardest.max(standing.to_succeed);
            open += u16::from(!standing.has_succeeded());
        }
        if open == 0 {
            let longest = children.iter().rev().max_by_key(plies);
            let (plies, best) = longest.map_or((0, Square::NONE), |child| (child.standing.plies + 1, child.square));
            return (Self { plies: plies.max(least_plies), best, ..Self::FAILURE }, next);
        }
        next.other_moves = open - 1;
        (Self::open(cheapest, hardest.saturating_add(open - 1).min(UNREACHABLE - 1)), next)
    }

    /// The table keeps longest what took most `nodes` to learn.
    pub(super) fn entry(self, nodes: u64) -> Entry {
        let (bound, score) = match self {
            _ if self.has_succeeded() => (Bound::Lower, self.plies.into()),
            _ if self.has_failed() => (Bound::Upper, self.plies.into()),
            _ => (Bound::Exact, i32::from(self.to_succeed) << 16 | i32::from(self.to_fail)),
        };
        Entry { score, bound, depth: (nodes + 1).ilog2() as u8, best: self.best }
    }
}

impl From<Entry> for Standing {
    fn from(Entry { score, bound, best, .. }: Entry) -> Self {
        match bound {
            Bound::Lower => Self::success(score as u16, best),
            Bound::Upper => Self { plies: score as u16, best, ..Self::FAILURE },
            Bound::Exact => Self::open((score >> 16) as u16, score as u16),
        }
    }
}
