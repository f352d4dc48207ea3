//! Drawing each seat's combo from what the seats before it have left.

use super::alias::AliasTable;
use super::field::Seat;
use crate::cards::{Card, CardSet, Combo};
use crate::rng::Rng;

/// When less than this share of a range is left, walking through it beats drawing until a combo fits.
const SCARCE: f64 = 1.0 / 32.0;

/// How many seats one vector addition serves.
pub(super) const LANES: usize = 4;

/// A share of each of several seats' ranges.
pub(super) type Shares = [f32; LANES];

/// A power of two above the size of a deck, so that a masked index needs no bounds check.
const ROOM: usize = 64;

/// For up to [`LANES`] seats and any two cards, the share of the range that holds both. A card paired with itself has
/// the share that holds that card.
pub(super) struct Blockers(Vec<[Shares; ROOM]>);

impl Blockers {
    pub(super) fn new(seats: &[WeightedSeat]) -> Self {
        let mut shares = vec![[Shares::default(); ROOM]; Card::COUNT];
        for (lane, seat) in seats.iter().enumerate() {
            for (combo, weight) in &seat.seat.combos {
                let (share, [high, low]) = ((weight / seat.total) as f32, combo.cards().map(Card::index));
                for (first, second) in [(high, low), (low, high), (high, high), (low, low)] {
                    shares[first][second][lane] += share;
                }
            }
        }
        Self(shares)
    }

    /// Takes from `left` the combos that hold `card` and none of the `earlier` cards.
    #[inline]
    pub(super) fn remove(&self, left: &mut Shares, card: Card, earlier: &[Card]) {
        let minus = |from: Shares, part: Shares| std::array::from_fn(|lane| from[lane] - part[lane]);
        let row = &self.0[card.index()];
        let blocked = earlier.iter().map(|other| row[other.index() % ROOM]).fold(row[card.index() % ROOM], minus);
        *left = minus(*left, blocked);
    }
}

/// A seat whose combo must be drawn by weight.
pub(super) struct WeightedSeat<'a> {
    pub(super) index: usize,
    pub(super) table: AliasTable,
    seat: &'a Seat,
    total: f64,
}

impl<'a> WeightedSeat<'a> {
    pub(super) fn new(index: usize, seat: &'a Seat) -> Self {
        let total = seat.range.total_weight();
        Self { index, seat, table: AliasTable::new(&seat.combos, total), total }
    }

    /// Draws a combo that holds no `used` card, given about what share of the range holds none. It gives that share
    /// back, worked out afresh if it is small enough for rounding to matter.
    #[inline]
    pub(super) fn draw_beside(&self, used: CardSet, share: f64, rng: &mut Rng) -> Option<(Combo, f64)> {
        if share < SCARCE {
            return self.walk_without(used, rng);
        }
        let combo = std::iter::repeat_with(|| self.table.draw(rng)).find(|combo| combo.set().is_disjoint(used))?;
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
