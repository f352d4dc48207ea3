use std::ops::Range;

use super::Scorer;
use crate::matrix::Row;
use crate::model::{Agent, ScoreError};

/// One agent's recent scores, for games in which working out an action's values is the costly part.
///
/// A score is kept for a number of the game's own ticks. All are dropped when the agent, its role, context or
/// encounter, or its weights change, so a reload takes effect at once.
///
/// ```
/// use utility_ai::{Agent, Matrix, ScoreCache, mmo};
///
/// let matrix = Matrix::mmo();
/// let tank = matrix.scorer(&Agent::new(1, mmo::TANK, mmo::GROUP))?;
/// let mut cache = ScoreCache::new(12, 5)?;
///
/// let at_tick_0 = cache.score(&tank, 3, 0, || [0.5; 6])?;
/// let at_tick_4 = cache.score(&tank, 3, 4, || -> mmo::Values { unreachable!("the score is still fresh") })?;
/// assert_eq!(at_tick_0, at_tick_4);
/// # Ok::<(), utility_ai::ScoreError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScoreCache {
    lifetime: u64,
    basis: Option<Basis>,
    entries: Vec<Option<Entry>>,
}

/// Everything besides the values that the kept scores depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Basis {
    agent: Agent,
    weights: Row,
    amplify: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    score: f32,
    fresh: Range<u64>,
}

impl ScoreCache {
    /// The most actions in a cache.
    pub const MAX_ACTIONS: usize = 1 << 16;

    /// A cache for actions numbered from 0 to `actions - 1`, which keeps each score for `lifetime` ticks. This is its
    /// only allocation.
    ///
    /// # Errors
    /// When `actions` is past [`MAX_ACTIONS`](Self::MAX_ACTIONS).
    pub fn new(actions: usize, lifetime: u64) -> Result<Self, ScoreError> {
        ScoreError::check_action_count(actions, Self::MAX_ACTIONS)?;
        Ok(Self { lifetime, basis: None, entries: vec![None; actions] })
    }

    /// The score of `action` at tick `now`. It calls `values` only if it has no fresh score.
    ///
    /// # Errors
    /// When `action` is past the end of the cache, or there is not one value for each category.
    pub fn score<V: AsRef<[f32]>>(
        &mut self,
        scorer: &Scorer<'_>,
        action: usize,
        now: u64,
        values: impl FnOnce() -> V,
    ) -> Result<f32, ScoreError> {
        ScoreError::check_index("action", action, self.entries.len())?;
        let basis = Basis { agent: scorer.agent, weights: scorer.weights, amplify: scorer.matrix.settings().amplify };
        if self.basis.replace(basis) != Some(basis) {
            self.clear();
        }
        if let Some(entry) = &self.entries[action]
            && entry.fresh.contains(&now)
        {
            return Ok(entry.score);
        }
        let score = scorer.score(values().as_ref())?;
        self.entries[action] = Some(Entry { score, fresh: now..now.saturating_add(self.lifetime) });
        Ok(score)
    }

    /// Drops one action's score, as when something that it depends on has happened.
    pub fn invalidate(&mut self, action: usize) {
        if let Some(entry) = self.entries.get_mut(action) {
            *entry = None;
        }
    }

    /// Drops every score.
    pub fn clear(&mut self) {
        self.entries.fill(None);
    }
}
