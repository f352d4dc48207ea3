//! The runouts on which no holding beats a hand.

use bitvec::BitArr;

use super::runouts::{FlushBoard, RANKS, RankGroup, Runouts, rank_pairs};
use crate::cards::{CardSet, Combo, Rank};
use crate::eval::HandValue;

/// Runouts by their place in [`Runouts::beside`]. A runout is at most two cards, so there are no more than combos.
pub(super) type RunoutSet = BitArr!(for Combo::COUNT);

/// The runouts on which the hand is the nuts.
pub(super) fn nut_runouts(runouts: &Runouts, hole: Combo) -> RunoutSet {
    let mut nuts = RunoutSet::ZERO;
    let mut place = 0;
    for group in &runouts.groups {
        // The runouts of a group leave the same ranks in the deck, so what beats the hand on one is there on all.
        let mut best_found = None;
        for runout in group.beside(hole) {
            let own = (runout.board + hole).value();
            let deck = runouts.free - hole.set() - runout.set;
            if best_found <= Some(own) {
                best_found = best_found.max(better_ranks(group, deck, own));
            }
            if best_found <= Some(own) && !runout.flush.is_some_and(|flush| has_better_flush(flush, deck, own)) {
                nuts.set(place, true);
            }
            place += 1;
        }
    }
    nuts
}

/// A value above `own` that two cards of the deck make without a flush.
fn better_ranks(group: &RankGroup, deck: CardSet, own: HandValue) -> Option<HandValue> {
    let of_rank = |rank: usize| (deck & CardSet::of_rank(Rank::ALL[rank])).iter();
    let can_be_dealt = |high, low| of_rank(high).any(|first| of_rank(low).any(|second| first != second));
    // Most hands are beaten by some pocket pair, so those are tried first.
    let mut pairs = (0..RANKS).rev().map(|rank| (rank, rank)).chain(rank_pairs());
    let (high, low) = pairs.find(|&(high, low)| group.values[high][low] > own && can_be_dealt(high, low))?;
    Some(group.values[high][low])
}

/// A card paired with itself stands for that card beside one of another suit.
fn has_better_flush(flush: FlushBoard, deck: CardSet, own: HandValue) -> bool {
    let suited = (deck & CardSet::of_suit(flush.suit)).iter().rev();
    suited.clone().any(|first| suited.clone().any(|second| flush.with(&[first, second]) > own))
}
