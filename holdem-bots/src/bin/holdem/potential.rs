//! `holdem potential`.

use std::io::{self, Write};

use anyhow::Result;
use holdem_bots::{Board, Combo, HandValue, PotentialQuery, PotentialResult};
use serde::Serialize;

use crate::{Report, input};

/// A sampled potential has no progress bar, so it is held to some seconds of work.
const MAX_SAMPLES: u64 = 10_000_000;

/// A hand's strength now, and how it may change by the river
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  holdem potential AdQc --board 3h4cJh --vs \"22+,AT+\"")]
pub(crate) struct Args {
    /// The two hole cards
    hand: Combo,
    /// The board so far: 3, 4 or 5 cards
    #[arg(long)]
    board: Board,
    /// An opponent's range, once for each of up to 9; - reads one from standard input
    #[arg(long, value_name = "RANGE", default_value = "random")]
    vs: Vec<String>,
    /// How many deals to sample against several opponents; against one the answer is exact
    #[arg(long, value_name = "N", default_value_t = PotentialQuery::DEFAULT_SAMPLES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_SAMPLES))]
    samples: u64,
    /// The seed of any sampling
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Potential {
    hand: Combo,
    board: Board,
    made_hand: String,
    #[serde(flatten)]
    result: PotentialResult,
}

pub(crate) fn run(args: &Args) -> Result<impl Report> {
    let opponents = input::ranges(&args.vs)?;
    let query = PotentialQuery::new(args.board, &opponents)?.samples(args.samples).seed(args.seed);
    let result = query.of(args.hand).map_err(|error| input::name_range(error, &args.vs))?;
    let made_hand = HandValue::on_board(args.hand, args.board).map(|value| value.to_string()).unwrap_or_default();
    Ok(Potential { hand: args.hand, board: args.board, made_hand, result })
}

impl Report for Potential {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let result = &self.result;
        writeln!(out, "{} on {}: {}", self.hand, self.board, self.made_hand)?;
        for (name, chance, meaning) in [
            ("hs", result.hs, "best now"),
            ("ppot", result.ppot, "from behind to ahead"),
            ("npot", result.npot, "from ahead to behind"),
            ("nutpot", result.nutpot, "the nuts at the river"),
            ("rpot", result.rpot, "no weaker at the river"),
            ("win_prob", result.win_prob, "best at the river"),
        ] {
            writeln!(out, "{name:8}  {:6.2}%  {meaning}", 100.0 * chance)?;
        }
        writeln!(out, "{}", if result.exact { "exact" } else { "sampled" })
    }
}
