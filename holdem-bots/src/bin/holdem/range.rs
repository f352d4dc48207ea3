//! `holdem range`.

use std::io::{self, Write};

use anyhow::Result;
use holdem_bots::{CardSet, Combo, HandClass, Range, Rank};
use serde::Serialize;

use crate::{Report, input};

/// Count a range's combos, and show them on the grid of starting hands
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  holdem range \"22+,A2s+,KQo:0.5\" --dead AhKd")]
pub(crate) struct Args {
    /// The range; - reads it from standard input
    range: String,
    /// Leave out the combos that hold any of these cards
    #[arg(long, value_name = "CARDS")]
    dead: Option<CardSet>,
}

#[derive(Serialize)]
struct Summary {
    range: Range,
    combos: usize,
    weight: f64,
}

pub(crate) fn run(args: &Args) -> Result<impl Report> {
    let range = input::ranges(std::slice::from_ref(&args.range))?[0].without(args.dead.unwrap_or_default());
    Ok(Summary { combos: range.len(), weight: range.total_weight(), range })
}

impl Report for Summary {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let share = 100.0 * self.weight / Combo::COUNT as f64;
        writeln!(out, "{}", self.range)?;
        writeln!(out, "{} combos, weight {:.2}, {share:.1}% of all hands\n", self.combos, self.weight)?;
        let cell = |class| match self.range.class_weight(class) {
            1.0.. => format!("{class:5}"),
            0.0 => ".    ".to_owned(),
            _ => format!("{:5}", format!("{class}*")),
        };
        let cells: Vec<String> = HandClass::all().map(cell).collect();
        for row in cells.chunks(Rank::ALL.len()) {
            writeln!(out, "{}", row.concat().trim_end())?;
        }
        if cells.iter().any(|cell| cell.contains('*')) {
            writeln!(out, "* in part")?;
        }
        Ok(())
    }
}
