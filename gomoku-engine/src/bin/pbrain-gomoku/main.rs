//! The `pbrain-gomoku` program.

#[path = "../gomoku/text_file.rs"]
mod text_file;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use gomoku_engine::{Brain, Level, Options, Rules, Settings, Weights};
use text_file::read_file;

const BAD_INPUT: u8 = 2;

/// Five in a row for Gomocup managers and Yixin boards, on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-gomoku", version)]
#[command(after_help = "Example:\n  printf 'START 15\\nINFO timeout_turn 200\\nTURN 7,7\\n' | pbrain-gomoku")]
struct Cli {
    /// Play by these rules, whatever `INFO rule` says
    #[arg(long)]
    rules: Option<Rules>,
    /// Play no better than this, from 1 (a beginner) to 6 (full strength)
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Vary the play; the same seed gives the same moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Evaluation weights, in place of the default ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Search settings, in place of the defaults
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

fn run(cli: &Cli) -> Result<()> {
    let mut options = Options::default();
    if let Some(path) = &cli.weights {
        options = options.weights(read_file(path, |text| Ok(Weights::from_toml(text)?))?);
    }
    if let Some(path) = &cli.settings {
        options = options.settings(read_file(path, |text| Ok(Settings::from_toml(text)?))?);
    }
    match Brain::new(options).rules(cli.rules).level(cli.level).seed(cli.seed).serve(io::stdin(), io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(&Cli::parse()) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(BAD_INPUT)
}
