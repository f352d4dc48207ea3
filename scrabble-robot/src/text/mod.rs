//! Text as people save it, and the TOML that rules and profiles are written in.

pub(crate) mod config;
mod decode;

pub use config::ConfigError;
pub use decode::{DecodeError, decode_text};

/// The start of `text`, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
