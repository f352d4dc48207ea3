//! Decisions for many agents in one call.

mod instructions;
mod kernel;
mod store;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use instructions::Instructions;
pub use store::Crowd;
