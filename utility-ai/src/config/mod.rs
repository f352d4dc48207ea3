//! Matrices and profiles to and from files, and reloading them while agents run.

pub(crate) mod document;
mod error;
pub(crate) mod load;
mod playerbots;
mod profile;
mod shared;
mod toml_read;
mod toml_write;

pub use error::{ConfigError, ConfigProblem};
pub use load::MAX_CONFIG_BYTES;
pub use profile::SharedProfile;
pub use shared::SharedMatrix;
