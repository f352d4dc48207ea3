//! Formats shared with other word-game programs.

mod cgp;
mod gcg;

pub use cgp::{Cgp, CgpError};
pub use gcg::{Discrepancy, Gcg, GcgAction, GcgError, GcgEvent, Replayed};
