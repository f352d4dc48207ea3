//! The nouns: ids, names, agents, switches and errors.

mod agent;
mod error;
mod ids;
mod keys;
pub(crate) mod names;
pub(crate) mod random;
mod settings;
mod version;

pub use agent::Agent;
pub use error::{MatrixError, ScoreError};
pub use ids::{Category, Context, Encounter, Role};
pub use keys::{Action, Group, Input};
pub use settings::Settings;
pub(crate) use version::{FORMAT_VERSION, Version};
