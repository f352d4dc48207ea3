//! The formats of game records, by name and by sight.

use std::fmt;
use std::str::FromStr;

use super::{moves, psq, sgf_syntax};

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordFormat {
    /// This crate's game file. It keeps the whole game, and no names, times or comments.
    Toml,
    /// Smart Game Format, `GM[4]`. It keeps the whole record.
    Sgf,
    /// Piskvork's and Gomocup's format. It keeps the stones played, the rules, size, names, times and winner.
    Psq,
    /// A list such as `h8g6f6`. It keeps the stones played.
    Moves,
}

impl RecordFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Toml, Self::Sgf, Self::Psq, Self::Moves];

    /// The name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            _ => self.extension(),
        }
    }

    /// The usual extension of a file, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Moves => "txt",
        }
    }

    /// The format that `text` is meant to be in, even if it is damaged.
    pub fn of(text: &str) -> Self {
        let uncommented = moves::uncommented(text);
        if psq::has_header(text) {
            Self::Psq
        } else if sgf_syntax::start(&uncommented).is_some() {
            Self::Sgf
        } else if uncommented.contains('=') {
            Self::Toml
        } else {
            Self::Moves
        }
    }
}

impl fmt::Display for RecordFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no record format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no record format is called `{name}`; the choices are: {}", RecordFormat::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", "))]
pub struct ParseFormatError {
    name: String,
}

impl FromStr for RecordFormat {
    type Err = ParseFormatError;

    /// Reads a format's name or its extension.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let wanted = name.trim().to_ascii_lowercase();
        let found = Self::ALL.iter().find(|format| wanted == format.name() || wanted == format.extension());
        found.copied().ok_or_else(|| ParseFormatError { name: name.to_owned() })
    }
}
