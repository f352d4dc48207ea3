//! `utility-ai replay`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use utility_ai::log::Change;

use crate::output;
use crate::source::{self, PROFILE_HELP};

/// List the decisions in a log that a profile would make otherwise
#[derive(clap::Args)]
#[command(after_help = "Example:\n  utility-ai replay guard.toml decisions.jsonl")]
pub(crate) struct Args {
    #[arg(help = PROFILE_HELP)]
    profile: PathBuf,
    /// A decision log, or - for standard input
    log: PathBuf,
    /// Print one JSON object for each decision that changes
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let (profile, log) = (source::profile(&args.profile)?, source::log(&args.log)?);
    let changes = log.changes(&profile)?;
    for Change { line, record, action, target, .. } in &changes {
        if args.json {
            let was = json!({ "action": record.action, "target": record.target });
            let now = json!({ "action": action, "target": target });
            output::json_line(
                out,
                &json!({ "line": line, "tick": record.tick, "agent": record.agent, "was": was, "now": now }),
            )?;
        } else {
            let (was, now) =
                (output::choice(record.action.as_deref(), record.target), output::choice(action.as_deref(), *target));
            writeln!(out, "line {line}, tick {}, agent {}: {was} -> {now}", record.tick, record.agent)?;
        }
    }
    if !args.json {
        writeln!(out, "{} of {} decisions would change.", changes.len(), log.records().len())?;
    }
    Ok(())
}
