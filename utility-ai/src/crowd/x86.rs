//! The plain sum over a tile in AVX2 and in AVX-512. The portable twin is `kernel::plain_leaders`.
//!
//! In both, `max` gives its second operand when the first is NaN, which is how NaN counts as 0.
#![expect(unsafe_code, reason = "a measured hot path")]

use std::arch::x86_64::{
    __m256, __m256i, __m512, __m512i, _CMP_GT_OQ, _mm256_add_ps, _mm256_and_ps, _mm256_and_si256, _mm256_blendv_epi8,
    _mm256_castps_si256, _mm256_castsi256_ps, _mm256_cmp_ps, _mm256_cmpeq_epi32, _mm256_max_ps, _mm256_min_ps,
    _mm256_mul_ps, _mm256_set1_epi32, _mm256_set1_ps, _mm256_setr_epi32, _mm256_setzero_ps, _mm256_setzero_si256,
    _mm512_add_ps, _mm512_mask_cmp_ps_mask, _mm512_mask_mov_ps, _mm512_mask_set1_epi32, _mm512_max_ps, _mm512_min_ps,
    _mm512_mul_ps, _mm512_set1_ps, _mm512_setzero_ps, _mm512_setzero_si512,
};
use std::mem::transmute;

use super::kernel::{self, LANES, Lanes, Leaders, Run};
use crate::matrix::Matrix;
use crate::model::ScoreError;
use crate::scoring::Choice;

#[target_feature(enable = "avx2")]
pub(super) fn decide_avx2(matrix: &Matrix, run: Run<'_>, choices: &mut [Option<Choice>]) -> Result<(), ScoreError> {
    kernel::decide(matrix, run, choices, |tile, weights| leaders_avx2(tile, weights))
}

#[target_feature(enable = "avx512f")]
pub(super) fn decide_avx512(matrix: &Matrix, run: Run<'_>, choices: &mut [Option<Choice>]) -> Result<(), ScoreError> {
    kernel::decide(matrix, run, choices, |tile, weights| leaders_avx512(tile, weights))
}

#[inline]
#[target_feature(enable = "avx2")]
fn leaders_avx2(tile: Run<'_>, weights: &[Lanes]) -> Leaders {
    // SAFETY: both types are 16 `f32`s.
    let halves = |lanes: &Lanes| unsafe { transmute::<[f32; LANES], [__m256; 2]>(lanes.0) };
    let (zero, one) = (_mm256_setzero_ps(), _mm256_set1_ps(1.0));
    let lane_bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    let mut best_scores = [zero; 2];
    let mut best_actions = [_mm256_setzero_si256(); 2];
    for (action, (offered, values)) in tile.by_action().enumerate() {
        let mut sums = [zero; 2];
        for (weights, values) in weights.iter().zip(values) {
            for (half, sum) in sums.iter_mut().enumerate() {
                let values = _mm256_min_ps(_mm256_max_ps(halves(values)[half], zero), one);
                *sum = _mm256_add_ps(*sum, _mm256_mul_ps(halves(weights)[half], values));
            }
        }
        for (half, offered) in offered.to_le_bytes().into_iter().enumerate() {
            let offered = _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(offered.into()), lane_bits), lane_bits);
            let scores = _mm256_and_ps(sums[half], _mm256_castsi256_ps(offered));
            let better = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_GT_OQ>(scores, best_scores[half]));
            best_actions[half] = _mm256_blendv_epi8(best_actions[half], _mm256_set1_epi32(action as i32), better);
            best_scores[half] = _mm256_max_ps(scores, best_scores[half]);
        }
    }
    // SAFETY: each pair of types is 16 numbers of the same kind.
    unsafe {
        Leaders {
            scores: transmute::<[__m256; 2], [f32; LANES]>(best_scores),
            actions: transmute::<[__m256i; 2], [u32; LANES]>(best_actions),
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn leaders_avx512(tile: Run<'_>, weights: &[Lanes]) -> Leaders {
    // SAFETY: both types are 16 `f32`s.
    let vector = |lanes: &Lanes| unsafe { transmute::<[f32; LANES], __m512>(lanes.0) };
    let (zero, one) = (_mm512_setzero_ps(), _mm512_set1_ps(1.0));
    let mut best_scores = zero;
    let mut best_actions = _mm512_setzero_si512();
    for (action, (offered, values)) in tile.by_action().enumerate() {
        let mut scores = zero;
        for (weights, values) in weights.iter().zip(values) {
            let values = _mm512_min_ps(_mm512_max_ps(vector(values), zero), one);
            scores = _mm512_add_ps(scores, _mm512_mul_ps(vector(weights), values));
        }
        let better = _mm512_mask_cmp_ps_mask::<_CMP_GT_OQ>(offered, scores, best_scores);
        best_actions = _mm512_mask_set1_epi32(best_actions, better, action as i32);
        best_scores = _mm512_mask_mov_ps(best_scores, better, scores);
    }
    // SAFETY: each pair of types is 16 numbers of the same kind.
    unsafe {
        Leaders {
            scores: transmute::<__m512, [f32; LANES]>(best_scores),
            actions: transmute::<__m512i, [u32; LANES]>(best_actions),
        }
    }
}
