use std::fmt;

use super::{Node, Status};

/// A node's children, of which one at most is running.
pub(super) struct Children<W> {
    nodes: Vec<Box<dyn Node<W> + Send + Sync>>,
    pub(super) running: Option<usize>,
}

impl<W> Children<W> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), running: None }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn push(&mut self, node: impl Node<W> + Send + Sync + 'static) {
        self.nodes.push(Box::new(node));
    }

    /// Ticks children in `order` for as long as they give `passing`. A child that was running, and is not reached, is
    /// stopped afterwards: until its rival has had a tick, nobody knows that it is displaced.
    pub(super) fn tick(&mut self, order: impl Iterator<Item = usize>, passing: Status, world: &mut W) -> Status {
        let mut displaced = self.running.take();
        let mut status = passing;
        for child in order {
            displaced.take_if(|running| *running == child);
            status = self.nodes[child].tick(world);
            if status != passing {
                self.running = (status == Status::Running).then_some(child);
                break;
            }
        }
        if let Some(child) = displaced {
            self.nodes[child].stop(world);
        }
        status
    }

    pub(super) fn stop(&mut self, world: &mut W) {
        if let Some(child) = self.running.take() {
            self.nodes[child].stop(world);
        }
    }
}

impl<W> fmt::Debug for Children<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Children").field("count", &self.len()).field("running", &self.running).finish_non_exhaustive()
    }
}
