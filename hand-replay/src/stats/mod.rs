//! Players' results and statistics over many hands.

mod all_in;
mod facts;
mod filter;
mod graph;
mod row;
mod table;
mod total;

pub use all_in::AllInOdds;
pub use facts::HandFacts;
pub use filter::{Day, Filter, ParseDayError};
pub use graph::Graph;
pub use row::StatsRow;
pub use table::Statistics;
