//! Decisions for many agents in one call.

mod instructions;
mod kernel;
mod store;

pub use instructions::Instructions;
pub use store::Crowd;
