//! Chance without state.

use crate::fnv::fnv1a;

const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

/// The random numbers of one game. Each is a hash of the seed, a label and some numbers, so none depends on which were
/// drawn before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draws {
    seed: i64,
}

impl Draws {
    /// The draws of the game with this seed.
    pub const fn new(seed: i64) -> Self {
        Self { seed }
    }

    /// 64-bit FNV-1a over the seed, the label and the numbers, each integer as 8 little-endian bytes.
    pub fn mix(self, label: &str, numbers: &[i64]) -> u64 {
        let numbers = numbers.iter().flat_map(|number| number.to_le_bytes());
        fnv1a(self.seed.to_le_bytes().into_iter().chain(label.bytes()).chain(numbers))
    }

    /// [`mix`](Self::mix) divided by 2<sup>64</sup>: a number from 0 to 1.
    pub fn unit(self, label: &str, numbers: &[i64]) -> f64 {
        self.mix(label, numbers) as f64 / TWO_TO_THE_64
    }
}
