//! The opening rules, by name, and the two players that they deal colours to.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How a game begins. Each of these goes with any rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Opening {
    /// The first player is black, and plays anywhere.
    #[default]
    Standard,
    /// Black's first stone goes on the centre, and its second at least three points away. For odd sizes from 7.
    Pro,
    /// The first player places three stones, and the second chooses a colour.
    Swap,
    /// As [`Self::Swap`], but the second player may instead place two more stones and let the first choose.
    Swap2,
}

impl Opening {
    /// Every opening rule.
    pub const ALL: &[Self] = &[Self::Standard, Self::Pro, Self::Swap, Self::Swap2];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Pro => "pro",
            Self::Swap => "swap",
            Self::Swap2 => "swap2",
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no opening rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no opening rule is called `{name}`; the choices are: {}", Opening::ALL.iter().map(|opening| opening.name()).collect::<Vec<_>>().join(", "))]
pub struct ParseOpeningError {
    name: String,
}

impl FromStr for Opening {
    type Err = ParseOpeningError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|opening| opening.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| ParseOpeningError { name: name.to_owned() })
    }
}

impl TryFrom<String> for Opening {
    type Error = ParseOpeningError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Opening> for &'static str {
    fn from(opening: Opening) -> Self {
        opening.name()
    }
}

/// One of the two players, whichever colour it comes to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// The player who opens. It is black unless the opening rule lets colours be chosen.
    First,
    /// The other player.
    Second,
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}
