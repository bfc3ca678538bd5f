//! Asks the walls once how long a projectile is safe from them, so that it need not ask again until then.
//!
//! Under gravity g and any drag of rate at most k, a projectile is at v·a + g·b after t seconds, with a ≤ t. For t up
//! to T, that point is within |g|·T²·max(1/8, kT/4) of the point a/T along the chord to v·T + g·T²/2. Anything else
//! that accelerates it, by at most A, moves it at most A·T²/2 more. So if a ball of that margin is clear for a share
//! f of the chord, the projectile is clear for f·T seconds.

use super::leg::Leg;
use crate::geometry::{BallCast, slop};
use crate::math::DVector;
use crate::projectile::{Group, Mode, Place, Steering, Wake};
use crate::time::Time;
use crate::{Bounds, World};

/// By foresight, the ticks to look ahead. A projectile near a wall looks less far, which takes a thinner margin.
const TICKS: [f64; 4] = [24.0, 64.0, 8.0, 3.0];
const FURTHER: [u8; 4] = [1, 1, 0, 2];
const NEARER: [u8; 4] = [2, 0, 3, 3];
/// Straight flight needs no margin, so when its time is up it is at the wall, and another look would be wasted.
const ARRIVING: u8 = 3;

impl<const N: usize> World<N> {
    /// Until when, on its clock, the projectile that flies a leg cannot touch a wall; and its next foresight.
    #[inline]
    pub(super) fn look_ahead(
        &self,
        leg: &Leg<N>,
        steering: &Steering<N>,
        foresight: u8,
    ) -> (Time, u8) {
        let unknown = (leg.local.start, foresight);
        if self.scratch.host.is_open || !self.scratch.uses_caches {
            return unknown;
        }
        if self.ignores_walls(leg.group) {
            return (Time::NEVER, foresight);
        }
        let def = &self.catalog.kind(leg.group.kind).def;
        let is_foreseeable = match leg.group.mode {
            Mode::Coasting | Mode::Steered => def.physical.is_none() || self.forces.is_empty(),
            Mode::Framed => steering.turn_rate == 0.0 && steering.acceleration == 0.0,
            _ => false,
        };
        // Just after a bounce, the margin would only find the same wall.
        if is_foreseeable && leg.bounces == 0 {
            self.cast_ahead(leg, steering, foresight).unwrap_or(unknown)
        } else {
            unknown
        }
    }

    /// Whether none of our own walls can matter to a group.
    #[inline]
    pub(super) fn ignores_walls(&self, group: Group) -> bool {
        self.walls.slots.is_empty()
            || self.catalog.kind(group.kind).def.through_walls
            || matches!(group.mode, Mode::Resting | Mode::Waiting)
    }

    /// Wakes the projectiles that could reach new walls within what they have foreseen.
    pub(super) fn wake_near(&mut self, walls: Bounds<N>) {
        let mut chunks = std::mem::take(&mut self.pool.chunks);
        for (index, (head, chunk)) in self
            .pool
            .heads
            .iter()
            .zip(&mut chunks)
            .enumerate()
            .filter(|(_, (head, _))| head.len > 0)
        {
            let (dynamics, tick) = (self.dynamics(head.group), self.timing.on(head.group.clock));
            let seconds = (1.1 * TICKS[1] * tick.length().seconds()) as f32;
            let carried = dynamics.gravity.length() * seconds + 2.0 * dynamics.wind.length();
            let reach = self.catalog.kind(head.group.kind).reach
                + 1e-4 * (walls.min.max_abs() + walls.max.max_abs() + 1.0);
            for row in 0..head.len as usize {
                let (motion, steering) = (
                    chunk.motion(row),
                    self.pool.steering_at(Place { chunk: index, row }),
                );
                let top_speed = motion.speed.abs()
                    + carried
                    + steering.acceleration.abs() * seconds
                    + 2.0 * steering.push.max_abs();
                if walls
                    .expanded(top_speed * seconds + reach)
                    .contains_lanes(motion.position)
                {
                    chunk.set_wake(row, Wake::now(tick.start));
                }
            }
        }
        self.pool.chunks = chunks;
    }

    fn cast_ahead(
        &self,
        leg: &Leg<N>,
        steering: &Steering<N>,
        foresight: u8,
    ) -> Option<(Time, u8)> {
        let (kind, dynamics) = (self.catalog.kind(leg.group.kind), self.dynamics(leg.group));
        let tick = self.timing.on(leg.group.clock).length().seconds();
        let drift = if dynamics.framed {
            steering.push.to_f64()
        } else {
            DVector::default()
        };
        let (from, velocity) = (
            leg.from.position.to_f64(),
            leg.from.velocity().to_f64() + drift,
        );
        let (gravity, wind) = (dynamics.gravity.to_f64(), f64::from(dynamics.wind.length()));
        let turn_rate = steering
            .turn_rate
            .abs()
            .max(kind.def.homing.map_or(0.0, |homing| homing.turn_rate));
        let (turn_rate, acceleration) = (
            f64::from(turn_rate).to_radians(),
            f64::from(steering.acceleration.abs()),
        );

        let is_straight = turn_rate + acceleration + gravity.length_squared() + wind == 0.0;
        if is_straight && foresight == ARRIVING {
            return Some((leg.local.start, 0));
        }
        let mut seconds = tick
            * TICKS[if is_straight {
                1
            } else {
                usize::from(foresight)
            }];
        let top_speed = velocity.length() + wind + (gravity.length() + acceleration) * seconds;
        let drag =
            f64::from(dynamics.drag) + f64::from(dynamics.quadratic_drag) * (top_speed + wind);
        seconds = seconds.min(0.5 / drag);
        if seconds < 2.0 * tick || tick == 0.0 {
            return None;
        }
        let delta = (velocity + gravity * (seconds / 2.0)) * seconds;
        let other = acceleration + turn_rate * top_speed + drag * wind;
        let curve = (gravity.length() * (drag * seconds / 4.0).max(0.125) + other / 2.0)
            * seconds
            * seconds;
        // A quarter more for the integrator's own error, and the most that each tick's rounding can add.
        let rounding = (slop(from) + 2e-6 * top_speed * seconds) * (seconds / tick + 8.0) / 8.0;
        let radius = f64::from(kind.reach) + 1.25 * curve + rounding;

        let clear = self.walls.clear_share(
            self.instruction_set(),
            BallCast {
                from,
                delta,
                radius,
            },
            kind.def.mask,
        );
        let nearer = if is_straight {
            ARRIVING
        } else {
            NEARER[usize::from(foresight)]
        };
        let foresight = if clear < 1.0 {
            nearer
        } else {
            FURTHER[usize::from(foresight)]
        };
        Some((
            leg.local.start + Time::from_seconds(clear * seconds),
            foresight,
        ))
    }
}
