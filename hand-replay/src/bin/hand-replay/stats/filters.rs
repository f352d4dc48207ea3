//! The flags that choose which hands count.

use std::ops::RangeInclusive;

use anyhow::ensure;
use hand_replay::{Day, Filter};
use holdem_bots::{Amount, MAX_SEATS, MIN_SEATS};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct Filters {
    /// Only this player; may be given again
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Only hands on or after this day, such as 2024-03-02
    #[arg(long, value_name = "DAY")]
    from: Option<Day>,
    /// Only hands on or before this day
    #[arg(long, value_name = "DAY")]
    to: Option<Day>,
    /// Only these blinds, such as 0.25/0.50, or this big blind; may be given again
    #[arg(long, value_name = "BLINDS", value_parser = stakes)]
    stakes: Vec<(Option<Amount>, Amount)>,
    /// Only hands with this many players dealt in: 6, 3-6, heads-up, short or full
    #[arg(long, value_name = "SIZE", value_parser = table_size)]
    table_size: Option<RangeInclusive<usize>>,
}

impl Filters {
    pub(super) fn filter(&self) -> anyhow::Result<Filter> {
        ensure!(self.from.zip(self.to).is_none_or(|(from, to)| from <= to), "--from is after --to");
        let mut filter = Filter::default();
        (filter.from, filter.to) = (self.from, self.to);
        filter.stakes.clone_from(&self.stakes);
        filter.table_size.clone_from(&self.table_size);
        filter.players = self.player.iter().map(|name| name.as_str().into()).collect();
        Ok(filter)
    }
}

fn stakes(text: &str) -> Result<(Option<Amount>, Amount), &'static str> {
    let amount =
        |text: &str| text.trim().parse().map_err(|_| "expected blinds such as 0.25/0.50, with no currency sign");
    match text.split_once('/') {
        Some((small, big)) => Ok((Some(amount(small)?), amount(big)?)),
        None => Ok((None, amount(text)?)),
    }
}

fn table_size(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let count = |text: &str| text.trim().parse().ok().filter(|count| (MIN_SEATS..=MAX_SEATS).contains(count));
    let (least, most) = match &*text.to_ascii_lowercase() {
        "heads-up" | "heads_up" => ("2", "2"),
        "short" => ("3", "6"),
        "full" => ("7", "10"),
        _ => text.split_once('-').unwrap_or((text, text)),
    };
    let sizes = count(least).zip(count(most)).map(|(least, most)| least..=most);
    sizes
        .filter(|sizes| !sizes.is_empty())
        .ok_or("expected 2 to 10 players, a span such as 3-6, heads-up, short or full")
}
