//! PEM2, the preflop equity matrix.

mod file;
mod matrix;

pub use file::Pem2Error;
pub use matrix::{PreflopMatrix, PreflopPotential};
