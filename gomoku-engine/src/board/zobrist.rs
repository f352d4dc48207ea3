//! The random numbers that a position's key is made of.

use super::square::{SQUARES, Square};
use crate::types::{Colour, Rules};

const PAIRS_FROM: u64 = 2 * SQUARES as u64;
const BOARDS_FROM: u64 = PAIRS_FROM + 512;

static STONES: [u64; 2 * SQUARES] = {
    let mut keys = [0; 2 * SQUARES];
    let mut at = 0;
    while at < keys.len() {
        keys[at] = scramble(at as u64);
        at += 1;
    }
    keys
};

/// The output function of `SplitMix64`.
pub(crate) const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub(super) fn stone(colour: Colour, square: Square) -> u64 {
    STONES[colour.index() * SQUARES + square.index()]
}

/// No stone stands in the wall, so its numbers are free to mark the side to move.
#[inline]
pub(super) fn turn(colour: Colour) -> u64 {
    stone(colour, Square::NONE)
}

#[inline]
pub(super) fn pairs(colour: Colour, count: u8) -> u64 {
    scramble(PAIRS_FROM + 2 * u64::from(count) + colour as u64)
}

/// Keeps apart the positions of different games that share one table.
pub(super) fn empty_board(rules: Rules, size: u8) -> u64 {
    scramble(BOARDS_FROM + ((rules as u64) << 8) + u64::from(size)) ^ pairs(Colour::Black, 0) ^ pairs(Colour::White, 0)
}
