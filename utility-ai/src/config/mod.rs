//! Matrices to and from files, and reloading them while agents run.

mod document;
mod error;
mod load;
mod playerbots;
mod shared;
mod toml_read;
mod toml_write;

pub use error::{ConfigError, ConfigProblem};
pub use load::MAX_CONFIG_BYTES;
pub use shared::SharedMatrix;

/// The version of the TOML format that this crate reads and writes.
const FORMAT_VERSION: u16 = 1;
