//! `hand-replay check`.

use std::path::PathBuf;

use hand_replay::CheckRow;

use crate::output::{Output, counted};
use crate::{Status, input};

/// Replay every hand, and compare its result with the recorded one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hand-replay check --json session.phhs final.phh")]
pub(crate) struct Args {
    /// PHH or PHHS files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List only the hands that are refused
    #[arg(short, long)]
    quiet: bool,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (mut hands, mut refused, mut unfinished) = (0, 0, 0);
    let mut first_refusal = None;
    let mut json = String::new();
    let status = input::each_hand(&args.files, out, |file, entry, out| {
        let row = CheckRow::new(file, entry);
        hands += 1;
        match row.verdict() {
            Ok(checked) => unfinished += u64::from(checked.result.is_err()),
            Err(error) => {
                refused += 1;
                first_refusal.get_or_insert_with(|| format!("hand {} of {file}: {error}", entry.key));
            }
        }
        if args.quiet && row.verdict().is_ok() {
            Ok(())
        } else if out.json {
            json.clear();
            row.write_json(&mut json);
            Ok(out.json_line(&json)?)
        } else {
            Ok(out.line(row)?)
        }
    })?;
    if !out.json && hands > 0 {
        let unfinished = if unfinished > 0 { format!(" ({unfinished} unfinished)") } else { String::new() };
        out.line(format_args!("{}: {} ok{unfinished}, {refused} refused", counted(hands, "hand"), hands - refused))?;
    }
    let Some(first) = first_refusal else { return Ok(status) };
    out.warn(format_args!("{} refused; the first is {first}", counted(refused, "hand")))?;
    Ok(status.max(Status::Refused))
}
