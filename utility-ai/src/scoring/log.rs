//! Decisions as `tracing` events.

use tracing::{Level, Value};

use super::{Choice, Scorer, Term};
use crate::matrix::Matrix;
use crate::model::Agent;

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
        decision(self.matrix, &self.agent, choice.map(|choice| choice.action));
        let count = self.matrix.settings().log_top_actions.into();
        for (place, Choice { action, score }) in self.ranked(actions, offered, count).enumerate() {
            candidate(&self.agent, place, action, score, self.terms(actions[action].as_ref()));
        }
    }
}

/// An action is its place in a list, or in a profile its name.
pub(crate) fn decision(matrix: &Matrix, agent: &Agent, action: Option<impl Value + Copy>) {
    tracing::info!(
        target: TARGET,
        agent = agent.id(),
        role = matrix.roles.name(agent.role().index()),
        context = matrix.contexts.name(agent.context().index()),
        by_score = matrix.settings().is_enabled_for(agent.id()),
        action,
        "decision"
    );
}

pub(crate) fn candidate<'m>(
    agent: &Agent,
    place: usize,
    action: impl Value,
    score: f32,
    terms: impl Iterator<Item = Term<'m>>,
) {
    let terms = terms.filter(Term::is_notable).map(|term| term.to_string()).collect::<Vec<_>>().join("; ");
    tracing::info!(target: TARGET, agent = agent.id(), rank = place + 1, action, score = %score, %terms, "candidate");
}
