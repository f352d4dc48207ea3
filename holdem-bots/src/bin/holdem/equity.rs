//! `holdem equity`.

use std::io::{self, Write};

use anyhow::Result;
use holdem_bots::{Board, CardSet, EquityQuery, EquityResult};
use serde::Serialize;

use crate::work::{Progress, Threads};
use crate::{Report, input};

/// Each player's share of the pot at showdown
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  holdem equity AhKh \"QQ+,AKs\" random --board Qh7h2c")]
pub(crate) struct Args {
    /// 2 to 10 hands or ranges; - reads one from standard input
    #[arg(required = true, value_name = "RANGE")]
    players: Vec<String>,
    /// The board so far: 3, 4 or 5 cards
    #[arg(long)]
    board: Option<Board>,
    /// Cards that nobody holds and the board cannot bring
    #[arg(long, value_name = "CARDS")]
    dead: Option<CardSet>,
    /// Enumerate every deal, even where that is slow
    #[arg(long, conflicts_with = "samples")]
    exact: bool,
    /// Sample this many deals, even where enumeration is quick
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// The seed of any sampling
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Shares<'a> {
    players: &'a [String],
    #[serde(flatten)]
    result: EquityResult,
}

pub(crate) fn run(args: &Args) -> Result<impl Report> {
    let ranges = input::ranges(&args.players)?;
    let query = EquityQuery::new(&ranges)
        .board(args.board.unwrap_or_default())
        .dead(args.dead.unwrap_or_default())
        .seed(args.seed)
        .threads(args.threads.count());
    let query = match args.samples {
        Some(samples) => query.samples(samples),
        None if args.exact => query.exact(),
        None => query,
    };

    let progress = Progress::new();
    let result = query.run_with_progress(|done| progress.show(done));
    Ok(Shares { players: &args.players, result: result.map_err(|error| input::name_range(error, &args.players))? })
}

impl Report for Shares<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let labels: Vec<String> = self.players.iter().map(|text| input::label(text)).collect();
        let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        for (label, equity) in labels.iter().zip(&self.result.equity) {
            writeln!(out, "{label:width$}  {:6.2}%", 100.0 * equity)?;
        }
        if self.result.exact {
            writeln!(out, "exact")
        } else {
            writeln!(out, "{} samples, standard error {:.3}%", self.result.samples, 100.0 * self.result.std_error)
        }
    }
}
