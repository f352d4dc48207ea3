//! The totals of every player.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ahash::HashMap;
use holdem_bots::{PlayerId, Position, Unit};

use super::row::Sums;
use super::{HandFacts, StatsRow};

/// Each player's totals by position, with every unit apart. It grows with the players, and not with the hands.
///
/// ```
/// use hand_replay::{AllInOdds, Filter, HandFacts, HandReader, SeenHands, Statistics};
///
/// let (filter, odds) = (Filter::default(), AllInOdds::default());
/// let (mut statistics, mut seen) = (Statistics::default(), SeenHands::default());
/// for entry in HandReader::new(std::fs::File::open("tests/hands/evening.phhs")?) {
///     let entry = entry?;
///     let facts = HandFacts::new(&entry.hand?, &entry.key, &filter, &odds)?;
///     if let Some(facts) = facts.filter(|facts| seen.insert(facts.fingerprint())) {
///         statistics.add(&facts);
///     }
/// }
/// let first = statistics.rows().next().unwrap();
/// assert_eq!((first.player.as_str(), first.hands, first.net.to_string()), ("Cy", 4, "62.5".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    units: BTreeMap<Unit, HashMap<PlayerId, Vec<(Position, Sums)>>>,
}

impl Statistics {
    /// Counts a hand.
    pub fn add(&mut self, hand: &HandFacts) {
        let players = self.units.entry(hand.unit.clone()).or_default();
        for seat in &hand.seats {
            let (positions, sums) = (players.entry(seat.player.clone()).or_default(), Sums::of(hand, seat));
            match positions.binary_search_by_key(&seat.position, |&(position, _)| position) {
                Ok(place) => positions[place].1.add(&sums),
                Err(place) => {
                    positions.reserve_exact(1);
                    positions.insert(place, (seat.position, sums));
                }
            }
        }
    }

    /// The rows by unit, and within it by player, those with most hands first. A player's total comes before their
    /// positions.
    pub fn rows(&self) -> impl Iterator<Item = StatsRow> {
        self.units.iter().flat_map(|(unit, players)| {
            let mut players: Vec<_> = players.iter().collect();
            players.sort_by_cached_key(|&(name, all)| {
                (Reverse(all.iter().map(|(_, sums)| sums.hands()).sum::<u64>()), name)
            });
            players.into_iter().flat_map(move |(player, positions)| {
                let mut total = Sums::default();
                for (_, sums) in positions {
                    total.add(sums);
                }
                let parts = positions.iter().map(move |(position, sums)| sums.row(player, unit, Some(*position)));
                [total.row(player, unit, None)].into_iter().chain(parts)
            })
        })
    }
}
