//! A hand's strength now, and how it may change by the river.

mod duel;
mod multiway;
mod nuts;
mod query;
mod result;
mod runouts;
mod score;

pub(super) use duel::Duel;
pub use query::PotentialQuery;
pub use result::PotentialResult;
pub(super) use runouts::Runouts;
