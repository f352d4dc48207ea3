//! The opponent: when it moves, and what it plays. All of it follows from a profile and the game's seed.

mod aim;
mod draws;
mod endgame;
mod leaves;
mod player;
mod profile;
mod schedule;
mod selection;
mod steering;
mod vocabulary;
mod zone;

pub use aim::Intent;
pub use draws::Draws;
pub use player::{Decision, Robot};
pub use profile::Profile;
pub use schedule::{Prompt, Schedule};
pub use selection::{Action, Candidate, Selection, Selector};
pub use vocabulary::Vocabulary;
pub use zone::{UnknownZone, Zone};
