//! How long the engine may think.

use std::time::{Duration, Instant};

use crate::search::{Budget, StopHandle};

/// When to stop thinking: at the first of these limits, or once the result is proven.
///
/// With no limit of time, nodes or depth, the engine completes depth 10 and goes deeper while that is cheap. Only a
/// time limit makes it read the clock, and without one a single thread gives the same answer on every machine.
///
/// ```
/// use std::time::Duration;
/// let limits = gomoku_engine::Limits::default().time(Duration::from_millis(200)).depth(14);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u8>,
    stop: Option<StopHandle>,
}

impl Limits {
    /// The deepest iteration.
    pub const MAX_DEPTH: u8 = 64;
    /// The depth that is completed when no limit is given.
    pub const DEFAULT_DEPTH: u8 = 10;

    /// Answers within this time of the call that starts the thinking, however shallow the search.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Searches at most this many nodes, on all threads together.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after this iteration, which is held between 1 and [`Self::MAX_DEPTH`].
    #[must_use]
    pub fn depth(self, depth: u8) -> Self {
        Self { depth: Some(depth.clamp(1, Self::MAX_DEPTH)), ..self }
    }

    /// Also stops when `handle` is stopped. To think until then, add a depth of [`Self::MAX_DEPTH`].
    #[must_use]
    pub fn stopped_by(self, handle: &StopHandle) -> Self {
        Self { stop: Some(handle.clone()), ..self }
    }

    pub(super) fn is_unset(&self) -> bool {
        self.time.is_none() && self.nodes.is_none() && self.depth.is_none()
    }

    /// One thread's share. The clock starts now.
    pub(super) fn budget(&self, threads: usize) -> Budget {
        // Kept back for noticing the deadline and putting the answer together.
        const RESERVE: Duration = Duration::from_millis(2);
        let deadline =
            self.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(RESERVE.min(time / 4))));
        Budget::new(self.nodes.map(|nodes| nodes / threads as u64), deadline, self.stop.clone())
    }
}
