//! Reading text as people save it. Both programs use this file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Hands a file's text to `parse`, and names the file in any error.
pub(crate) fn read_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    if path == "-" {
        return read_text(io::stdin().lock()).and_then(|text| parse(&text)).context("standard input");
    }
    let text = File::open(path).map_err(Into::into).and_then(read_text);
    text.and_then(|text| parse(&text)).with_context(|| path.display().to_string())
}

fn read_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is longer than the limit of {MAX_FILE_BYTES} bytes");
    // A byte-order mark overrides UTF-8. All that has meaning is ASCII, so a comment in another encoding does no harm.
    let (text, ..) = UTF_8.decode(&bytes);
    ensure!(!text.contains('\0'), "it is not text: save it as UTF-8, or as UTF-16 with a byte-order mark");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
