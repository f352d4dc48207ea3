//! What a block comes to, in whole numbers.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::observer::{Count, HandCounts, Stat};

/// Winnings are kept in millionths of a big blind, and prizes in millionths of a buy-in.
pub(super) const UNIT: f64 = 1e6;

pub(super) fn units(amount: f64) -> i64 {
    // Adding a half and cutting is several times quicker than `round` where that is a library call.
    (amount * UNIT + 0.5_f64.copysign(amount)) as i64
}

/// What is won in a hundred hands or games, from each block's winnings in units and its hands or games.
pub(crate) fn per_100(blocks: impl Iterator<Item = (f64, f64)> + Clone) -> Estimate {
    Estimate::of_ratio(blocks).divided_by(UNIT / 100.0)
}

/// The first time that a bot's strategy panicked or gave an illegal answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstFault {
    /// The hand's number, which is its id in the run's PHH and decision log.
    pub hand: u64,
    /// What happened.
    pub message: String,
}

/// The statistics that are kept of a bot's style.
pub(super) const STYLE: [Stat; 3] = [Stat::Vpip, Stat::Pfr, Stat::Af];

/// One bot at one table, over all its seats and rotations.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) hands: u64,
    pub(super) won: i64,
    pub(super) won_as_dealt: i64,
    /// The hits and the chances of each of [`STYLE`].
    style: [(u64, u64); STYLE.len()],
    pub(super) faults: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) first_fault: Option<FirstFault>,
    /// Prizes less buy-ins.
    pub(super) profit: i64,
    /// How often it finished in each place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) places: Vec<u64>,
}

impl Tally {
    pub(super) fn count_style(&mut self, counts: &HandCounts, seat: usize) {
        for ((hits, chances), stat) in self.style.iter_mut().zip(STYLE) {
            let count = counts.get(seat, stat);
            *hits += count.hits;
            *chances += count.chances;
        }
    }

    pub(super) fn style(&self, place: usize) -> Count {
        let (hits, chances) = self.style[place];
        Count { hits, chances }
    }

    pub(super) fn games(&self) -> f64 {
        self.places.iter().map(|&count| count as f64).sum()
    }
}

/// A stretch of a block's deals, which is one step of the graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Step {
    /// The hands in it, or in a sit-and-go the games.
    pub(super) plays: u64,
    /// Each bot's winnings, or in a sit-and-go its profit.
    pub(super) won: Vec<i64>,
}

/// One block's results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Block {
    /// Hands played, however many bots were in each.
    pub(super) hands: u64,
    /// By table, then as the layout lists its bots.
    pub(super) tallies: Vec<Vec<Tally>>,
    pub(super) steps: Vec<Step>,
}

impl Block {
    /// The first bot's winnings and faults, where it is the first at every table.
    pub(crate) fn first_bots_score(&self) -> (i64, u64) {
        let add = |(won, faults): (i64, u64), table: &Vec<Tally>| {
            (won.saturating_add(table[0].won), faults + table[0].faults)
        };
        self.tallies.iter().fold((0, 0), add)
    }
}
