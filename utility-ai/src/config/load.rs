//! From bytes to text, and from text to the reader for its format.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{ConfigError, ConfigProblem, playerbots};
use crate::matrix::Matrix;

/// The largest config that is read.
pub const MAX_CONFIG_BYTES: usize = 2 << 20;

impl Matrix {
    /// Reads a TOML config or a `playerbots.conf`. The extension `.toml` or `.conf` says which; with any other, the
    /// contents do.
    ///
    /// # Errors
    /// When the file cannot be read or is not a valid config. The error names the file, the line and the cause.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let parse = match extension.to_str() {
            Some("toml") => Self::from_toml,
            Some("conf") => Self::from_playerbots_conf,
            _ => from_either_format,
        };
        parse(&read_file(path)?).map_err(|error| error.in_file(Some(path)))
    }

    /// Reads a TOML config or a `playerbots.conf`, told apart by their contents, from any source of bytes.
    ///
    /// # Errors
    /// When reading fails or the config is not valid.
    pub fn from_reader(reader: impl Read) -> Result<Self, ConfigError> {
        from_either_format(&read_text(reader)?)
    }
}

fn from_either_format(text: &str) -> Result<Matrix, ConfigError> {
    if playerbots::recognises(text) { Matrix::from_playerbots_conf(text) } else { Matrix::from_toml(text) }
}

/// A file's text, [`normalised`].
pub(crate) fn read_file(path: &Path) -> Result<String, ConfigError> {
    let text = File::open(path).map_err(ConfigError::new).and_then(read_text);
    text.and_then(|text| normalised(&text)).map_err(|error| error.in_file(Some(path)))
}

pub(super) fn read_text(reader: impl Read) -> Result<String, ConfigError> {
    read_text_up_to(reader, MAX_CONFIG_BYTES, ConfigProblem::TooLarge)
}

pub(crate) fn read_text_up_to(
    reader: impl Read,
    limit: usize,
    too_large: ConfigProblem,
) -> Result<String, ConfigError> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(ConfigError::new)?;
    if bytes.len() > limit {
        return Err(ConfigError::new(too_large));
    }
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]),
        // Older Windows editors save in this code page, with no mark.
        None => Some(str::from_utf8(&bytes).map_or_else(|_| WINDOWS_1252.decode(&bytes).0, Cow::Borrowed)),
    };
    let text = text.filter(|text| !text.contains('\0'));
    text.map(Cow::into_owned).ok_or_else(|| ConfigError::new(ConfigProblem::NotText))
}

/// `text` within the size limit, without a byte order mark, and with every kind of line end as `\n`.
pub(crate) fn normalised(text: &str) -> Result<String, ConfigError> {
    if text.len() > MAX_CONFIG_BYTES {
        return Err(ConfigError::new(ConfigProblem::TooLarge));
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
