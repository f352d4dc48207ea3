//! Jobs done on any number of threads, and handed back in order.

/// Gives `take` the result of each job in turn, until it fails.
pub(crate) fn in_order<Job: Send, Done: Send, E>(
    threads: usize,
    mut jobs: impl Iterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
    mut take: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    #[cfg(feature = "parallel")]
    if threads > 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    {
        return on_pool(&pool, jobs, &work, take);
    }
    let _ = threads;
    jobs.try_for_each(|job| take(work(job)))
}

#[cfg(feature = "parallel")]
fn on_pool<Job: Send, Done: Send, E>(
    pool: &rayon::ThreadPool,
    mut jobs: impl Iterator<Item = Job>,
    work: &(impl Fn(Job) -> Done + Sync),
    mut take: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    use std::collections::VecDeque;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::mpsc::sync_channel;

    /// Enough that a slow job seldom idles a thread, and few enough to bound the results that wait in memory.
    const JOBS_PER_THREAD: usize = 2;

    let (window, stopped) = (JOBS_PER_THREAD * pool.current_num_threads(), &AtomicBool::new(false));
    pool.in_place_scope_fifo(|scope| {
        let mut waiting = VecDeque::new();
        loop {
            for job in jobs.by_ref().take(window - waiting.len()) {
                let (sender, receiver) = sync_channel(1);
                waiting.push_back(receiver);
                scope.spawn_fifo(move |_| {
                    if !stopped.load(Ordering::Relaxed) {
                        // Nobody listens once the run has stopped.
                        let _ = sender.send(work(job));
                    }
                });
            }
            // A job that sends nothing has panicked, which the scope passes on as it ends.
            let Some(Ok(done)) = waiting.pop_front().map(|receiver| receiver.recv()) else { return Ok(()) };
            take(done).inspect_err(|_| stopped.store(true, Ordering::Relaxed))?;
        }
    })
}
