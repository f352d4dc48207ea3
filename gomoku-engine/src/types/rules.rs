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
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Ninuki];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ninuki => "ninuki",
        }
    }

    /// The side of the board that these rules are usually played on.
    pub const fn default_size(self) -> u8 {
        match self {
            Self::Ninuki => 19,
        }
    }

    pub(super) const fn column_letters(self) -> &'static [u8] {
        match self {
            Self::Ninuki => b"ABCDEFGHJKLMNOPQRSTUVW",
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
