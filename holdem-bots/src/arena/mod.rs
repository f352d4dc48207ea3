//! Bots against each other, on duplicate deals, with honest intervals.
//!
//! A run is a fixed list of blocks. A block depends on nothing but the settings, the bots and its own number, and
//! its results are whole numbers, so no split among threads or machines can change a sum.

mod all_in;
mod block;
mod chart;
mod error;
mod estimate;
mod layout;
mod results;
mod run;
mod session;
mod settings;
mod shard;
mod sit_and_go;
mod standings;
mod tally;
mod version;
mod workers;

pub(crate) use block::Contest;
pub use error::{ArenaError, MergeError};
pub use estimate::Estimate;
pub(crate) use layout::Layout;
pub use results::ArenaResults;
pub use run::{Arena, Entrant};
pub use session::ArenaHand;
pub use settings::{ArenaFormat, ArenaSettings, SitAndGo};
pub(crate) use shard::in_shard_order;
pub use shard::{ParseShardError, Shard};
pub use standings::{Finishes, Pairing, Standing};
pub use tally::FirstFault;
pub(crate) use tally::per_100;
pub(crate) use version::Version;
pub(crate) use workers::in_order;
