//! The two sides.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// The colour of a stone, and of the side that plays it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The side that moves first.
    #[default]
    #[serde(alias = "Black", alias = "BLACK")]
    Black,
    /// The side that moves second.
    #[serde(alias = "White", alias = "WHITE")]
    White,
}

impl Colour {
    /// Black, then white.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// The pairs taken **by** each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Captures {
    /// Pairs of white stones that black has taken.
    pub black: u8,
    /// Pairs of black stones that white has taken.
    pub white: u8,
}

impl Captures {
    /// The number of pairs that wins the game.
    pub const TO_WIN: u8 = 5;

    /// The pairs taken by `colour`.
    pub const fn by(self, colour: Colour) -> u8 {
        match colour {
            Colour::Black => self.black,
            Colour::White => self.white,
        }
    }
}
