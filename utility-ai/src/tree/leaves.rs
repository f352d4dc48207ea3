//! The nodes that touch the world.

use std::fmt;

use super::{Node, Status};
use crate::deciding::Ending;

type Test<W> = Box<dyn Fn(&W) -> bool + Send + Sync>;
type Work<W> = Box<dyn FnMut(&mut W) -> Status + Send + Sync>;
type Start<W> = Box<dyn FnMut(&mut W) + Send + Sync>;
type End<W> = Box<dyn FnMut(&mut W, Ending) + Send + Sync>;

/// Succeeds when its test holds, and fails when it does not.
pub struct Condition<W>(Test<W>);

impl<W> Condition<W> {
    /// A node for `test`.
    pub fn new(test: impl Fn(&W) -> bool + Send + Sync + 'static) -> Self {
        Self(Box::new(test))
    }
}

impl<W> Node<W> for Condition<W> {
    fn tick(&mut self, world: &mut W) -> Status {
        if self.0(world) { Status::Success } else { Status::Failure }
    }
}

impl<W> fmt::Debug for Condition<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Condition").finish_non_exhaustive()
    }
}

/// An action node: work that may take many ticks.
#[must_use]
pub struct Task<W> {
    work: Work<W>,
    on_start: Option<Start<W>>,
    on_end: Option<End<W>>,
    started: bool,
}

impl<W> Task<W> {
    /// A node that calls `work` on each tick.
    pub fn new(work: impl FnMut(&mut W) -> Status + Send + Sync + 'static) -> Self {
        Self { work: Box::new(work), on_start: None, on_end: None, started: false }
    }

    /// Calls `start` before the first tick of each run.
    pub fn on_start(self, start: impl FnMut(&mut W) + Send + Sync + 'static) -> Self {
        Self { on_start: Some(Box::new(start)), ..self }
    }

    /// Calls `end` exactly once for each run, however it ends.
    pub fn on_end(self, end: impl FnMut(&mut W, Ending) + Send + Sync + 'static) -> Self {
        Self { on_end: Some(Box::new(end)), ..self }
    }

    fn end(&mut self, world: &mut W, ending: Ending) {
        if std::mem::take(&mut self.started)
            && let Some(end) = &mut self.on_end
        {
            end(world, ending);
        }
    }
}

impl<W> Node<W> for Task<W> {
    fn tick(&mut self, world: &mut W) -> Status {
        if !std::mem::replace(&mut self.started, true)
            && let Some(start) = &mut self.on_start
        {
            start(world);
        }
        let status = (self.work)(world);
        match status {
            Status::Success => self.end(world, Ending::Finished),
            Status::Failure => self.end(world, Ending::Failed),
            Status::Running => {}
        }
        status
    }

    fn stop(&mut self, world: &mut W) {
        self.end(world, Ending::Displaced);
    }
}

impl<W> fmt::Debug for Task<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("started", &self.started).finish_non_exhaustive()
    }
}
