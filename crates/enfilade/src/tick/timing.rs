//! The world's time, and that of each clock.

use serde::Serialize;

use crate::defs::Settings;
use crate::limits;
use crate::time::{Clock, Span, Time};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Timing {
    /// The number of ticks that are done.
    pub ticks: u64,
    /// The tick that is running, or else the last.
    pub tick: Span,
    /// Everything up to this moment has been committed. Between steps it is the end of `tick`.
    pub now: Time,
    pub clocks: [ClockState; limits::CLOCKS as usize],
    /// How long bodies have to reach the poses that the host has given them. It is zero if they are
    /// to be there when the next tick ends.
    pub time_to_poses: Time,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct ClockState {
    /// Its seconds for each of the world's.
    pub scale: f64,
    /// [`Timing::tick`] in this clock's time.
    pub tick: Span,
}

impl Default for Timing {
    fn default() -> Self {
        let clock = ClockState {
            scale: 1.0,
            tick: Span::default(),
        };
        Self {
            ticks: 0,
            tick: Span::default(),
            now: Time::ZERO,
            clocks: [clock; limits::CLOCKS as usize],
            time_to_poses: Time::ZERO,
        }
    }
}

impl Timing {
    #[inline]
    pub fn clock(&self, clock: Clock) -> &ClockState {
        // Clocks are checked on the way in. The remainder only spares a bounds check.
        &self.clocks[usize::from(clock.0 % limits::CLOCKS)]
    }

    /// The tick, in a clock's time.
    #[inline]
    pub fn tick_on(&self, clock: Clock) -> Span {
        self.clock(clock).tick
    }

    #[inline]
    pub fn now_on(&self, clock: Clock) -> Time {
        self.tick.map(self.now, self.tick_on(clock))
    }

    /// The world's time at a moment of this tick on a clock.
    #[inline]
    pub fn world_time(&self, clock: Clock, local: Time) -> Time {
        self.tick_on(clock).map(local, self.tick)
    }

    /// How far through the tick it is now, from 0 to 1.
    #[inline]
    pub fn fraction(&self) -> f64 {
        if self.now >= self.tick.end {
            1.0
        } else {
            self.tick.fraction(self.now)
        }
    }

    pub fn next_tick<const N: usize>(&self, settings: &Settings<N>) -> Span {
        Span {
            start: self.tick.end,
            end: Time::of_tick(self.ticks + 1, settings.millihertz()),
        }
    }

    pub fn begin_tick<const N: usize>(&mut self, settings: &Settings<N>) {
        debug_assert_eq!(self.now, self.tick.end, "the last tick has not ended");
        self.tick = self.next_tick(settings);
        for clock in &mut self.clocks {
            let length = Time((self.tick.length().0 as f64 * clock.scale + 0.5) as i64);
            clock.tick = Span {
                start: clock.tick.end,
                end: clock.tick.end + length,
            };
        }
    }

    pub fn end_tick<const N: usize>(&mut self, settings: &Settings<N>) {
        self.now = self.tick.end;
        self.ticks += 1;
        if self.time_to_poses > Time::ZERO {
            let left = self.time_to_poses - self.tick.length();
            self.time_to_poses = self.unless_within_next_tick(left, settings);
        }
    }

    /// A duration, or zero if it is no longer than the next tick. A thousandth more is allowed, for
    /// the rounding of the host's times.
    pub fn unless_within_next_tick<const N: usize>(
        &self,
        duration: Time,
        settings: &Settings<N>,
    ) -> Time {
        let tick = self.next_tick(settings).length();
        if duration > tick + Time(tick.0 / 1000) {
            duration
        } else {
            Time::ZERO
        }
    }

    /// The fraction of the way to the host's poses that bodies go in this tick.
    pub fn fraction_to_poses(&self) -> f64 {
        if self.time_to_poses > self.tick.length() {
            self.tick.length().seconds() / self.time_to_poses.seconds()
        } else {
            1.0
        }
    }

    /// Whether it could be that of a world between two steps.
    pub fn validate<const N: usize>(&self, settings: &Settings<N>) -> bool {
        let is_valid = |clock: &ClockState| {
            (0.0..=limits::CLOCK_SCALE).contains(&clock.scale)
                && Time::ZERO <= clock.tick.start
                && clock.tick.start <= clock.tick.end
                && clock.tick.end < Time::NEVER
        };
        self.ticks < 1 << 48
            && self.now == self.tick.end
            && self.now == Time::of_tick(self.ticks, settings.millihertz())
            && self.clocks.iter().all(is_valid)
    }
}
