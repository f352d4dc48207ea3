//! Putting a bot in a recorded player's seat, one decision at a time.

mod agreement;
mod choice;

pub use agreement::{Agreement, Tally};
pub use choice::{Choice, Review, choices};
