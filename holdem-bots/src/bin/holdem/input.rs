//! Ranges from the command line and from standard input.

use std::io::{self, Read};

use anyhow::{Context, Result, anyhow, ensure};
use holdem_bots::{EquityError, Range};

const STDIN: &str = "-";

/// Reads each argument as a range; `-` stands for the text on standard input.
pub(crate) fn ranges(arguments: &[String]) -> Result<Vec<Range>> {
    let piped = if arguments.iter().any(|argument| argument == STDIN) { read_stdin()? } else { String::new() };
    let read = |argument: &String| match argument.as_str() {
        STDIN => piped.parse().context("standard input"),
        text => Ok(text.parse()?),
    };
    arguments.iter().map(read).collect()
}

fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(Range::MAX_TEXT_LEN as u64 + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    ensure!(
        bytes.len() <= Range::MAX_TEXT_LEN,
        "standard input is longer than the limit of {} bytes",
        Range::MAX_TEXT_LEN
    );
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "standard input is not {} text", encoding.name());
    Ok(text.into_owned())
}

/// A range's text, cut to fit a column.
pub(crate) fn label(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Adds the range's own text to an error that knows only its place.
pub(crate) fn name_range(error: EquityError, arguments: &[String]) -> anyhow::Error {
    match error {
        EquityError::EmptyRange { index } => anyhow!("{error}: {}", label(&arguments[index])),
        _ => error.into(),
    }
}
