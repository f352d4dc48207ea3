//! Strategies for the flop, turn and river. Each judges its hand in its own way, and the base turns that into chips.

mod base;
mod formula;
mod g48;
mod holding;
mod texture;

pub(super) use g48::G48;
