//! The nouns of the game, and how they are written.

mod colour;
mod format;
mod opening;
mod point;
mod rules;

pub use colour::{Captures, Colour};
pub use format::FormatError;
pub(crate) use format::{VERSION, check_range, check_version, quoted, read_toml};
pub use opening::{Opening, ParseOpeningError, Seat};
pub use point::{Notation, ParsePointError, Point};
pub use rules::{MAX_SIZE, MIN_SIZE, ParseRulesError, Rules};
