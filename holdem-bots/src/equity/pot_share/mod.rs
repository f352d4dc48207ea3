//! Equity: each player's share of the pot, by enumeration or by sampling.

mod boards;
mod exact;
mod query;
mod sample;
mod tally;
mod workers;

pub use query::{EquityQuery, EquityResult};
