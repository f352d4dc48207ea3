//! One agent's best action by the plain sum, four actions at a time. Every x86-64 processor has SSE2, so this inlines
//! into the caller with no dispatch. Its portable twin is `Scorer::best_portable`.

use std::arch::x86_64::{
    __m128, __m128i, _mm_add_epi32, _mm_add_ps, _mm_and_ps, _mm_and_si128, _mm_andnot_si128, _mm_castps_si128,
    _mm_castsi128_ps, _mm_cmpgt_ps, _mm_cvtsi128_si64, _mm_max_ps, _mm_min_ps, _mm_movehl_ps, _mm_movelh_ps,
    _mm_mul_ps, _mm_or_si128, _mm_set1_epi32, _mm_set1_ps, _mm_setr_epi32, _mm_setr_ps, _mm_setzero_ps,
    _mm_setzero_si128, _mm_unpackhi_epi32, _mm_unpackhi_epi64, _mm_unpackhi_ps, _mm_unpacklo_epi32, _mm_unpacklo_ps,
};
use std::array;

use super::{Choice, SCORE_FLOOR, ranking};
use crate::matrix::Row;

const LANES: usize = 4;

#[inline]
#[expect(unsafe_code, reason = "a measured hot path")]
pub(super) fn best<A: AsRef<[f32]>>(weights: &Row, actions: &[A], offered: impl Fn(usize) -> bool) -> Option<Choice> {
    // SAFETY: this module is compiled only for targets that have SSE2.
    unsafe { best_in_lanes(weights, actions, offered) }
}

#[inline]
#[target_feature(enable = "sse2")]
fn best_in_lanes<A: AsRef<[f32]>>(weights: &Row, actions: &[A], offered: impl Fn(usize) -> bool) -> Option<Choice> {
    let mut best_scores = _mm_setzero_ps();
    let mut best_tags = _mm_setzero_si128();
    // A tag is a place with its bits flipped, so that the earlier of two actions has the larger tag.
    let mut tags = _mm_setr_epi32(!0, !1, !2, !3);
    let mut consider = |scores: __m128, [a, b, c, d]: [bool; LANES]| {
        let on_offer = _mm_setr_epi32(-i32::from(a), -i32::from(b), -i32::from(c), -i32::from(d));
        let scores = _mm_and_ps(scores, _mm_castsi128_ps(on_offer));
        let better = _mm_castps_si128(_mm_cmpgt_ps(scores, best_scores));
        best_tags = _mm_or_si128(_mm_and_si128(better, tags), _mm_andnot_si128(better, best_tags));
        best_scores = _mm_max_ps(scores, best_scores);
        tags = _mm_add_epi32(tags, _mm_set1_epi32(-(LANES as i32)));
    };

    let (groups, rest) = actions.as_chunks::<LANES>();
    for (index, group) in groups.iter().enumerate() {
        consider(totals(weights, group.each_ref()), array::from_fn(|lane| offered(index * LANES + lane)));
    }
    if let Some(filler) = rest.first() {
        let first = groups.len() * LANES;
        let group = array::from_fn(|lane| rest.get(lane).unwrap_or(filler));
        consider(totals(weights, group), array::from_fn(|lane| lane < rest.len() && offered(first + lane)));
    }
    Some(winner(best_scores, best_tags)).filter(|best| best.score > SCORE_FLOOR)
}

/// The scores of four actions. It takes them by their own type, so that for arrays the loops unroll.
#[inline]
#[target_feature(enable = "sse2")]
fn totals<A: AsRef<[f32]>>(weights: &Row, [a, b, c, d]: [&A; LANES]) -> __m128 {
    let categories = a.as_ref().len();
    let mut sums = _mm_setzero_ps();
    for block in 0..categories.div_ceil(LANES) {
        let from = block * LANES;
        let columns = transpose([load(a, from), load(b, from), load(c, from), load(d, from)]);
        for (category, values) in (from..categories).zip(columns) {
            // `max` gives its second operand when the first is NaN.
            let values = _mm_min_ps(_mm_max_ps(values, _mm_setzero_ps()), _mm_set1_ps(1.0));
            sums = _mm_add_ps(sums, _mm_mul_ps(_mm_set1_ps(weights[category]), values));
        }
    }
    sums
}

/// Four of an action's values, with zeros past the end.
#[inline]
#[target_feature(enable = "sse2")]
fn load(action: &impl AsRef<[f32]>, from: usize) -> __m128 {
    match action.as_ref()[from..] {
        [a, b, c, d, ..] => _mm_setr_ps(a, b, c, d),
        [a, b, c] => _mm_setr_ps(a, b, c, 0.0),
        [a, b] => _mm_setr_ps(a, b, 0.0, 0.0),
        [a] => _mm_setr_ps(a, 0.0, 0.0, 0.0),
        [] => _mm_setzero_ps(),
    }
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

/// The best lane. A score's bits above its tag are a ranking key, so this needs no branch.
#[inline]
#[target_feature(enable = "sse2")]
fn winner(scores: __m128, tags: __m128i) -> Choice {
    let scores = _mm_castps_si128(scores);
    let larger = |pair: __m128i| _mm_cvtsi128_si64(pair).max(_mm_cvtsi128_si64(_mm_unpackhi_epi64(pair, pair)));
    let key = larger(_mm_unpacklo_epi32(tags, scores)).max(larger(_mm_unpackhi_epi32(tags, scores)));
    ranking::unpack(key as u64, true)
}
