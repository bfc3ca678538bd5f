//! Shares a pass over the rows among threads.

use super::homing::HomingScratch;
use super::kernel::KernelScratch;
use super::pool::RowsMut;
#[cfg(feature = "parallel")]
use super::segment::Proposal;
use crate::tick::Options;

/// The chunks that a thread takes at a time.
#[cfg(feature = "parallel")]
const CHUNKS_PER_TASK: usize = 16;

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Worker<const N: usize> {
    pub kernel: KernelScratch<N>,
    pub homing: HomingScratch<N>,
    #[cfg(feature = "parallel")]
    pub proposals: Vec<Proposal<N>>,
    pub sweeps: u64,
}

#[derive(Default)]
pub(super) struct Workers<const N: usize>(Vec<Worker<N>>);

impl<const N: usize> Workers<N> {
    pub fn all(&mut self) -> &mut [Worker<N>] {
        &mut self.0
    }

    /// The one for work that stays on this thread.
    #[inline]
    pub fn own(&mut self) -> &mut Worker<N> {
        if self.0.is_empty() {
            self.0.push(Worker::default());
        }
        &mut self.0[0]
    }

    /// Gives `task` all the rows. If threads are on and rows are many, it gets them a few chunks at
    /// a time, on any thread.
    pub fn share(
        &mut self,
        rows: RowsMut<'_, N>,
        #[cfg_attr(
            not(feature = "parallel"),
            expect(unused, reason = "it has no threads")
        )]
        options: Options,
        task: impl Fn(&mut Worker<N>, RowsMut<'_, N>) + Sync,
    ) {
        #[cfg(feature = "parallel")]
        if options.is_parallel && rows.headers.len() > CHUNKS_PER_TASK {
            use rayon::prelude::*;

            self.0
                .resize_with(rayon::current_num_threads(), Worker::default);
            let rows = std::sync::Mutex::new(rows);
            let next_task = || rows.lock().ok()?.take(CHUNKS_PER_TASK);
            return self.0.par_iter_mut().for_each(|worker| {
                while let Some(rows) = next_task() {
                    task(worker, rows);
                }
            });
        }
        task(self.own(), rows);
    }
}
