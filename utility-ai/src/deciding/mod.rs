//! Decisions from a profile, for one agent or a crowd.

mod decide;
mod explain;
mod memory;
mod mind;
mod pick;
mod reach;
mod senses;
mod situation;
mod tile;

pub use explain::{Consideration, Explanation, Reading, Scored, Withheld};
pub use memory::{Decision, Ended, Ending, Memory};
pub use mind::Mind;
pub use senses::{Senses, senses_from_fn};
pub use situation::Situation;
