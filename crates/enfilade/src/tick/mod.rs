//! What every system shares during a tick: the time, the output, the queue and the commands.

mod budget;
mod commands;
mod counters;
mod output;
mod queue;
mod timing;
mod trace;

pub(crate) use budget::{Budget, Grant};
pub(crate) use commands::{Barrel, Edit, Home, Source, Spawn};
pub use counters::StepCounters;
pub(crate) use output::Output;
pub(crate) use queue::{Item, Queue, Rank};
pub(crate) use timing::{ClockState, Timing};
pub use trace::Origin;
pub(crate) use trace::Tracer;

use crate::defs::{Catalog, Settings};
use crate::math::InstructionSet;

/// What every system may read, and none may change.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, const N: usize> {
    pub settings: &'a Settings<N>,
    pub catalog: &'a Catalog<N>,
    pub timing: &'a Timing,
    pub options: Options,
}

/// Choices that change how fast a world runs, and none of its results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub instruction_set: InstructionSet,
    /// Tests turn the caches off, to show that they change nothing.
    pub uses_caches: bool,
    #[cfg(feature = "parallel")]
    pub is_parallel: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            instruction_set: InstructionSet::default(),
            uses_caches: true,
            #[cfg(feature = "parallel")]
            is_parallel: false,
        }
    }
}

/// Owns what a [`Context`] borrows, so that a system can be tested alone.
#[cfg(test)]
pub(crate) struct TestContext<const N: usize> {
    pub settings: Settings<N>,
    pub catalog: Catalog<N>,
    pub timing: Timing,
}

#[cfg(test)]
impl<const N: usize> TestContext<N> {
    /// At the start of the first tick, with ten ticks a second.
    pub fn new(definitions: crate::defs::Definitions) -> Self {
        let settings = Settings {
            tick_rate: 10.0,
            capacity: 1024,
            ..Settings::default()
        };
        let revision = crate::defs::Revision::Arsenal(definitions.into());
        let catalog = Catalog::new([revision], &settings).unwrap();
        let mut timing = Timing::default();
        timing.begin_tick(&settings);
        Self {
            settings,
            catalog,
            timing,
        }
    }

    pub fn context(&self) -> Context<'_, N> {
        Context {
            settings: &self.settings,
            catalog: &self.catalog,
            timing: &self.timing,
            options: Options::default(),
        }
    }

    pub fn next_tick(&mut self) {
        self.timing.end_tick(&self.settings);
        self.timing.begin_tick(&self.settings);
    }
}
