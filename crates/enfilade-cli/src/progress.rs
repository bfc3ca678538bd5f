//! A progress bar for long runs.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// A bar on standard error, which is cleared when this is dropped.
pub struct Progress {
    started: Instant,
    total_ticks: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total_ticks: u64) -> Self {
        Self {
            started: Instant::now(),
            total_ticks,
            bar: None,
        }
    }

    pub fn set_tick(&mut self, tick: u64) {
        if self.started.elapsed() > DELAY {
            let bar = self.bar.get_or_insert_with(|| new_bar(self.total_ticks));
            bar.set_position(tick);
        }
    }
}

fn new_bar(total_ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")
        .expect("a valid template");
    ProgressBar::new(total_ticks).with_style(style)
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
