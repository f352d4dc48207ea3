//! `cargo xtask generate`: the tables that the crates embed, one module a table.

mod lexicon;
mod pem2;

use anyhow::Result;

/// What to generate.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The table to compute
    table: Table,
    /// Write nothing; fail if the committed table differs from a fresh computation
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Table {
    /// The default word graph of scrabble-robot
    Lexicon,
    /// The preflop equity matrix of holdem-bots; `--check` recomputes a sample
    Pem2,
}

/// Writes or checks a table.
pub fn run(args: &Args) -> Result<()> {
    match args.table {
        Table::Lexicon => lexicon::run(args.check),
        Table::Pem2 => pem2::run(args.check),
    }
}
