//! Looks at rows whose paths have a closed form, and works out when each needs its next look.
//!
//! An edge of the bounds is a plane, and a body stays behind the plane that faces the row, if that
//! comes on by the body's assumed move. With a gap g to a plane, a closing speed b, and an
//! acceleration of at most a, the row cannot be there before the t for which b·t + a·t²/2 = g.

use fearless_simd::{Simd, dispatch};

use super::screen::{Findings, Screen, Sweeps};
use super::{Horizon, Scan};
use crate::flight::{Dynamics, FlightMode, Motion};
use crate::math::simd::{Lanes, blocks};
use crate::math::{Real, Vector, for_each_axis};
use crate::projectile::pool::{Chunk, ChunkHeader, Motions, Wake, Wakes};
use crate::projectile::sweep::Sweeper;

/// No row sleeps for more ticks than this, as the number of a tick wraps at 256.
const LONGEST_SLEEP: f32 = 250.0;
/// Many times the rounding of a point of a path, as a fraction of the path's size.
const ROUNDING: f32 = 1e-5;
/// More than the seconds that a path lasts.
const PATH_SECONDS: f32 = 20.0;
/// In place of a zero that would be divided by.
const TINY: f32 = 1e-18;

pub(super) struct Watch<'a, const N: usize> {
    pub sweeper: &'a Sweeper<'a, N>,
    pub horizon: &'a Horizon<N>,
    pub tick: u8,
    pub header: &'a ChunkHeader,
    pub chunk: &'a Chunk<N>,
    pub wakes: &'a mut Wakes,
    /// Scratch, for the rows at the start of the tick and at its end.
    pub from: &'a mut Motions<N>,
    pub to: &'a mut Motions<N>,
}

