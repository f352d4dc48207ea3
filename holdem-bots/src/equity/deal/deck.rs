//! Partial Fisher-Yates dealing from a deck that is never put back in order.

use crate::cards::{Card, CardSet};
use crate::rng::Rng;

/// How many cards one random word deals. The ways to deal them are few beside 2^64, so a word is rarely refused.
const CARDS_PER_WORD: usize = 9;

/// A power of two above the size of a deck, so that a masked index needs no bounds check.
const ROOM: usize = 64;

/// A run of places that one word fills.
#[derive(Clone)]
struct Batch {
    places: std::ops::Range<usize>,
    ways: u64,
    /// Refusing the words whose product with `ways` falls below this makes every way exactly as likely.
    threshold: u64,
}

/// A deck that deals the same number of cards every time.
#[derive(Clone)]
pub(super) struct Deck {
    cards: [Card; ROOM],
    len: usize,
    count: usize,
    batches: Vec<Batch>,
}

impl Deck {
    pub(super) fn new(set: CardSet, count: usize) -> Self {
        let mut cards = [Card::ALL[0]; ROOM];
        cards.iter_mut().zip(set).for_each(|(place, card)| *place = card);
        let batch = |start: usize| {
            let places = start..count.min(start + CARDS_PER_WORD);
            let ways: u64 = places.clone().map(|place| (set.len() - place) as u64).product();
            Batch { places, ways, threshold: ways.wrapping_neg() % ways }
        };
        Self { cards, len: set.len(), count, batches: (0..count).step_by(CARDS_PER_WORD).map(batch).collect() }
    }

    #[inline]
    pub(super) fn deal(&mut self, rng: &mut Rng) -> &[Card] {
        for batch in &self.batches {
            let mut word = rng.next_u64();
            while word.wrapping_mul(batch.ways) < batch.threshold {
                word = rng.next_u64();
            }
            for place in batch.places.clone() {
                let product = u128::from(word) * (self.len - place) as u128;
                self.cards.swap(place % ROOM, (place + (product >> 64) as usize) % ROOM);
                word = product as u64;
            }
        }
        &self.cards[..self.count]
    }

    /// Deals from the cards that are not `held`.
    #[inline]
    pub(super) fn deal_without(&mut self, held: CardSet, rng: &mut Rng) -> &[Card] {
        let mut place = 0;
        while place < self.count {
            let pick = (place + rng.below((self.len - place) as u64) as usize) % ROOM;
            let is_free = !held.contains(self.cards[pick]);
            self.cards.swap(place % ROOM, pick);
            place += usize::from(is_free);
        }
        &self.cards[..self.count]
    }
}
