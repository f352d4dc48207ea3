use super::Memory;
use crate::matrix::{Matrix, NEUTRAL, Row, checked_weight};
use crate::model::{Agent, Category, MatrixError, ScoreError};
use crate::profile::Profile;

/// All that is one agent's own. The [`Profile`] is shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Mind {
    /// Its id, role, context and encounter.
    pub agent: Agent,
    /// What it is doing, and its cooldowns.
    pub memory: Memory,
    /// With the agent's id and the tick, this decides a weighted draw.
    pub seed: u64,
    personality: Option<Box<Row>>,
}

impl Profile {
    /// A new agent in this profile's role and default context. The `id` is the game's own.
    pub fn mind(&self, id: u64) -> Mind {
        Mind::new(Agent::new(id, self.role, self.context))
    }
}

impl Mind {
    /// A mind with an empty memory, a seed of 0 and no personality.
    pub fn new(agent: Agent) -> Self {
        Self { agent, memory: Memory::new(), seed: 0, personality: None }
    }

    /// What this agent alone multiplies a category's weight by.
    pub fn personality(&self, category: Category) -> f32 {
        self.personality.as_ref().map_or(1.0, |row| row[category.index()])
    }

    /// Makes this agent care more, or less, about a category than others of its profile.
    ///
    /// # Errors
    /// When the multiplier is not from 0 to [`Matrix::MAX_MULTIPLIER`].
    pub fn set_personality(&mut self, category: Category, multiplier: f32) -> Result<(), MatrixError> {
        let multiplier = checked_weight("multiplier", multiplier, Matrix::MAX_MULTIPLIER)?;
        self.personality.get_or_insert_with(|| Box::new(NEUTRAL))[category.index()] = multiplier;
        Ok(())
    }

    #[inline]
    pub(super) fn weights(&self, matrix: &Matrix) -> Result<Row, ScoreError> {
        let mut weights = matrix.weights_of(&self.agent)?;
        if let Some(personality) = &self.personality {
            for (weight, multiplier) in weights.iter_mut().zip(personality.iter()) {
                *weight *= multiplier;
            }
        }
        Ok(weights)
    }
}
