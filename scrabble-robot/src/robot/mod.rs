//! The opponent: when it moves, and what it plays. All of it follows from a profile and the game's seed.

mod draws;
mod player;
mod profile;
mod schedule;
mod selection;
mod zone;

pub use draws::Draws;
pub use player::{Decision, Robot};
pub use profile::Profile;
pub use schedule::{Prompt, Schedule};
pub use selection::{Action, Candidate, Intent, Selection, Selector};
pub use zone::{UnknownZone, Zone};
