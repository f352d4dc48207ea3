//! The disagreements that matter most.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ReviewHand, Verdict};

/// The verdicts that [differ](Verdict::differs) in the largest pots, which are measured in big blinds so that stakes
/// and units can be mixed. Of equal pots, the earlier is kept.
#[derive(Clone, Debug)]
pub struct Disagreements {
    limit: usize,
    found: u64,
    /// By the bits of the pot, which order as a positive float does, and then by arrival.
    kept: BTreeMap<(Reverse<u64>, u64), (Arc<ReviewHand>, usize)>,
}

impl Disagreements {
    /// A list that keeps at most `limit`.
    pub fn new(limit: usize) -> Self {
        Self { limit, found: 0, kept: BTreeMap::new() }
    }

    /// Offers the verdicts of a reviewed hand.
    pub fn add(&mut self, hand: ReviewHand) {
        let hand = Arc::new(hand);
        for (index, verdict) in hand.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.differs()) {
            self.found += 1;
            self.kept.insert((Reverse(verdict.pot_in_big_blinds().to_bits()), self.found), (Arc::clone(&hand), index));
            if self.kept.len() > self.limit {
                self.kept.pop_last();
            }
        }
    }

    /// How many there were, kept or not.
    pub fn found(&self) -> u64 {
        self.found
    }

    /// Those that are kept, largest pot first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&ReviewHand, &Verdict)> {
        self.kept.values().map(|(hand, index)| (&**hand, &hand.verdicts[*index]))
    }
}
