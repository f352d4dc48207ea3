//! Ranges: what a player may hold, and how likely each holding is.

mod parse;
mod weights;
mod write;

pub use parse::RangeError;
pub use weights::Range;
