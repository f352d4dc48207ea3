//! Formats shared with other word-game programs.

mod cgp;

pub use cgp::{Cgp, CgpError};
