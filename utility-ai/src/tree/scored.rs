use std::fmt;

use super::children::Children;
use super::{Node, Status};

type Ask<W, T> = Box<dyn Fn(&W) -> T + Send + Sync>;

/// Scores its children on every tick and tries them from the highest down, the earliest among equals, until one
/// succeeds or runs. It skips those at or below 0, and NaN. A tick does not allocate.
#[must_use]
pub struct ScoredSelector<W> {
    children: Children<W>,
    scorers: Vec<Ask<W, f32>>,
    /// Each child with its score on this tick.
    order: Vec<(usize, f32)>,
    inertia: f32,
    is_enabled: Option<Ask<W, bool>>,
}

impl<W> ScoredSelector<W> {
    /// A selector with no children, which fails.
    pub fn new() -> Self {
        Self { children: Children::new(), scorers: Vec::new(), order: Vec::new(), inertia: 0.0, is_enabled: None }
    }

    /// Adds a child with the closure that scores it, which may well call a [`Scorer`](crate::Scorer).
    pub fn child(
        mut self,
        score: impl Fn(&W) -> f32 + Send + Sync + 'static,
        node: impl Node<W> + Send + Sync + 'static,
    ) -> Self {
        self.children.push(node);
        self.scorers.push(Box::new(score));
        self.order.reserve(self.scorers.len());
        self
    }

    /// Raises the running child's score by this share, so that a rival must be clearly better. Below 0 counts as 0.
    pub fn inertia(self, share: f32) -> Self {
        Self { inertia: share.max(0.0), ..self }
    }

    /// Goes by score only while `is_enabled` holds, and otherwise keeps plain order as a [`Selector`](super::Selector)
    /// does. To follow a config's `enable` and rollout, ask [`Settings::is_enabled_for`](crate::Settings::is_enabled_for).
    pub fn enabled_when(self, is_enabled: impl Fn(&W) -> bool + Send + Sync + 'static) -> Self {
        Self { is_enabled: Some(Box::new(is_enabled)), ..self }
    }
}

impl<W> Default for ScoredSelector<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Node<W> for ScoredSelector<W> {
    fn tick(&mut self, world: &mut W) -> Status {
        if self.is_enabled.as_ref().is_some_and(|is_enabled| !is_enabled(world)) {
            return self.children.tick(0..self.children.len(), Status::Failure, world);
        }
        let bonus = |child| if self.children.running == Some(child) { 1.0 + self.inertia } else { 1.0 };
        let scored = self.scorers.iter().enumerate().map(|(child, score)| (child, score(world) * bonus(child)));
        self.order.clear();
        self.order.extend(scored.filter(|&(_, score)| score > 0.0));
        self.order.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
        self.children.tick(self.order.iter().map(|&(child, _)| child), Status::Failure, world)
    }

    fn stop(&mut self, world: &mut W) {
        self.children.stop(world);
    }
}

impl<W> fmt::Debug for ScoredSelector<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut debug = f.debug_struct("ScoredSelector");
        debug.field("children", &self.children).field("order", &self.order).finish_non_exhaustive()
    }
}
