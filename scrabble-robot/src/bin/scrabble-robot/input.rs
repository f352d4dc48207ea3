//! Reading the files that commands name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use scrabble_robot::{ConfigError, GraphError, Lexicon, Rules, WordList, decode_text};

const MEGABYTE: u64 = 1 << 20;
pub(crate) const MAX_POSITIONS_MB: u64 = 128;
pub(crate) const MAX_LEXICON_MB: u64 = 256;
const MAX_CONFIG_MB: u64 = 1;

/// How errors name a file.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// The contents of a file, or of standard input for `-`.
pub(crate) fn bytes(path: &Path, max_megabytes: u64) -> Result<Vec<u8>> {
    static INPUT_IS_SPENT: AtomicBool = AtomicBool::new(false);
    ensure!(path != "-" || !INPUT_IS_SPENT.swap(true, Ordering::Relaxed), "only one file can come from standard input");
    let limit = max_megabytes * MEGABYTE;
    let mut bytes = Vec::new();
    let mut read = || -> io::Result<u64> {
        if path == "-" {
            return Ok(io::stdin().take(limit + 1).read_to_end(&mut bytes)? as u64);
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok(if size > limit { size } else { file.take(limit + 1).read_to_end(&mut bytes)? as u64 })
    };
    let size = read().with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(size <= limit, "{} is larger than the limit of {max_megabytes} MB", name(path));
    Ok(bytes)
}

pub(crate) fn text(path: &Path, max_megabytes: u64) -> Result<String> {
    decode_text(&bytes(path, max_megabytes)?).with_context(|| name(path))
}

pub(crate) fn config<T>(path: &Path, parse: fn(&str) -> Result<T, ConfigError>) -> Result<T> {
    parse(&text(path, MAX_CONFIG_MB)?).with_context(|| name(path))
}

/// A saved graph, or the graph of a word list.
pub(crate) fn lexicon(path: &Path, rules: &Rules) -> Result<Lexicon> {
    let bytes = bytes(path, MAX_LEXICON_MB)?;
    match Lexicon::from_bytes(bytes.clone()) {
        Err(GraphError::NotAGraph) => Ok(build(&bytes, path, rules)?.1),
        loaded => loaded.with_context(|| name(path)),
    }
}

/// Reads a word list and builds its graph, with a warning if entries had to be left out for their spelling.
pub(crate) fn build(bytes: &[u8], path: &Path, rules: &Rules) -> Result<(WordList, Lexicon)> {
    let words = WordList::parse(bytes, rules).with_context(|| name(path))?;
    if let Some((count, first)) = words.foreign() {
        let path = name(path);
        crate::report("warning", format_args!("{path}: left out {count} that the tiles cannot spell, first {first}"));
    }
    let spinner = ProgressBar::new_spinner().with_message("Building the word graph");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let lexicon = Lexicon::build(&words);
    spinner.finish_and_clear();
    Ok((words, lexicon))
}
