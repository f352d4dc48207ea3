#![doc = include_str!("../README.md")]

// Each module uses only those above it.
mod model;

mod matrix;
pub mod mmo;

mod scoring;

mod crowd;

mod config;

pub use config::{ConfigError, ConfigProblem, MAX_CONFIG_BYTES, SharedMatrix};
pub use crowd::{Crowd, Instructions};
pub use matrix::Matrix;
pub use model::{Agent, Category, Context, Encounter, MatrixError, Role, ScoreError, Settings};
pub use scoring::{Breakdown, Choice, SCORE_FLOOR, ScoreCache, Scorer, Term};
