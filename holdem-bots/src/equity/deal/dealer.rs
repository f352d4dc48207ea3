//! Random deals, each as likely as its weight says, however much the ranges overlap.

use smallvec::SmallVec;

use super::alias::AliasTable;
use super::deck::Deck;
use super::field::{Field, Seat};
use crate::cards::{Card, CardSet, Combo};
use crate::equity::{MAX_PLAYERS, choose};
use crate::eval::Hand;
use crate::rng::Rng;

/// Whole deals are redrawn after a clash if, of this many tries...
const PILOT_TRIES: usize = 256;
/// ...at least this many have none.
const PILOT_SUCCESSES: usize = 32;
/// When less than this share of a range is left, walking through it beats drawing until a combo fits.
const SCARCE: f64 = 1.0 / 32.0;

/// A seat whose combo must be drawn by weight.
struct WeightedSeat<'a> {
    index: usize,
    seat: &'a Seat,
    table: AliasTable,
    total: f64,
    by_card: [f64; Card::COUNT],
}

impl<'a> WeightedSeat<'a> {
    fn new(index: usize, seat: &'a Seat) -> Self {
        let total = seat.range.total_weight();
        let mut by_card = [0.0; Card::COUNT];
        for (combo, weight) in &seat.combos {
            by_card[combo.high().index()] += weight;
            by_card[combo.low().index()] += weight;
        }
        Self { index, seat, table: AliasTable::new(&seat.combos, total), total, by_card }
    }

    /// Draws a combo that holds none of `used`, and gives the share of the range that did not.
    fn draw_without(&self, used: CardSet, rng: &mut Rng) -> Option<(Combo, f64)> {
        let mut left = self.total;
        let mut lower = used.iter();
        while let Some(high) = lower.next_back() {
            // A combo of two used cards is in both of their sums.
            let twice: f64 = lower.clone().map(|low| self.seat.range.weight(Combo::of(high, low))).sum();
            left -= self.by_card[high.index()] - twice;
        }
        if left < self.total * SCARCE {
            return self.walk_without(used, rng);
        }
        let combo = std::iter::repeat_with(|| self.table.draw(rng)).find(|combo| combo.set().is_disjoint(used))?;
        Some((combo, left / self.total))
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

/// Deals a [`Field`], and the rest of the board, at random.
pub(in crate::equity) struct Dealer<'a> {
    /// The hands of the seats that have only one.
    known: [Hand; MAX_PLAYERS],
    known_cards: CardSet,
    /// The narrowest first.
    weighted: Vec<WeightedSeat<'a>>,
    /// Seats that hold any two cards alike, and so are dealt from the deck.
    uniform: SmallVec<[usize; MAX_PLAYERS]>,
    deck: Deck,
    clashes_are_rare: bool,
}

impl<'a> Dealer<'a> {
    pub(in crate::equity) fn new(field: &'a Field, to_come: usize) -> Self {
        let mut known = [Hand::EMPTY; MAX_PLAYERS];
        let (mut weighted, mut uniform) = (Vec::new(), SmallVec::new());
        let mut free = field.free;
        for &index in field.widest_first.iter().rev() {
            let seat = &field.seats[index];
            let fits = |(combo, weight): &&(Combo, f64)| *weight >= 1.0 && combo.set().is_disjoint(!free);
            if let [(combo, _)] = seat.combos[..] {
                known[index] = combo.into();
                free = free - combo.set();
            } else if seat.combos.iter().filter(fits).count() == choose(free.len(), 2) as usize {
                uniform.push(index);
            } else {
                weighted.push(WeightedSeat::new(index, seat));
            }
        }
        let known_cards = field.free - free;
        let deck = Deck::new(free, 2 * uniform.len() + to_come);
        let mut dealer = Self { known, known_cards, weighted, uniform, deck, clashes_are_rare: false };
        let (mut rng, mut hands) = (Rng::new(0), known);
        let successes = (0..PILOT_TRIES).filter(|_| dealer.try_all_at_once(&mut hands, &mut rng).is_some()).count();
        dealer.clashes_are_rare = successes >= PILOT_SUCCESSES;
        dealer
    }

    /// Calls `visit` with the hands, the board cards still to come and the weight of each of `samples` deals. The
    /// hands past the last seat are empty.
    #[inline]
    pub(in crate::equity) fn each_sample(
        &self,
        samples: u64,
        mut rng: Rng,
        mut visit: impl FnMut(&[Hand; MAX_PLAYERS], &[Card], f64),
    ) {
        let (mut deck, mut hands) = (self.deck.clone(), self.known);
        let uniform = self.uniform.as_slice();
        for _ in 0..samples {
            let (cards, weight) = if self.weighted.is_empty() {
                (deck.deal(&mut rng), 1.0)
            } else {
                let Some((used, weight)) = self.deal_weighted(&mut hands, &mut rng) else { continue };
                (deck.deal_without(used, &mut rng), weight)
            };
            let (holes, runout) = cards.split_at(2 * uniform.len());
            for (&index, &[first, second]) in uniform.iter().zip(holes.as_chunks().0) {
                hands[index] = Hand::from(first) + second;
            }
            visit(&hands, runout, weight);
        }
    }

    #[inline]
    fn deal_weighted(&self, hands: &mut [Hand; MAX_PLAYERS], rng: &mut Rng) -> Option<(CardSet, f64)> {
        if self.clashes_are_rare {
            std::iter::repeat_with(|| self.try_all_at_once(hands, rng)).flatten().next().map(|used| (used, 1.0))
        } else {
            self.deal_in_turn(hands, rng)
        }
    }

    /// A clash throws away the whole deal: redrawing only the later seat would favour the earlier one's blockers.
    #[inline]
    fn try_all_at_once(&self, hands: &mut [Hand; MAX_PLAYERS], rng: &mut Rng) -> Option<CardSet> {
        self.weighted.iter().try_fold(self.known_cards, |used, seat| {
            let combo = seat.table.draw(rng);
            hands[seat.index] = combo.into();
            combo.set().is_disjoint(used).then(|| used | combo.set())
        })
    }

    /// Deals each seat from what the earlier ones left. Weighting the deal by the shares that were left undoes the
    /// favour that this shows to blockers.
    fn deal_in_turn(&self, hands: &mut [Hand; MAX_PLAYERS], rng: &mut Rng) -> Option<(CardSet, f64)> {
        self.weighted.iter().try_fold((self.known_cards, 1.0), |(used, weight), seat| {
            let (combo, share) = seat.draw_without(used, rng)?;
            hands[seat.index] = combo.into();
            Some((used | combo.set(), weight * share))
        })
    }
}
