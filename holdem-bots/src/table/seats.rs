//! Sets of seats. Seats count from 0, clockwise from the button's left, over the players who are dealt in.

use std::fmt;

/// The fewest players in a hand.
pub const MIN_SEATS: usize = 2;
/// The most players in a hand.
pub const MAX_SEATS: usize = 10;

/// A set of seats. It iterates clockwise from the button's left.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SeatSet(u16);

impl SeatSet {
    pub(super) const EMPTY: Self = Self(0);

    pub(super) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub const fn contains(self, seat: usize) -> bool {
        seat < MAX_SEATS && self.0 >> seat & 1 == 1
    }

    /// How many seats the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no seat.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, lowest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone + use<> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let seat = rest.lowest()?;
            rest = rest.without(seat);
            Some(seat)
        })
    }

    pub(super) const fn with(self, seat: usize) -> Self {
        Self(self.0 | 1 << seat)
    }

    pub(super) const fn without(self, seat: usize) -> Self {
        Self(self.0 & !(1 << seat))
    }

    pub(super) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) const fn lowest(self) -> Option<usize> {
        if self.is_empty() { None } else { Some(self.0.trailing_zeros() as usize) }
    }

    /// The set's seat, if it holds exactly one.
    pub(super) const fn only(self) -> Option<usize> {
        if self.0.is_power_of_two() { self.lowest() } else { None }
    }

    /// The first member met going clockwise from `seat`, which counts itself.
    pub(super) fn next_from(self, seat: usize) -> Option<usize> {
        Self(self.0 >> seat << seat).lowest().or(self.lowest())
    }

    pub(super) fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|&seat| keep(seat)).fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for SeatSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
