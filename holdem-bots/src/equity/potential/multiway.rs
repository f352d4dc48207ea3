//! Potential against several ranges, which must be dealt together because they block each other.

use super::result::{Totals, Verdict};
use super::runouts::{Runouts, runout_key};
use super::score::Outcome;
use crate::cards::Combo;
use crate::equity::choose;
use crate::equity::deal::{Dealer, Field};
use crate::equity::symmetry::Symmetry;
use crate::eval::{Hand, HandValue};
use crate::rng::Rng;

/// About this many showdowns are enumerated in the time that one is sampled.
const SHOWDOWNS_PER_SAMPLE: f64 = 4.0;

pub(super) struct Multiway<'a> {
    runouts: &'a Runouts,
    hole: Combo,
    field: &'a Field,
    /// By [`runout_key`]: the hand's value at the river, and the verdict on it.
    rivers: Vec<(HandValue, Verdict)>,
}

#[inline]
fn best(board: Hand, hands: &[Hand]) -> HandValue {
    hands.iter().map(|&hand| (board + hand).value()).fold(HandValue::MIN, HandValue::max)
}

impl<'a> Multiway<'a> {
    pub(super) fn new(
        runouts: &'a Runouts,
        hole: Combo,
        field: &'a Field,
        verdicts: impl Iterator<Item = Verdict>,
    ) -> Self {
        let mut rivers = vec![(HandValue::MIN, Verdict::default()); Combo::COUNT];
        for (runout, verdict) in runouts.beside(hole).zip(verdicts) {
            rivers[runout_key(runout.cards())] = ((runout.board + hole).value(), verdict);
        }
        Self { runouts, hole, field, rivers }
    }

    pub(super) fn enumeration_is_no_slower(&self, samples: u64) -> bool {
        let showdowns = self.field.deal_bound() * choose(self.field.free.len(), self.runouts.board.to_come());
        showdowns <= samples as f64 * SHOWDOWNS_PER_SAMPLE
    }

    pub(super) fn enumerate(&self) -> Totals {
        let board = Hand::from(self.runouts.board);
        let own = (board + self.hole).value();
        let mut totals = Totals::default();
        for part in 0..self.field.part_count() {
            self.field.each_deal(part, Symmetry::NONE, |hands, held, weight| {
                let now = Outcome::of(own, best(board, hands));
                self.runouts.beside(self.hole).filter(|runout| runout.set.is_disjoint(held)).for_each(|runout| {
                    let (own, verdict) = self.rivers[runout_key(runout.cards())];
                    totals.add(now, Outcome::of(own, best(runout.board, hands)), verdict, weight);
                });
            });
        }
        totals
    }

    pub(super) fn sample(&self, samples: u64, rng: Rng) -> Totals {
        let board = Hand::from(self.runouts.board);
        let own_now = (board + self.hole).value();
        let mut totals = Totals::default();
        Dealer::new(self.field, self.runouts.board.to_come()).each_sample(samples, rng, |hands, runout, weight| {
            let hands = &hands[..self.field.seats.len()];
            let river = runout.iter().fold(board, |board, &card| board + card);
            let (own, verdict) = self.rivers[runout_key(runout)];
            totals.add(Outcome::of(own_now, best(board, hands)), Outcome::of(own, best(river, hands)), verdict, weight);
        });
        totals
    }
}
