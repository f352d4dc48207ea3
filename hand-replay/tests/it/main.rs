//! The crate through its public API.

mod checking;
#[cfg(feature = "cli")]
mod cli;
mod damage;
mod fields;
mod files;
mod reference;
mod reviewing;
mod round_trip;
mod showing;
mod support;
