//! The statistics as a table for people.

use std::io;

use hand_replay::StatsRow;
use holdem_bots::{Stat, Unit};

use crate::output::{Output, counted};

const STATS: [(Stat, &str); 7] = [
    (Stat::Vpip, "VPIP"),
    (Stat::Pfr, "PFR"),
    (Stat::Threebet, "3-bet"),
    (Stat::CbetFreq, "c-bet"),
    (Stat::FoldToBet, "fold to bet"),
    (Stat::Af, "aggression"),
    (Stat::Wtsd, "WTSD"),
];
const RESULTS: [&str; 5] = ["hands", "net", "bb/100", "all-in adj.", "adj. bb/100"];

/// Prints one table for each unit. `rows` is called twice, to measure and to print, so that none is kept.
pub(super) fn print<I: Iterator<Item = StatsRow>>(rows: impl Fn() -> I, out: &mut Output) -> io::Result<()> {
    let titles = || RESULTS.into_iter().chain(STATS.map(|(_, title)| title)).map(String::from);
    let mut widths: Vec<usize> = [0].into_iter().chain(titles().map(|title| title.len())).collect();
    for row in rows() {
        widths[0] = widths[0].max(row.unit.to_string().chars().count() + "In ".len());
        widths.iter_mut().zip(cells(&row)).for_each(|(width, cell)| *width = cell.chars().count().min(40).max(*width));
    }
    let line = |cells: Vec<String>| {
        let pad = |(place, (cell, &width)): (usize, (&String, &usize))| {
            if place == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
        };
        cells.iter().zip(&widths).enumerate().map(pad).collect::<String>()
    };
    let mut unit = None;
    for row in rows() {
        if unit.as_ref() != Some(&row.unit) {
            unit.replace(row.unit.clone()).map_or(Ok(()), |_| out.line(""))?;
            out.line(line([format!("In {}", row.unit)].into_iter().chain(titles()).collect()))?;
        }
        out.line(line(cells(&row)))?;
        if row.cash_outs > 0 && row.position.is_none() {
            let StatsRow { cash_out_paid: paid, cash_out_fees: fees, net_at_table, .. } = row;
            let (count, places) = (counted(row.cash_outs, "cash-out"), places(&row.unit));
            out.line(format_args!(
                "  ({count} paid {paid:.places$} after fees of {fees:.places$}; without, the net is {net_at_table:+.places$})"
            ))?;
        }
    }
    unit.map_or(Ok(()), |_| out.line("\nEach statistic has its count of chances in brackets."))
}

fn places(unit: &Unit) -> usize {
    if matches!(unit, Unit::Currency(_)) { 2 } else { 0 }
}

fn cells(row: &StatsRow) -> Vec<String> {
    let places = places(&row.unit);
    let results = [
        row.position.map_or_else(|| row.player.as_str().replace(['\n', '\t'], " "), |position| format!("  {position}")),
        row.hands.to_string(),
        format!("{:+.places$}", row.net),
        format!("{:+.1}", row.bb_per_100),
        format!("{:+.places$}", row.adjusted_net.to_f64()),
        format!("{:+.1}", row.adjusted_bb_per_100),
    ];
    let stat = |(stat, _): (Stat, _)| match (row.rate(stat), row.count(stat).chances) {
        (None, 0) => "- (0)".to_owned(),
        (None, chances) => format!("inf ({chances})"),
        (Some(ratio), chances) if stat == Stat::Af => format!("{ratio:.2} ({chances})"),
        (Some(share), chances) => format!("{:.1}% ({chances})", 100.0 * share),
    };
    results.into_iter().chain(STATS.map(stat)).collect()
}
