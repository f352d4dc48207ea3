//! Threads and progress bars, for the commands that take a while.

use std::num::NonZero;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const MAX_THREADS: i64 = 1024;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Threads {
    /// How many threads to use, which never changes the answer [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    pub(crate) fn count(self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

/// A bar on a terminal's stderr, which goes when it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    const STEPS: u64 = 1000;
    /// Work that ends sooner than this shows no bar.
    const DELAY: Duration = Duration::from_millis(300);

    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}").expect("the template is valid");
        Self { bar: ProgressBar::new(Self::STEPS).with_style(style), start: Instant::now() }
    }

    pub(crate) fn show(&self, share_done: f64) {
        if self.start.elapsed() > Self::DELAY {
            self.bar.set_position((share_done * Self::STEPS as f64) as u64);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
