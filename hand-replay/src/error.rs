//! Why a hand is refused, and why a file cannot be read.

use std::io;

use holdem_bots::{Amount, HandRecord, PlayerId, ReplayError, SetupError, TableError, Undecided};

/// Why one hand is refused. The rest of its file is still read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's own line and its message say what the fields mean")]
pub enum HandError {
    /// The text is damaged. `line` counts from 1 at the top of the file.
    #[error("line {line}: {cause}")]
    Syntax { line: u64, cause: String },
    /// The hand is longer than [`MAX_HAND_BYTES`](crate::MAX_HAND_BYTES).
    #[error("the hand is longer than {} bytes", crate::MAX_HAND_BYTES)]
    TooLong,
    /// The hand is of another game: the format's `code` for it, and its `name`.
    #[error("variant `{code}` ({name}) is not supported: only no-limit hold'em is")]
    OtherVariant { code: String, name: &'static str },
    /// The site called the hand off.
    #[error("the hand was cancelled")]
    Cancelled,
    /// A further board cannot have been dealt.
    #[error("{0}")]
    Rerun(ReplayError),
    /// A field is missing, misspelt or holds the wrong thing.
    #[error("`{field}` {cause}")]
    Field { field: String, cause: String },
    /// An entry in the list of actions is not an action.
    #[error("action {index} `{action}`: {cause}")]
    UnreadableAction { index: usize, action: String, cause: String },
    /// The hand cannot begin.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// An action breaks a `rule`, whose amounts are chips of `decimals` places.
    #[error("action {index} `{action}`: {}", rule.display_with(|chips| in_places(chips, *decimals)))]
    IllegalAction { index: usize, action: String, rule: TableError, decimals: u8 },
    /// A result is recorded for a hand whose actions and cards give none.
    #[error("a result is recorded, but {0}")]
    ResultUnconfirmed(Undecided),
    /// The recorded result is not what the actions and cards give.
    #[error("`{field}` gives {player} {recorded}, but the play gives {computed}")]
    ResultDiffers { field: &'static str, player: PlayerId, recorded: Amount, computed: Amount },
}

impl HandError {
    /// The place of the action at fault in the hand's list, from 0, if one is.
    pub fn action_index(&self) -> Option<usize> {
        match self {
            Self::UnreadableAction { index, .. } | Self::IllegalAction { index, .. } => Some(*index),
            _ => None,
        }
    }

    /// Whether nothing is wrong with the hand, but that it is of another game or was never played.
    pub fn is_out_of_scope(&self) -> bool {
        matches!(self, Self::OtherVariant { .. } | Self::Cancelled)
    }

    pub(crate) fn syntax(line: u64, cause: impl Into<String>) -> Self {
        Self::Syntax { line, cause: cause.into() }
    }

    pub(crate) fn from_replay(hand: &HandRecord, error: ReplayError) -> Self {
        match error {
            ReplayError::Setup(error) => Self::Setup(error),
            ReplayError::Step { index, error } => {
                let action = excerpt(&hand.phh_action(&hand.steps[index]).to_string());
                Self::IllegalAction { index, action, rule: error, decimals: hand.decimals }
            }
            other => Self::Rerun(other),
        }
    }

    pub(crate) fn field(field: &str, cause: impl Into<String>) -> Self {
        Self::Field { field: excerpt(field), cause: cause.into() }
    }
}

/// `chips` as an amount, with every one of a chip's decimal places.
pub(crate) fn in_places(chips: u64, decimals: u8) -> String {
    let decimals = decimals.min(Amount::MAX_DECIMALS);
    format!("{:.*}", decimals.into(), Amount::new(chips.try_into().unwrap_or(i64::MAX), decimals))
}

/// The start of `text`, short enough to quote in an error, with any space that only looks plain spelt out.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut quote = String::new();
    for (place, symbol) in text.chars().enumerate() {
        match symbol {
            _ if place == LONGEST => return quote + "...",
            _ if symbol.is_whitespace() && !symbol.is_ascii() => quote.extend(symbol.escape_unicode()),
            _ => quote.push(symbol),
        }
    }
    quote
}

/// Why a file cannot be read, or read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is binary, or UTF-16 with no byte order mark.
    #[error("it is not text: it holds zero bytes (UTF-16 needs a byte order mark)")]
    NotText,
    /// It is empty, or some other kind of text.
    #[error("it holds no hand in PHH, PokerStars or Open Hand History format")]
    NoHands,
    /// It runs on far past the limit for a hand, with no header to begin the next.
    #[error("no hand begins in the {} MiB after line {line}", crate::read::MAX_SKIPPED_BYTES >> 20)]
    Endless {
        /// Where the last hand began.
        line: u64,
    },
}
