//! The cards that a table deals from.

use super::hand::add_new;
use super::{MAX_SEATS, SetupError, TableError};
use crate::cards::{Board, Card, CardSet};
use crate::rng::Rng;

/// The most cards that one hand uses.
const MOST_DEALT: usize = 2 * MAX_SEATS + Board::FULL_LEN;

/// The top of a deck: as many cards as a full table needs for one hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    cards: [Card; MOST_DEALT],
    len: u8,
}

impl Deck {
    /// The host's own cards, in the order to deal them: two to each seat in turn, then the board.
    ///
    /// # Errors
    /// If a card is there twice.
    pub fn from_cards(cards: &[Card]) -> Result<Self, SetupError> {
        match add_new(CardSet::EMPTY, cards.iter().copied()) {
            Err(TableError::RepeatedCard(card)) => Err(SetupError::RepeatedCard(card)),
            _ => Ok(Self::top_of(cards)),
        }
    }

    /// The shuffle of `seed`, which is the same on every platform.
    pub fn from_seed(seed: u64) -> Self {
        Self::shuffled(&mut Rng::stream(seed, "deck", 0))
    }

    /// The next shuffle that `rng` gives.
    #[inline]
    pub fn shuffled(rng: &mut Rng) -> Self {
        let mut cards = Card::ALL;
        Self::top_of(rng.partial_shuffle(&mut cards, MOST_DEALT))
    }

    /// A shuffle for live play. Every card is picked by the system's entropy, so no deal tells of another.
    ///
    /// # Errors
    /// If the system gives no entropy.
    #[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
    pub fn from_entropy() -> Result<Self, SetupError> {
        let mut draws = [[0; size_of::<u64>()]; MOST_DEALT];
        getrandom::fill(draws.as_flattened_mut()).map_err(|error| SetupError::NoEntropy(error.to_string()))?;
        let mut cards = Card::ALL;
        for (place, draw) in draws.into_iter().enumerate() {
            // The remainder's bias is under 2^-58.
            let pick = u64::from_le_bytes(draw) % (Card::COUNT - place) as u64;
            cards.swap(place, place + pick as usize);
        }
        Ok(Self::top_of(&cards))
    }

    /// The cards, top first.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }

    fn top_of(deck: &[Card]) -> Self {
        let len = deck.len().min(MOST_DEALT);
        let mut cards = [Card::ALL[0]; MOST_DEALT];
        cards[..len].copy_from_slice(&deck[..len]);
        Self { cards, len: len as u8 }
    }
}