impl<const N: usize> Watch<'_, N> {
    /// See [`Screen::mark`]. `mark` also gets the row's state at both ends of the tick, if that has
    /// been worked out.
    #[inline]
    pub fn look(
        mut self,
        screen: &mut Screen<N>,
        next: *const Chunk<N>,
        mark: &mut impl FnMut(usize, Findings, Option<[Motion<N>; 2]>),
    ) {
        let cx = self.sweeper.queries.cx;
        let Self { header, chunk, .. } = self;
        let tick = cx.timing.tick_on(header.group.clock);
        let is_screened = !self.sweeper.needs_every_sweep(header.group);
        let plans = self.horizon.scan() != Scan::All && self.sweeper.may_sleep(header.group);
        let is_long = cx
            .catalog
            .kind(header.group.kind)
            .bounding_capsule
            .is_some();
        let has_motions = plans || (is_screened && is_long);
        for (time, motions) in [(tick.start, &mut *self.from), (tick.end, &mut *self.to)] {
            if has_motions {
                chunk.follow_paths(cx, header, time, motions);
            } else if is_screened {
                chunk.follow_paths(cx, header, time, &mut motions.position);
            }
        }
        let sweeps = Sweeps {
            header,
            horizon: self.horizon,
            positions: [&self.from.position, &self.to.position],
            headings: [&self.from.heading, &self.to.heading],
            slots: &chunk.slot,
            wakes: self.wakes,
        };
        screen.mark(self.sweeper, &sweeps, next, &mut |row, findings| {
            let ends = has_motions.then(|| [self.from.get(row), self.to.get(row)]);
            mark(row, findings, ends);
        });
        if plans {
            self.plan_looks();
        }
    }

    #[inline(never)]
    fn plan_looks(&mut self) {
        let set = self.sweeper.queries.cx.options.instruction_set;
        dispatch!(set.0, simd => self.plan_looks_with(simd));
    }

    #[cfg_attr(optimised, inline(always))]
    fn plan_looks_with<S: Simd>(&mut self, simd: S) {
        let cx = self.sweeper.queries.cx;
        let group = self.header.group;
        let dynamics = group.dynamics(cx);
        let tick = cx.timing.tick_on(group.clock);
        let last_due = Wake::last_due(tick.end);
        let space = cx.settings.space();
        let constant = |value: f32| Lanes::splat(simd, value);

        // Ticks differ in length by a unit of time.
        let tick_seconds = (tick.length().seconds() + 1e-9) as f32;
        let ticks_per_step = constant(Wake::STEP.seconds() as f32 / tick_seconds);
        let flight_seconds = if dynamics.still { 0.0 } else { tick_seconds };
        let balls = match group.mode {
            FlightMode::Delayed => &[],
            _ => self.horizon.balls().unwrap_or_default(),
        };
        let body_move = constant(self.horizon.assumed_move());
        let radius = cx.catalog.kind(group.kind).sensing_radius;

        for row in blocks(self.header.len as usize) {
            let motion = self.to.lanes(simd, row);
            let origin = self.chunk.origin.lanes(simd, row);
            let extent = motion.position.max_abs()
                + origin.position.max_abs()
                + (motion.speed.abs() + origin.speed.abs()) * constant(PATH_SECONDS);
            let acceleration = self.most_acceleration(simd, &dynamics, &motion, row, tick_seconds);
            let approach = Approach {
                margin: extent * constant(ROUNDING),
                twice_acceleration: acceleration * constant(2.0 * flight_seconds * flight_seconds),
            };
            let velocity = motion.velocity() * constant(flight_seconds);

            let mut ticks = self.wakes.steps_left(simd, row, last_due) * ticks_per_step;
            for_each_axis!(axis, N, {
                let to_max = constant(space.max[axis]) - motion.position[axis];
                let to_min = motion.position[axis] - constant(space.min[axis]);
                ticks = ticks.fast_min(approach.ticks_to_close(to_max, velocity[axis]));
                ticks = ticks.fast_min(approach.ticks_to_close(to_min, -velocity[axis]));
            });
            for ball in balls {
                let to_centre = Vector::broadcast(ticks, ball.centre) - motion.position;
                let distance = to_centre.length();
                let closing = velocity.dot(to_centre) / (distance + constant(TINY)) + body_move;
                // A body has the whole of a tick's move from the start of that tick.
                let gap =
                    distance - constant((ball.radius + radius) * (1.0 + ROUNDING)) - body_move;
                ticks = ticks.fast_min(approach.ticks_to_close(gap, closing));
            }
            let sleep = (ticks * constant(0.999)).fast_min(constant(LONGEST_SLEEP));
            self.wakes.set_sleep(row, self.tick, sleep);
        }
    }

    /// No less than the acceleration of any row of a block, for as long as it can sleep.
    #[cfg_attr(optimised, inline(always))]
    fn most_acceleration<S: Simd>(
        &self,
        simd: S,
        dynamics: &Dynamics<N>,
        motion: &Motion<N, Lanes<S>>,
        row: usize,
        tick_seconds: f32,
    ) -> Lanes<S> {
        let constant = |value: f32| Lanes::splat(simd, value);
        let speed = motion.speed.abs();
        if !dynamics.steered {
            // Under linear drag, the acceleration only ever falls.
            let from_still_air = dynamics.gravity.length() + dynamics.drag * dynamics.wind.length();
            return constant(from_still_air) + speed * constant(dynamics.drag);
        }
        let steering = self.chunk.steering_lanes(simd, row);
        let along = steering.acceleration.abs();
        let top_speed = speed + along * constant((LONGEST_SLEEP + 1.0) * tick_seconds);
        along + top_speed * steering.turn_rate.abs() * constant(1f32.to_radians())
    }
}

/// What limits how soon the rows of a block can reach a plane. Its unit of time is the tick.
struct Approach<T> {
    margin: T,
    twice_acceleration: T,
}

impl<T: Real> Approach<T> {
    #[cfg_attr(optimised, inline(always))]
    fn ticks_to_close(&self, gap: T, closing: T) -> T {
        let (_, gap) = (gap - self.margin).fast_min_max(gap.constant(0.0));
        // The factor keeps the sum from cancelling to less than it should be.
        let root =
            (closing * closing * gap.constant(1.0001) + self.twice_acceleration * gap).sqrt();
        (gap + gap) / (closing + root + gap.constant(TINY))
    }
}
