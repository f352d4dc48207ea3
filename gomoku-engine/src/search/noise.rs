//! Seeded error in the evaluation, which varies the play and weakens the low levels.

use super::score::Score;
use crate::board::scramble;

/// The default adds nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noise {
    /// Also keeps this search's table entries apart from those made with other noise.
    pub(super) salt: u64,
    amplitude: u16,
}

impl Noise {
    pub(crate) fn new(seed: u64, amplitude: u16) -> Self {
        Self { salt: scramble(scramble(seed) ^ u64::from(amplitude)), amplitude }
    }

    /// An error within the amplitude, which is the same whenever this key comes up.
    #[inline]
    pub(super) fn at(self, key: u64) -> Score {
        let fraction = ((key ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as i16;
        (Score::from(fraction) * Score::from(self.amplitude)) >> 15
    }
}
