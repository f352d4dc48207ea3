//! The shared weights: categories by roles by contexts, with encounters over them.

mod encounters;
mod renumber;
mod tables;

pub(crate) use encounters::PHASES_KEY;
pub use tables::Matrix;

use crate::model::MatrixError;

/// One number for each category. Entries past the matrix's last category are never read.
pub(crate) type Row = [f32; Matrix::MAX_CATEGORIES];

/// Multipliers that change nothing.
pub(crate) const NEUTRAL: Row = [1.0; Matrix::MAX_CATEGORIES];

/// The limits keep every product, and so every score, finite and at least 0.
pub(crate) fn checked_weight(kind: &'static str, value: f32, limit: f32) -> Result<f32, MatrixError> {
    // `abs` turns -0 into 0.
    if (0.0..=limit).contains(&value) { Ok(value.abs()) } else { Err(MatrixError::BadWeight { kind, value, limit }) }
}
