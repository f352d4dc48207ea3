//! What a hand takes from a weight of opposing combos.

use std::ops::{Add, AddAssign, Sub};

use crate::eval::HandValue;

/// Where a hand stands against another, numbered by the half pots that it wins.
#[derive(Clone, Copy, Default)]
pub(super) enum Outcome {
    #[default]
    Behind,
    Tied,
    Ahead,
}

impl Outcome {
    #[inline]
    pub(super) fn of(own: HandValue, other: HandValue) -> Self {
        // Counted rather than compared, so that there is no branch to mispredict.
        match u8::from(own > other) + u8::from(own >= other) {
            0 => Self::Behind,
            1 => Self::Tied,
            _ => Self::Ahead,
        }
    }

    /// The share of the pot.
    #[inline]
    pub(super) fn share(self) -> f64 {
        [0.0, 0.5, 1.0][self as usize]
    }

    /// The share that this outcome has and the earlier one had not.
    #[inline]
    pub(super) fn gain_over(self, earlier: Self) -> f64 {
        Score::new(1.0, earlier, self).gained
    }
}

/// Opposing weight times the share of the pot won from it at the river, and times the part of that share which is new.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Score {
    pub(super) won: f64,
    pub(super) gained: f64,
}

impl Score {
    #[inline]
    pub(super) fn new(weight: f64, now: Outcome, river: Outcome) -> Self {
        const fn score(won: f64, gained: f64) -> Score {
            Score { won, gained }
        }
        const BY_NOW_AND_RIVER: [[Score; 3]; 3] = [
            [score(0.0, 0.0), score(0.5, 0.5), score(1.0, 1.0)],
            [score(0.0, 0.0), score(0.5, 0.0), score(1.0, 0.5)],
            [score(0.0, 0.0), score(0.5, 0.0), score(1.0, 0.0)],
        ];
        let unit = BY_NOW_AND_RIVER[now as usize][river as usize];
        score(weight * unit.won, weight * unit.gained)
    }
}

impl Add for Score {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { won: self.won + other.won, gained: self.gained + other.gained }
    }
}

impl AddAssign for Score {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Score {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { won: self.won - other.won, gained: self.gained - other.gained }
    }
}

/// One opposing combo: its weight, and where the hand stands against it now.
#[derive(Clone, Copy, Default)]
pub(super) struct Stake {
    pub(super) weight: f64,
    pub(super) now: Outcome,
}

impl Stake {
    #[inline]
    pub(super) fn at(self, river: Outcome) -> Score {
        Score::new(self.weight, self.now, river)
    }
}

/// The score against several combos, for each outcome at the river.
#[derive(Clone, Copy, Default)]
pub(super) struct Stakes([Score; 3]);

impl Stakes {
    #[inline]
    pub(super) fn include(&mut self, stake: Stake) {
        for river in [Outcome::Tied, Outcome::Ahead] {
            self.0[river as usize] += stake.at(river);
        }
    }

    #[inline]
    pub(super) fn at(&self, river: Outcome) -> Score {
        self.0[river as usize]
    }
}
