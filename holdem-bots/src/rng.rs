//! The seeded generator behind every deal, sample and mixed strategy.

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A seeded generator (xoshiro256++) whose draws and shuffles are the same on every platform and in every release.
///
/// It is not cryptographic: a host that plays for stakes shuffles its own deck.
///
/// ```
/// use holdem_bots::{Card, Rng};
/// let mut deck = Card::ALL;
/// Rng::stream(7, "deck", 0).shuffle(&mut deck);
/// assert_ne!(deck, Card::ALL);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator of a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of a seed's independent streams, named by its purpose and a number, such as a seat, a hand or a block.
    pub fn stream(seed: u64, label: &str, index: u64) -> Self {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        let labelled = label.bytes().fold(scramble(seed), |state, byte| scramble(state ^ u64::from(byte)));
        Self::new(scramble(scramble(labelled) ^ index))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, each exactly as likely; 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        // Lemire's method: the high word of a product, redrawn on the few low words that would bias it.
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.next_u64() >> (64 - BITS)) as f64 / (1_u64 << BITS) as f64
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.partial_shuffle(items, items.len());
    }

    /// Moves a random `count` of the items (all, if there are fewer) to the front in a random order, and returns them.
    /// They are the ones that a full [`shuffle`](Self::shuffle) would have put there.
    #[inline]
    pub fn partial_shuffle<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        let count = count.min(items.len());
        for place in 0..count {
            let pick = place + self.below((items.len() - place) as u64) as usize;
            items.swap(place, pick);
        }
        &mut items[..count]
    }
}
