//! Renamings of the suits that leave a question as it was, so that only one of several like cases need be worked out.

use crate::cards::{Card, CardSet, Combo, Suit};
use crate::range::Range;

/// What each suit becomes.
type Renaming = [Suit; 4];

/// All 24, the one that changes nothing first.
const RENAMINGS: [Renaming; 24] = {
    let mut renamings = [Suit::ALL; 24];
    let mut number = 0;
    while number < renamings.len() {
        // The number's digits, in bases 4, 3 and 2, are the swaps of a shuffle.
        let (mut digits, mut place) = (number, 0);
        while place < 3 {
            renamings[number].swap(place, place + digits % (4 - place));
            digits /= 4 - place;
            place += 1;
        }
        number += 1;
    }
    renamings
};

fn rename_set(cards: CardSet, renaming: Renaming) -> u64 {
    let moved = |suit: Suit| (cards & CardSet::of_suit(suit)).bits() >> suit.index() << renaming[suit.index()].index();
    Suit::ALL.into_iter().map(moved).sum()
}

fn rename_combo(combo: Combo, renaming: Renaming) -> Combo {
    let [high, low] = combo.cards().map(|card| Card::new(card.rank(), renaming[card.suit().index()]));
    Combo::of(high, low)
}

/// A group of renamings, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Symmetry(u32);

impl Symmetry {
    /// No renaming but the one that changes nothing.
    pub(super) const NONE: Self = Self(1);

    /// The renamings that keep each of these sets and ranges as it is.
    pub(super) fn keeping(sets: &[CardSet], ranges: &[&Range]) -> Self {
        let keeps = |renaming: Renaming| {
            let same_weight = |range: &Range, (combo, weight): (Combo, f64)| {
                range.weight(rename_combo(combo, renaming)).to_bits() == weight.to_bits()
            };
            sets.iter().all(|&set| rename_set(set, renaming) == set.bits())
                && ranges.iter().all(|range| range.iter().all(|entry| same_weight(range, entry)))
        };
        Self((1..RENAMINGS.len()).filter(|&number| keeps(RENAMINGS[number])).fold(1, |bits, number| bits | 1 << number))
    }

    pub(super) fn size(self) -> u32 {
        self.0.count_ones()
    }

    fn members(self) -> impl Iterator<Item = usize> {
        (0..RENAMINGS.len()).filter(move |number| self.0 >> number & 1 == 1)
    }

    /// If `cards` is the one set chosen to stand for those like it: how many it stands for, and the renamings that
    /// keep it too.
    #[inline]
    pub(super) fn reduce(self, cards: CardSet) -> Option<(f64, Self)> {
        if self == Self::NONE {
            return Some((1.0, self));
        }
        let mut kept = Self(0);
        for number in self.members() {
            let renamed = rename_set(cards, RENAMINGS[number]);
            if renamed < cards.bits() {
                return None;
            }
            kept.0 |= u32::from(renamed == cards.bits()) << number;
        }
        Some((f64::from(self.size() / kept.size()), kept))
    }

    /// The combo that stands for all those like this one.
    pub(super) fn representative(self, combo: Combo) -> Combo {
        self.members().map(|number| rename_combo(combo, RENAMINGS[number])).fold(combo, Combo::min)
    }
}
