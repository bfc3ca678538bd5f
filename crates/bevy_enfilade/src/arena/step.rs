//! Runs the ticks that are due.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::SystemParam;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use enfilade::limits;

use super::{Arena, ArenaState};

/// An elapsed time counts as a whole number of ticks when its relative error is below this.
const WHOLE_TICK_TOLERANCE: f64 = 1e-3;

/// Marks an arena that another system steps, against a physics world.
#[derive(Component, Default)]
pub(crate) struct SteppedByHost;

/// The schedule in which the plugin steps.
#[derive(Resource)]
pub(super) struct StepSchedule {
    is_fixed: bool,
}

impl StepSchedule {
    pub fn new(schedule: InternedScheduleLabel) -> Self {
        let fixed_schedules = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        Self {
            is_fixed: fixed_schedules.contains(&schedule),
        }
    }
}

/// The timing of the plugin's schedule.
#[derive(SystemParam)]
pub(crate) struct StepClock<'w> {
    schedule: Res<'w, StepSchedule>,
    fixed: Res<'w, Time<Fixed>>,
}

impl StepClock<'_> {
    /// Returns the schedule's rate in hertz, to the nearest millihertz, if it is a fixed schedule.
    pub fn fixed_rate(&self) -> Option<f64> {
        if !self.schedule.is_fixed {
            return None;
        }
        let millihertz = (1000.0 / self.fixed.timestep().as_secs_f64()).round();
        Some(millihertz / 1000.0)
    }

    /// Returns the seconds by which this frame is ahead of the schedule's last run.
    fn overstep(&self) -> f64 {
        if self.schedule.is_fixed {
            self.fixed.overstep().as_secs_f64()
        } else {
            0.0
        }
    }
}

pub(super) fn step<const N: usize>(
    mut arenas: Query<&mut Arena<N>, Without<SteppedByHost>>,
    time: Res<Time>,
) {
    for mut arena in &mut arenas {
        if let Some(state) = arena.state_mut() {
            state.advance(&time, enfilade::World::step);
        }
    }
}

impl<const N: usize> ArenaState<N> {
    /// Calls `step` once for each tick that is due, and gathers the results.
    pub fn advance(&mut self, time: &Time, mut step: impl FnMut(&mut enfilade::World<N>)) {
        let started = Instant::now();
        let ticks = self.take_due_ticks(time);
        self.has_ticked = ticks > 0;
        self.clear_results();
        let seconds = (f64::from(ticks) + self.accumulator) / self.world.settings().tick_rate;
        let spread = self.world.spread_moves(seconds);
        debug_assert!(spread.is_ok(), "the ticks of a frame are limited");
        for _ in 0..ticks {
            step(&mut self.world);
            self.gather_results();
        }
        self.step_time = started.elapsed();
    }

    /// Forgets the events and counters of the schedule's last run.
    pub fn clear_results(&mut self) {
        self.events.clear();
        self.counters = default();
    }

    fn gather_results(&mut self) {
        self.events.extend(self.world.events());
        let tick = self.world.counters();
        self.counters.rows += tick.rows;
        self.counters.sweeps += tick.sweeps;
        self.counters.hits += tick.hits;
        self.counters.script_steps += tick.script_steps;
    }

    fn take_due_ticks(&mut self, time: &Time) -> u32 {
        let elapsed = time.delta_secs_f64() * self.world.settings().tick_rate;
        // A timestep is rounded to nanoseconds and a rate to millihertz. Those errors must not add
        // up to a skipped tick.
        let is_whole = (elapsed - elapsed.round()).abs() < WHOLE_TICK_TOLERANCE * elapsed;
        self.accumulator += if is_whole { elapsed.round() } else { elapsed };
        let ticks = (self.accumulator as u32).min(limits::TICKS_PER_ADVANCE);
        self.accumulator = self.accumulator.fract();
        ticks
    }

    /// Returns how far through the last tick this frame should be drawn, from 0 to 1.
    pub fn tick_fraction(&self, clock: &StepClock) -> f32 {
        let overstep = clock.overstep() * self.world.settings().tick_rate;
        (self.accumulator + overstep).min(1.0) as f32
    }
}
