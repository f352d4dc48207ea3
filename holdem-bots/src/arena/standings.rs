//! Each bot's figures, from the blocks.

use super::tally::{Block, FirstFault, STYLE, Tally, per_100};
use super::{ArenaFormat, ArenaResults, Estimate};
use crate::observer::Count;

/// How one bot did. Where it had several seats, rates are for one seat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its [`Entrant`](super::Entrant)'s label.
    pub label: String,
    /// Its name at the table: its config's, with `#2` and so on if an earlier bot has that name.
    pub name: String,
    /// The hands that it was dealt, over all its seats.
    pub hands: u64,
    /// Big blinds won in 100 hands, with all-ins as the settings count them.
    pub bb_per_100: Estimate,
    /// The same with all-ins as the cards fell.
    pub as_dealt: Estimate,
    /// The share of hands in which it chose to put chips in before the flop, if it had the chance.
    pub vpip: Option<f64>,
    /// The share in which it raised before the flop.
    pub pfr: Option<f64>,
    /// Its bets and raises after the flop for each call, at most 20.
    pub af: Option<f64>,
    /// Decisions in which a strategy panicked or answered illegally, and was taken to check or fold.
    pub faults: u64,
    /// The first of them.
    pub first_fault: Option<FirstFault>,
    /// Its result against each opponent, in the formats that pair bots.
    pub against: Vec<Pairing>,
    /// Its tournaments, in a sit-and-go.
    pub finishes: Option<Finishes>,
}

/// A bot's result at its table with one other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pairing {
    /// The other bot's place among those given.
    pub opponent: usize,
    /// Big blinds won in 100 hands.
    pub bb_per_100: Estimate,
}

/// A bot's tournaments.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finishes {
    /// Prizes less buy-ins, in percent of the buy-ins.
    pub roi_percent: Estimate,
    /// How often it finished in each place, first place first. A shared place counts as the higher.
    pub places: Vec<u64>,
}

/// A table, and a bot's place among those at it.
type Place = (usize, usize);

impl ArenaResults {
    /// Each bot's figures, in the order that the bots were given.
    pub fn standings(&self) -> Vec<Standing> {
        (0..self.layout.bots).map(|bot| self.standing(bot)).collect()
    }

    fn standing(&self, bot: usize) -> Standing {
        let tables = self.layout.tables.iter().enumerate();
        let places: Vec<Place> =
            tables.filter_map(|(table, bots)| Some((table, bots.iter().position(|&other| other == bot)?))).collect();
        let all = || self.blocks.iter().flat_map(|block| tallies(block, &places));
        let total = |count: &dyn Fn(&Tally) -> u64| all().map(count).fold(0, u64::saturating_add);
        let [vpip, pfr, af] = std::array::from_fn(|stat| {
            let (hits, chances) = (total(&|tally| tally.style(stat).hits), total(&|tally| tally.style(stat).chances));
            Count { hits, chances }.value(STYLE[stat])
        });
        let winnings = |tally: &Tally| (tally.won as f64, tally.hands as f64);
        let pairing = |&(table, own): &Place| Pairing {
            opponent: self.layout.tables[table][1 - own],
            bb_per_100: self.rate(&[(table, own)], winnings),
        };
        let finishes = || Finishes {
            roi_percent: self.rate(&places, |tally| (tally.profit as f64, tally.games())),
            places: (0..self.layout.seats)
                .map(|place| total(&|tally| *tally.places.get(place).unwrap_or(&0)))
                .collect(),
        };
        let format = &self.run.settings.format;
        let is_paired = matches!(format, ArenaFormat::RoundRobin | ArenaFormat::Gauntlet);
        Standing {
            label: self.run.bots[bot].label.clone(),
            name: self.run.bots[bot].name.clone(),
            hands: total(&|tally| tally.hands),
            bb_per_100: self.rate(&places, winnings),
            as_dealt: self.rate(&places, |tally| (tally.won_as_dealt as f64, tally.hands as f64)),
            vpip,
            pfr,
            af,
            faults: total(&|tally| tally.faults),
            first_fault: all().find_map(|tally| tally.first_fault.clone()),
            against: if is_paired { places.iter().map(pairing).collect() } else { Vec::new() },
            finishes: matches!(format, ArenaFormat::SitAndGo(_)).then(finishes),
        }
    }

    /// A block's tables share their deals, so together they are one observation.
    fn rate(&self, places: &[Place], amount_and_count: fn(&Tally) -> (f64, f64)) -> Estimate {
        let add = |sums: (f64, f64), more: (f64, f64)| (sums.0 + more.0, sums.1 + more.1);
        per_100(self.blocks.iter().map(|block| tallies(block, places).map(amount_and_count).fold((0.0, 0.0), add)))
    }
}

fn tallies<'a>(block: &'a Block, places: &[Place]) -> impl Iterator<Item = &'a Tally> {
    places.iter().map(|&(table, own)| &block.tallies[table][own])
}
