//! The hand evaluator.

mod hand;
mod layout;
mod tables;
mod value;

pub use hand::Hand;
pub use value::{HandCategory, HandValue};
