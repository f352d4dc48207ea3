//! Lazy SMP: helpers search the same position at staggered depths, and share nothing but the table.

use std::thread;

use super::thinker::Think;
use super::{Choice, Limits};
use crate::search::StopHandle;

/// Stops the helpers when dropped, so that they end even if the caller's callback panics.
struct Dismissal(StopHandle);

impl Drop for Dismissal {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// How many of `asked` threads are worth starting under these limits.
///
/// Threads that queue for a core make the answer late, and a thin share of the nodes leaves every thread shallow.
pub(super) fn useful_threads(asked: usize, limits: &Limits) -> usize {
    const LEAST_SHARE: u64 = 10_000;
    let fed = limits.nodes.map_or(asked, |nodes| (nodes / LEAST_SHARE).clamp(1, asked as u64) as usize);
    if fed > 1 && limits.time.is_some() { fed.min(thread::available_parallelism().map_or(1, usize::from)) } else { fed }
}

/// Thinks to the end on this thread and `threads - 1` others.
pub(super) fn decide(mut main: Box<dyn Think>, threads: usize, report: &mut dyn FnMut(&Choice)) -> Choice {
    while threads == 1 || !main.is_deepening() {
        if main.advance(if threads == 1 { u64::MAX } else { 1 }, report) {
            return main.choice();
        }
    }
    thread::scope(|scope| {
        let dismissal = Dismissal(StopHandle::new());
        let spawn = |number: usize| {
            let mut helper = main.helper(number as u8, dismissal.0.clone())?;
            // A thread that the system refuses only makes the search slower.
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                helper.advance(u64::MAX, &mut |_| {});
                helper.choice()
            });
            spawned.ok()
        };
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        main.advance(u64::MAX, report);
        drop(dismissal);
        let mut choice = main.choice();
        for helper in helpers {
            let work = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            choice.nodes += work.nodes;
            choice.statistics += work.statistics;
        }
        choice
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn against_the_clock_no_thread_waits_for_a_core() {
        let cores = thread::available_parallelism().unwrap().get();
        assert_eq!(useful_threads(cores + 1, &Limits::default().time(Duration::from_secs(1))), cores);
        assert_eq!(useful_threads(cores + 1, &Limits::default().depth(9)), cores + 1);
    }
}
