//! How far a run has got.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, which appears once a run has proved long.
pub struct Progress {
    started: Instant,
    ticks: u64,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(ticks: u64) -> Self {
        Self {
            started: Instant::now(),
            ticks,
            bar: None,
        }
    }

    pub fn reach(&mut self, tick: u64) {
        if self.started.elapsed() > Duration::from_millis(500) {
            let style = || {
                ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")
                    .expect("a valid template")
            };
            self.bar
                .get_or_insert_with(|| ProgressBar::new(self.ticks).with_style(style()))
                .set_position(tick);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
