//! The nodes that take their children in the order given.

use super::children::Children;
use super::{Node, Status};

/// Runs its children one after another. It fails as soon as one fails, and succeeds when all have.
#[derive(Debug)]
#[must_use]
pub struct Sequence<W> {
    children: Children<W>,
    reactive: bool,
}

impl<W> Sequence<W> {
    /// A sequence that goes on from its running child.
    pub fn new() -> Self {
        Self { children: Children::new(), reactive: false }
    }

    /// A sequence that begins with its first child on every tick, so that conditions in front guard a running task.
    pub fn reactive() -> Self {
        Self { reactive: true, ..Self::new() }
    }

    /// Adds a child at the end.
    pub fn child(mut self, node: impl Node<W> + Send + Sync + 'static) -> Self {
        self.children.push(node);
        self
    }
}

impl<W> Default for Sequence<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Node<W> for Sequence<W> {
    fn tick(&mut self, world: &mut W) -> Status {
        let first = self.children.running.filter(|_| !self.reactive).unwrap_or(0);
        self.children.tick(first..self.children.len(), Status::Success, world)
    }

    fn stop(&mut self, world: &mut W) {
        self.children.stop(world);
    }
}

/// Tries its children from the first on every tick, until one succeeds or runs. An earlier child displaces a later.
#[derive(Debug)]
#[must_use]
pub struct Selector<W>(Children<W>);

impl<W> Selector<W> {
    /// A selector with no children, which fails.
    pub fn new() -> Self {
        Self(Children::new())
    }

    /// Adds a child at the end.
    pub fn child(mut self, node: impl Node<W> + Send + Sync + 'static) -> Self {
        self.0.push(node);
        self
    }
}

impl<W> Default for Selector<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W> Node<W> for Selector<W> {
    fn tick(&mut self, world: &mut W) -> Status {
        self.0.tick(0..self.0.len(), Status::Failure, world)
    }

    fn stop(&mut self, world: &mut W) {
        self.0.stop(world);
    }
}
