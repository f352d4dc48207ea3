//! Putting a bot in a recorded player's seat, one decision at a time.

mod agreement;
mod choice;
mod disagreements;
mod page;
mod reviewer;

pub use agreement::{Agreement, Tally};
pub(crate) use choice::describe;
pub use choice::{Choice, Review, choices};
pub use disagreements::Disagreements;
pub use page::review_page;
pub use reviewer::{ReviewHand, Reviewer, Verdict, Whose};
