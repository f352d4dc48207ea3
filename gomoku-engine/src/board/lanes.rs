//! Comparing a row of lines before and after a move, eight at a time where the processor can.

use super::pattern::Line;

/// Two bits for each line compared, both set or both clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Differences {
    pub(super) changed: u64,
    /// The lines that were lively, or are now.
    pub(super) lively: u64,
}

#[inline]
pub(super) fn compare(before: &[Line], after: &[Line]) -> Differences {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let (Some((before, before_rest)), Some((after, after_rest))) =
        (before.split_first_chunk(), after.split_first_chunk())
    {
        #[expect(unsafe_code, reason = "this comparison is made four times for every stone")]
        // SAFETY: this is compiled only for targets that always have SSE2.
        let first = unsafe { compare_eight(before, after) };
        let rest = compare_portably(before_rest, after_rest);
        return Differences { changed: first.changed | rest.changed << 16, lively: first.lively | rest.lively << 16 };
    }
    compare_portably(before, after)
}

#[inline]
fn compare_portably(before: &[Line], after: &[Line]) -> Differences {
    let mut differences = Differences::default();
    for (at, (before, after)) in before.iter().zip(after).enumerate() {
        differences.changed |= (3 * u64::from(before != after)) << (2 * at);
        differences.lively |= (3 * u64::from((before.0 | after.0) & Line::LIVELY != 0)) << (2 * at);
    }
    differences
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "sse2")]
#[inline]
fn compare_eight(before: &[Line; 8], after: &[Line; 8]) -> Differences {
    use std::arch::x86_64::{
        _mm_and_si128, _mm_cmpeq_epi16, _mm_movemask_epi8, _mm_or_si128, _mm_set1_epi16, _mm_setr_epi16,
        _mm_setzero_si128,
    };

    let load = |lines: &[Line; 8]| {
        let lane = |at: usize| lines[at].0 as i16;
        _mm_setr_epi16(lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7))
    };
    let unequal = |left, right| u64::from(!_mm_movemask_epi8(_mm_cmpeq_epi16(left, right)) as u16);
    let (before, after) = (load(before), load(after));
    let lively_bits = _mm_and_si128(_mm_or_si128(before, after), _mm_set1_epi16(Line::LIVELY as i16));
    Differences { changed: unequal(before, after), lively: unequal(lively_bits, _mm_setzero_si128()) }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_vector_comparison_agrees_with_the_portable_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for len in [8, 10].repeat(2_000) {
            // At most one bit a line, so that equal lines and quiet lines are both common.
            let mut lines = || (0..len).map(|_| Line((1u32 << (rng.next_u32() % 32)) as u16)).collect::<Vec<_>>();
            let (before, after) = (lines(), lines());
            assert_eq!(compare(&before, &after), compare_portably(&before, &after));
        }
    }
}
