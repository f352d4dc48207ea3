//! Every hand against a whole range on one board, by sorting the combos once instead of comparing each pair.

use crate::cards::{Card, CardSet, Combo};
use crate::eval::Hand;
use crate::range::Range;

/// The weight of some combos, kept by card as well, so that those which clash with a hand can be taken out.
struct Pile {
    total: f64,
    by_card: [f64; Card::COUNT],
}

impl Pile {
    const EMPTY: Self = Self { total: 0.0, by_card: [0.0; Card::COUNT] };

    #[inline]
    fn add(&mut self, entry: &Entry) {
        self.total += entry.opposing_weight;
        self.by_card[entry.combo.high().index()] += entry.opposing_weight;
        self.by_card[entry.combo.low().index()] += entry.opposing_weight;
    }

    /// The weight that shares no card with `combo`. If `combo` itself is in the pile, it is taken out once too often.
    #[inline]
    fn apart_from(&self, combo: Combo) -> f64 {
        self.total - self.by_card[combo.high().index()] - self.by_card[combo.low().index()]
    }
}

struct Entry {
    combo: Combo,
    hand: Hand,
    opposing_weight: f64,
}

/// The share of all pairs of a combo from each range, by weight, that have no card in common.
pub(super) fn dealable_share(hands: &Range, opponent: &Range) -> f64 {
    let mut all = Pile::EMPTY;
    for (combo, opposing_weight) in opponent.iter() {
        all.add(&Entry { combo, hand: Hand::EMPTY, opposing_weight });
    }
    let met = hands.iter().map(|(combo, weight)| weight * (all.apart_from(combo) + opponent.weight(combo)));
    met.sum::<f64>() / (hands.total_weight() * all.total)
}

/// Some hands and the range that they face, ready for any number of boards.
pub(super) struct Sweep {
    entries: Vec<Entry>,
    /// Each live entry's value above its place in `entries`.
    order: Vec<u32>,
}

impl Sweep {
    pub(super) fn new(hands: &Range, opponent: &Range) -> Self {
        let entries: Vec<Entry> = Combo::all()
            .filter(|&combo| hands.contains(combo) || opponent.contains(combo))
            .map(|combo| Entry { combo, hand: combo.into(), opposing_weight: opponent.weight(combo) })
            .collect();
        Self { order: Vec::with_capacity(entries.len()), entries }
    }

    /// Calls `visit` for each combo of either range that is off the board, with the opposing weight that it beats
    /// (ties half) and all the opposing weight that it can meet.
    pub(super) fn run(&mut self, board: CardSet, mut visit: impl FnMut(Combo, f64, f64)) {
        let board_hand = Hand::from(board);
        let mut all = Pile::EMPTY;
        self.order.clear();
        for (place, entry) in self.entries.iter().enumerate().filter(|(_, entry)| entry.combo.set().is_disjoint(board))
        {
            all.add(entry);
            self.order.push(((board_hand + entry.hand).value().index() << 16 | place) as u32);
        }
        self.order.sort_unstable();

        // Adding a group of equals once before its visits and once after makes it count half as much as those below.
        let mut doubled = Pile::EMPTY;
        for equals in self.order.chunk_by(|first, second| first >> 16 == second >> 16) {
            let equals = equals.iter().map(|&key| &self.entries[key as usize & 0xFFFF]);
            equals.clone().for_each(|entry| doubled.add(entry));
            for &Entry { combo, opposing_weight: own, .. } in equals.clone() {
                visit(combo, 0.5 * (doubled.apart_from(combo) + own), all.apart_from(combo) + own);
            }
            equals.for_each(|entry| doubled.add(entry));
        }
    }
}
