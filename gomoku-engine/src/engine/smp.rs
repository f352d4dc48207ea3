//! Lazy SMP: helpers search the same position at staggered depths, and share nothing but the table.

use std::thread;

use super::Choice;
use super::thinker::Think;
use crate::search::StopHandle;

/// Stops the helpers when dropped, so that they end even if the caller's callback panics.
struct Dismissal(StopHandle);

impl Drop for Dismissal {
    fn drop(&mut self) {
        self.0.stop();
    }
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
            let mut helper = main.helper(number as u8, dismissal.0.clone());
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
