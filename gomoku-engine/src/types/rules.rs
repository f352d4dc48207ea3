//! The rule sets, by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The side of the smallest board.
pub const MIN_SIZE: u8 = 5;
/// The side of the largest board.
pub const MAX_SIZE: u8 = 22;

/// What wins, what captures and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Rules {
    /// Ninuki-renju. Five or more in a row that no capture can break wins, and so do five captured pairs.
    /// Neither colour may make two free threes at once, unless the move captures.
    #[default]
    Ninuki,
    /// Five or more in a row win at once, and so do five captured pairs. Nothing is forbidden.
    Pente,
    /// Five or more in a row win. Nothing is captured or forbidden.
    Freestyle,
    /// Exactly five in a row win. A longer row is legal, and counts for nothing.
    Standard,
    /// Black wins by exactly five, and may not make a double three, a double four or a longer row.
    /// White wins by five or more.
    Renju,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Ninuki, Self::Pente, Self::Freestyle, Self::Standard, Self::Renju];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ninuki => "ninuki",
            Self::Pente => "pente",
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        }
    }

    /// The side of the board that these rules are usually played on.
    pub const fn default_size(self) -> u8 {
        match self {
            Self::Ninuki | Self::Pente => 19,
            Self::Freestyle | Self::Standard | Self::Renju => 15,
        }
    }

    /// Whether a stone captures the pairs that it brackets.
    pub const fn has_captures(self) -> bool {
        matches!(self, Self::Ninuki | Self::Pente)
    }

    pub(super) const fn column_letters(self) -> &'static [u8] {
        match self {
            Self::Ninuki | Self::Pente => b"ABCDEFGHJKLMNOPQRSTUVW",
            Self::Freestyle | Self::Standard | Self::Renju => b"abcdefghijklmnopqrstuv",
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no rule set has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no rule set is called `{name}`; the choices are: {}", Rules::ALL.iter().map(|rules| rules.name()).collect::<Vec<_>>().join(", "))]
pub struct ParseRulesError {
    name: String,
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| ParseRulesError { name: name.to_owned() })
    }
}

impl TryFrom<String> for Rules {
    type Error = ParseRulesError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Rules> for &'static str {
    fn from(rules: Rules) -> Self {
        rules.name()
    }
}
