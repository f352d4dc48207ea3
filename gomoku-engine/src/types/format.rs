//! Reading the crate's TOML formats, with errors that a person can act on.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The version of each of the crate's formats.
pub(crate) const VERSION: u32 = 1;
/// The longest text that is read.
const MAX_BYTES: usize = 1 << 20;

/// A game, weights or settings text that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    line: Option<usize>,
    message: String,
}

impl FormatError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    pub(crate) fn at(line: usize, message: impl Display) -> Self {
        Self { line: Some(line), message: message.to_string() }
    }

    /// The line at fault, from 1, where one line is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Parses versioned TOML. The version is judged first, since a newer file may well hold keys that are unknown here.
pub(crate) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u32>,
    }

    if text.len() > MAX_BYTES {
        return Err(FormatError::new(format!("the text is longer than the limit of {MAX_BYTES} bytes")));
    }
    let text = text.trim_start_matches('\u{feff}');
    let explain = |error: toml::de::Error| FormatError {
        line: error.span().filter(|span| span.end > 0).map(|span| line_at(text, span.start)),
        message: suggest_key(error.message()).unwrap_or_else(|| error.message().to_owned()),
    };
    if let Some(version) = toml::from_str::<Header>(text).map_err(explain)?.version {
        check_version(version)?;
    }
    toml::from_str(text).map_err(explain)
}

pub(crate) fn check_version(version: u32) -> Result<(), FormatError> {
    if version == VERSION {
        return Ok(());
    }
    Err(FormatError::new(format!("this is version {version} of the format, and only version {VERSION} can be read")))
}

/// Refuses the first of `values` that lies outside `range`.
pub(crate) fn check_range<T: PartialOrd + Display>(
    key: &str,
    values: &[T],
    range: &RangeInclusive<T>,
) -> Result<(), FormatError> {
    match values.iter().find(|value| !range.contains(value)) {
        Some(value) => {
            Err(FormatError::new(format!("`{key}` holds {value}, outside {} to {}", range.start(), range.end())))
        }
        None => Ok(()),
    }
}

/// The start of a user's text, made fit for a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    const QUOTED_CHARS: usize = 24;
    format!("`{}`", text.chars().take(QUOTED_CHARS).flat_map(char::escape_debug).collect::<String>())
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Rewrites serde's list of every expected key as the one nearest to the unknown key.
fn suggest_key(message: &str) -> Option<String> {
    let mut quoted = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let unknown = quoted.next()?;
    let lower = unknown.to_lowercase();
    let nearest = quoted.min_by_key(|known| strsim::damerau_levenshtein(&lower, known))?;
    Some(format!("unknown key `{unknown}`; the nearest known key is `{nearest}`"))
}
