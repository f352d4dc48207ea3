//! Decisions with their features and their results, for training.

mod features;
mod record;

pub use features::Features;
pub use record::{DecisionRecord, HandResult};
