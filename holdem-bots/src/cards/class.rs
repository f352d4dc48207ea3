//! The 169 starting hands.

use std::fmt;
use std::str::FromStr;

use super::{CardError, CardSet, Combo, Rank, debug_as_display, excerpt, serde_as_text, split_rank};

const SIDE: usize = Rank::ALL.len();

/// A starting hand with the suits left out: `QQ`, `AKs` or `AKo`. There are 169.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandClass(u8);

impl HandClass {
    /// How many classes there are.
    pub const COUNT: usize = SIDE * SIDE;

    /// The class of two ranks, in either order. `suited` has no effect on a pair.
    #[inline]
    pub const fn new(first: Rank, second: Rank, suited: bool) -> Self {
        let (first, second) = (SIDE - 1 - first.index(), SIDE - 1 - second.index());
        let (row, column) = if (first < second) == suited { (first, second) } else { (second, first) };
        Self((row * SIDE + column) as u8)
    }

    /// Every class, in order of [`index`](Self::index).
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The place in the usual 13 by 13 grid, row by row: `AA` is 0, `AKs` 1, `AKo` 13 and `22` 168.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    const fn row(self) -> usize {
        self.index() / SIDE
    }

    const fn column(self) -> usize {
        self.index() % SIDE
    }

    /// The higher rank.
    #[inline]
    pub const fn high(self) -> Rank {
        Rank::ALL[SIDE - 1 - if self.is_suited() { self.row() } else { self.column() }]
    }

    /// The lower rank.
    #[inline]
    pub const fn low(self) -> Rank {
        Rank::ALL[SIDE - 1 - if self.is_suited() { self.column() } else { self.row() }]
    }

    /// Whether both cards have one rank.
    #[inline]
    pub const fn is_pair(self) -> bool {
        self.row() == self.column()
    }

    /// Whether both cards have one suit.
    #[inline]
    pub const fn is_suited(self) -> bool {
        self.row() < self.column()
    }

    /// 6 for a pair, 4 for a suited hand and 12 for an offsuit one.
    #[inline]
    pub const fn combo_count(self) -> usize {
        if self.is_pair() {
            6
        } else if self.is_suited() {
            4
        } else {
            12
        }
    }

    /// The combos of this class.
    pub fn combos(self) -> impl Iterator<Item = Combo> + Clone {
        let lows = CardSet::of_rank(self.low());
        CardSet::of_rank(self.high())
            .iter()
            .flat_map(move |high| lows.iter().filter(move |&low| low < high).map(move |low| Combo::of(high, low)))
            .filter(move |combo| combo.is_suited() == self.is_suited())
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match (self.is_pair(), self.is_suited()) {
            (true, _) => "",
            (false, true) => "s",
            (false, false) => "o",
        };
        f.pad(&format!("{}{}{suffix}", self.high(), self.low()))
    }
}

impl FromStr for HandClass {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        let read = || {
            let (first, rest) = split_rank(text.trim())?;
            let (second, suffix) = split_rank(rest)?;
            match (first == second, suffix) {
                (true, "") | (false, "o" | "O") => Some(Self::new(first, second, false)),
                (false, "s" | "S") => Some(Self::new(first, second, true)),
                _ => None,
            }
        };
        read().ok_or_else(|| CardError::NotAClass(excerpt(text)))
    }
}

debug_as_display!(HandClass);
serde_as_text!(HandClass);
