//! `hand-replay`: check poker hand histories, step through one, or review a bot on them.

mod check;
mod input;
mod output;
mod review;
mod show;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Output;

/// Check no-limit hold'em hand histories (PHH and PHHS), step through one, or review a bot on them.
#[derive(Debug, Parser)]
#[command(name = "hand-replay", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object per line
    #[arg(long, global = true)]
    json: bool,
}

const AFTER_HELP: &str = "\
Examples:
  hand-replay check session.phhs
  hand-replay show session.phhs --hand 12
  hand-replay review session.phhs --bot cash_nl_g48_live --player Hero

Exit status: 0 if all is well, 1 if a hand is refused, 2 for bad usage or a file that cannot be read.";

#[derive(Debug, Subcommand)]
enum Command {
    Check(check::Args),
    Show(show::Args),
    Review(review::Args),
}

/// How a run went, from best to worst. The number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    Refused = 1,
    Unreadable = 2,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut out = Output::new(cli.json);
    let run = match &cli.command {
        Command::Check(args) => check::run(args, &mut out),
        Command::Show(args) => show::run(args, &mut out),
        Command::Review(args) => review::run(args, &mut out),
    };
    let status = match run.and_then(|status| Ok(out.flush().map(|()| status)?)) {
        Ok(status) => status,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) => {
            Status::Fine
        }
        Err(error) => {
            // With nowhere to report to, the exit status still tells.
            let _ = writeln!(io::stderr(), "hand-replay: {}", output::printable(&format!("{error:#}")));
            Status::Unreadable
        }
    };
    ExitCode::from(status as u8)
}
