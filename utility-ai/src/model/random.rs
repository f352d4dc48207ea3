//! Random numbers that depend on a key alone, and not on the order in which they are drawn.

/// The first output of `SplitMix64` seeded with `seed`.
#[inline]
pub(crate) const fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

#[inline]
pub(crate) fn bits<const N: usize>(key: [u64; N]) -> u64 {
    key.into_iter().fold(0, |bits, part| mix(bits ^ part))
}

/// From 0 up to, but not including, 1.
#[inline]
pub(crate) fn unit<const N: usize>(key: [u64; N]) -> f32 {
    (bits(key) >> (u64::BITS - f32::MANTISSA_DIGITS)) as f32 / (1_u32 << f32::MANTISSA_DIGITS) as f32
}

/// From 0 up to, but not including, `limit`.
#[inline]
pub(crate) fn below<const N: usize>(limit: usize, key: [u64; N]) -> usize {
    ((u128::from(bits(key)) * limit as u128) >> u64::BITS) as usize
}
