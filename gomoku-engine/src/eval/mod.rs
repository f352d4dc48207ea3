//! What a position is worth without searching it.

mod classic;
mod weights;

pub use classic::Evaluation;
pub use weights::Weights;

use crate::board::{Board, RuleSet};

/// The search's only view of an evaluation, so that each kind of evaluation is compiled into its own search.
pub(crate) trait Evaluator: Clone + Send + Sync + 'static {
    /// The value of the position for the side to move.
    fn value<R: RuleSet>(&self, board: &Board<R>) -> i32;
}
