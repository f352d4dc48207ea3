//! Decisions as `tracing` events.

use std::fmt;

use tracing::Level;

use super::{Choice, Scorer};
use crate::matrix::Matrix;

const TARGET: &str = "utility_ai::scoring";

/// Whether the settings ask for a log and a subscriber is listening.
#[inline]
pub(crate) fn is_wanted(matrix: &Matrix) -> bool {
    matrix.settings().log_scoring && tracing::enabled!(target: TARGET, Level::INFO)
}

impl Scorer<'_> {
    /// One event for the decision, then one for each leading action.
    #[cold]
    pub(crate) fn log_decision<A: AsRef<[f32]>>(
        &self,
        actions: &[A],
        offered: &dyn Fn(usize) -> bool,
        choice: Option<Choice>,
    ) {
        let agent = self.agent.id();
        tracing::info!(
            target: TARGET,
            agent,
            role = self.matrix.roles.name(self.agent.role().index()),
            context = self.matrix.contexts.name(self.agent.context().index()),
            by_score = self.is_enabled(),
            action = choice.map(|choice| choice.action),
            "decision"
        );
        let count = self.matrix.settings().log_top_actions.into();
        for (place, Choice { action, score }) in self.ranked(actions, offered, count).enumerate() {
            let terms = fmt::from_fn(|f| self.write_terms(f, actions[action].as_ref()));
            tracing::info!(target: TARGET, agent, rank = place + 1, action, score = %score, %terms, "candidate");
        }
    }

    fn write_terms(&self, f: &mut fmt::Formatter<'_>, values: &[f32]) -> fmt::Result {
        for (place, term) in self.terms(values).filter(super::Term::is_notable).enumerate() {
            write!(f, "{}{term}", if place == 0 { "" } else { "; " })?;
        }
        Ok(())
    }
}
