//! The nouns: ids, names, agents, switches and errors.

mod agent;
mod error;
mod ids;
pub(crate) mod names;
mod settings;

pub use agent::Agent;
pub use error::{MatrixError, ScoreError};
pub use ids::{Category, Context, Encounter, Role};
pub use settings::Settings;
