//! The `scrabble-robot` program.

mod calibrate;
mod explain;
mod flags;
mod input;
mod lexicon;
mod moves;
mod output;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  scrabble-robot moves --cgp \"15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 AEINRT?/ 0/0 0\"
  scrabble-robot explain --seed=7 --move-count 12 --bag 40 --turn-started 2025-03-29T23:30:00Z --tz=Europe/Berlin
  scrabble-robot lexicon build words.txt --output words.graph";

/// A word-game move generator and a robot that plays at a person's pace.
#[derive(Debug, Parser)]
#[command(name = "scrabble-robot", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the legal plays of a position, best first
    Moves(moves::Args),
    /// Show what the robot intends on a turn, and when it will move
    Explain(explain::Args),
    /// Measure a profile against a simulated person
    Calibrate(calibrate::Args),
    /// Work with word graphs
    #[command(subcommand)]
    Lexicon(lexicon::Command),
}

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match command {
        Command::Moves(args) => moves::run(&args, json, &mut out),
        Command::Explain(args) => explain::run(&args, json, &mut out),
        Command::Calibrate(args) => calibrate::run(&args, json, &mut out),
        Command::Lexicon(command) => lexicon::run(&command, json, &mut out),
    };
    let flushed = out.flush();
    match result.and_then(|()| Ok(flushed?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            report("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. If that is closed too, there is nobody left to tell.
fn report(kind: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
