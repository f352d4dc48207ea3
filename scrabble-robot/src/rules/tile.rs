//! Letters, and tiles on the rack and on the board.

use std::num::NonZeroU8;

/// A letter of an [`Alphabet`](super::Alphabet). Letters sort in their alphabet's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Letter(NonZeroU8);

impl Letter {
    /// Codes count from 1, which leaves 0 for "no letter" in packed words and for the turn in the word graph.
    #[inline]
    pub(crate) fn from_code(code: u8) -> Self {
        debug_assert_ne!(code, 0);
        Self(NonZeroU8::new(code).unwrap_or(NonZeroU8::MIN))
    }

    #[inline]
    pub(crate) const fn code(self) -> u8 {
        self.0.get()
    }

    /// The letter's place in its alphabet, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.code() as usize - 1
    }
}

/// A tile as it lies on the board: a letter, or a blank that stands for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile(NonZeroU8);

impl Tile {
    /// The bit of a tile's code that marks a blank. The rest is its letter's code.
    pub(crate) const BLANK_BIT: u8 = 0x80;

    /// The tile that bears `letter`.
    #[inline]
    pub const fn natural(letter: Letter) -> Self {
        Self(letter.0)
    }

    /// A blank played as `letter`.
    #[inline]
    pub fn blank(letter: Letter) -> Self {
        Self(letter.0 | Self::BLANK_BIT)
    }

    /// The letter that it reads as.
    #[inline]
    pub fn letter(self) -> Letter {
        Letter::from_code(self.code() & !Self::BLANK_BIT)
    }

    /// Whether it is a blank.
    #[inline]
    pub const fn is_blank(self) -> bool {
        self.code() & Self::BLANK_BIT != 0
    }

    /// What it was on the rack.
    #[inline]
    pub fn on_rack(self) -> RackTile {
        if self.is_blank() { RackTile::Blank } else { RackTile::Letter(self.letter()) }
    }

    #[inline]
    pub(crate) fn from_code(code: u8) -> Option<Self> {
        NonZeroU8::new(code).map(Self)
    }

    #[inline]
    pub(crate) const fn code(self) -> u8 {
        self.0.get()
    }
}

/// A tile in the bag or on a rack, where a blank has no letter yet. Blanks sort last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum RackTile {
    /// A lettered tile.
    Letter(Letter),
    /// A blank.
    Blank,
}
