//! Measuring a profile against simulated people.

mod opponent;
mod tally;
mod trial;

pub use opponent::Opponent;
pub use tally::Tally;
pub use trial::Trial;
