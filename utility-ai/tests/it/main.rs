//! The crate through its public API.
#![expect(clippy::float_cmp, reason = "scores are promised to the bit")]

mod allocation;
mod cache;
#[cfg(feature = "cli")]
mod cli;
mod crowd;
mod detection;
mod formulas;
mod logging;
mod naive;
mod playerbots;
mod reference;
mod reload;
mod rollout;
mod support;
mod toml_config;
