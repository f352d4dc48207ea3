//! Drawing one seat's combo from what the seats before it have left.

use super::alias::AliasTable;
use super::field::Seat;
use crate::cards::{Card, CardSet, Combo};
use crate::equity::MAX_PLAYERS;
use crate::rng::Rng;

/// When less than this share of a range is left, walking through it beats drawing until a combo fits.
const SCARCE: f64 = 1.0 / 32.0;

const MAX_CARDS: usize = 2 * MAX_PLAYERS;

const fn pairs_among(cards: usize) -> usize {
    cards * cards.saturating_sub(1) / 2
}

/// The cards dealt so far, and the index of each combo that two of them make.
pub(super) struct Dealt {
    pub(super) set: CardSet,
    len: usize,
    cards: [Card; MAX_CARDS],
    pairs: [u16; pairs_among(MAX_CARDS)],
}

impl Dealt {
    pub(super) fn new() -> Self {
        Self { set: CardSet::EMPTY, len: 0, cards: [Card::ALL[0]; MAX_CARDS], pairs: [0; pairs_among(MAX_CARDS)] }
    }

    #[inline]
    pub(super) fn add(&mut self, combo: Combo) {
        for card in combo.cards() {
            let indices = &PAIR_INDICES[card.index()];
            for (pair, earlier) in self.pairs[pairs_among(self.len)..].iter_mut().zip(&self.cards[..self.len]) {
                *pair = indices[earlier.index() % indices.len()];
            }
            self.cards[self.len] = card;
            self.len += 1;
        }
        self.set |= combo.set();
    }
}

/// [`Combo::index`] by two cards in either order, in rows whose length is a power of two.
static PAIR_INDICES: [[u16; 64]; Card::COUNT] = {
    let mut indices = [[0; 64]; Card::COUNT];
    let mut place = 0;
    while place < Card::COUNT * Card::COUNT {
        let (first, second) = (place / Card::COUNT, place % Card::COUNT);
        if let Some(combo) = Combo::new(Card::at(first), Card::at(second)) {
            indices[first][second] = combo.index() as u16;
        }
        place += 1;
    }
    indices
};

/// A seat whose combo must be drawn by weight.
pub(super) struct WeightedSeat<'a> {
    pub(super) index: usize,
    pub(super) table: AliasTable,
    seat: &'a Seat,
    total: f64,
    by_card: [f64; Card::COUNT],
}

impl<'a> WeightedSeat<'a> {
    pub(super) fn new(index: usize, seat: &'a Seat) -> Self {
        let total = seat.range.total_weight();
        let mut by_card = [0.0; Card::COUNT];
        for (combo, weight) in &seat.combos {
            by_card[combo.high().index()] += weight;
            by_card[combo.low().index()] += weight;
        }
        Self { index, seat, table: AliasTable::new(&seat.combos, total), total, by_card }
    }

    /// Draws a combo that holds no dealt card, and gives the share of the range that held none.
    #[inline]
    pub(super) fn draw_beside(&self, dealt: &Dealt, rng: &mut Rng) -> Option<(Combo, f64)> {
        let blocked = sum(&dealt.cards[..dealt.len], |card| self.by_card[card.index()]);
        let weights = self.seat.range.weights();
        let counted_twice = sum(&dealt.pairs[..pairs_among(dealt.len)], |pair| weights[usize::from(pair)]);
        let share = (self.total - blocked + counted_twice) / self.total;
        if share < SCARCE {
            return self.walk_without(dealt.set, rng);
        }
        let combo = std::iter::repeat_with(|| self.table.draw(rng)).find(|combo| combo.set().is_disjoint(dealt.set))?;
        Some((combo, share))
    }

    fn walk_without(&self, used: CardSet, rng: &mut Rng) -> Option<(Combo, f64)> {
        let (mut drawn, mut left) = (None, 0.0);
        for &(combo, weight) in self.seat.combos.iter().filter(|(combo, _)| combo.set().is_disjoint(used)) {
            left += weight;
            if rng.chance(weight / left) {
                drawn = Some(combo);
            }
        }
        Some((drawn?, left / self.total))
    }
}

/// Keeps four running sums, so that one addition need not wait for the last.
#[inline]
fn sum<T: Copy>(items: &[T], weight: impl Fn(T) -> f64) -> f64 {
    let (fours, rest) = items.as_chunks::<4>();
    let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + weight(four[lane])));
    rest.iter().fold((sums[0] + sums[1]) + (sums[2] + sums[3]), |sum, &item| sum + weight(item))
}
