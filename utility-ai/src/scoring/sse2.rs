//! One agent's best action by the plain sum, four actions at a time. Every x86-64 processor has SSE2, so this inlines
//! into the caller with no dispatch. Its portable twin is `Scorer::best_among`.

use std::arch::x86_64::{
    __m128, __m128i, _mm_add_epi32, _mm_add_ps, _mm_and_si128, _mm_andnot_si128, _mm_castps_si128, _mm_cmpgt_ps,
    _mm_cvtsi128_si64, _mm_max_ps, _mm_min_ps, _mm_movehl_ps, _mm_movelh_ps, _mm_mul_ps, _mm_or_si128, _mm_set1_epi32,
    _mm_set1_ps, _mm_setr_epi32, _mm_setr_ps, _mm_setzero_ps, _mm_setzero_si128, _mm_unpackhi_epi32,
    _mm_unpackhi_epi64, _mm_unpackhi_ps, _mm_unpacklo_epi32, _mm_unpacklo_ps,
};

use super::{Choice, SCORE_FLOOR};
use crate::matrix::Row;

const LANES: usize = 4;

/// Whether every action's place fits in a lane.
#[inline]
pub(super) fn can_number<A>(actions: &[A]) -> bool {
    i32::try_from(actions.len()).is_ok()
}

#[inline]
#[expect(unsafe_code, reason = "a measured hot path")]
pub(super) fn best<A: AsRef<[f32]>>(weights: &Row, actions: &[A]) -> Option<Choice> {
    // SAFETY: this module is compiled only for targets that have SSE2.
    unsafe { best_in_lanes(weights, actions) }
}

#[inline]
#[target_feature(enable = "sse2")]
fn best_in_lanes<A: AsRef<[f32]>>(weights: &Row, actions: &[A]) -> Option<Choice> {
    let last = actions.len().checked_sub(1)?;
    let mut best_scores = _mm_setzero_ps();
    let mut best_tags = _mm_setzero_si128();
    // A tag is a place with its bits flipped, so that the earlier of two actions has the larger tag.
    let mut tags = _mm_setr_epi32(!0, !1, !2, !3);
    for group in 0..=last / LANES {
        // Spare lanes repeat the last action, which wins the tie by being earlier.
        let values = |lane: usize| actions[(group * LANES + lane).min(last)].as_ref();
        let scores = totals(weights, [values(0), values(1), values(2), values(3)]);
        let better = _mm_castps_si128(_mm_cmpgt_ps(scores, best_scores));
        best_tags = _mm_or_si128(_mm_and_si128(better, tags), _mm_andnot_si128(better, best_tags));
        best_scores = _mm_max_ps(scores, best_scores);
        tags = _mm_add_epi32(tags, _mm_set1_epi32(-(LANES as i32)));
    }
    Some(winner(best_scores, best_tags)).filter(|best| best.score > SCORE_FLOOR)
}

/// The scores of four actions.
#[inline]
#[target_feature(enable = "sse2")]
fn totals(weights: &Row, [a, b, c, d]: [&[f32]; LANES]) -> __m128 {
    let mut sums = _mm_setzero_ps();
    for (block, weights) in weights[..a.len()].chunks(LANES).enumerate() {
        let from = block * LANES;
        let columns = transpose([load(a, from), load(b, from), load(c, from), load(d, from)]);
        for (&weight, &values) in weights.iter().zip(&columns) {
            // `max` gives its second operand when the first is NaN.
            let values = _mm_min_ps(_mm_max_ps(values, _mm_setzero_ps()), _mm_set1_ps(1.0));
            sums = _mm_add_ps(sums, _mm_mul_ps(_mm_set1_ps(weight), values));
        }
    }
    sums
}

/// Four values, with zeros past the end.
#[inline]
#[target_feature(enable = "sse2")]
fn load(values: &[f32], from: usize) -> __m128 {
    let at = |offset: usize| values.get(from + offset).copied().unwrap_or(0.0);
    _mm_setr_ps(at(0), at(1), at(2), at(3))
}

#[inline]
#[target_feature(enable = "sse2")]
fn transpose([a, b, c, d]: [__m128; LANES]) -> [__m128; LANES] {
    let (front_ab, front_cd) = (_mm_unpacklo_ps(a, b), _mm_unpacklo_ps(c, d));
    let (back_ab, back_cd) = (_mm_unpackhi_ps(a, b), _mm_unpackhi_ps(c, d));
    [
        _mm_movelh_ps(front_ab, front_cd),
        _mm_movehl_ps(front_cd, front_ab),
        _mm_movelh_ps(back_ab, back_cd),
        _mm_movehl_ps(back_cd, back_ab),
    ]
}

/// The best lane. Scores are never negative, so a score's bits above its tag order as one integer, with no branch.
#[inline]
#[target_feature(enable = "sse2")]
fn winner(scores: __m128, tags: __m128i) -> Choice {
    let scores = _mm_castps_si128(scores);
    let larger = |pair: __m128i| _mm_cvtsi128_si64(pair).max(_mm_cvtsi128_si64(_mm_unpackhi_epi64(pair, pair)));
    let key = larger(_mm_unpacklo_epi32(tags, scores)).max(larger(_mm_unpackhi_epi32(tags, scores)));
    Choice { action: !(key as u32) as usize, score: f32::from_bits((key >> u32::BITS) as u32) }
}
