//! Asks the walls once how long a projectile is safe from them, so that it need not ask each tick.
//!
//! Under gravity g and any drag of rate at most k, a projectile is at v·a + g·b after t seconds,
//! with a ≤ t. For t up to T, that point is within |g|·T²·max(1/8, kT/4) of the point a/T along the
//! chord to v·T + g·T²/2. Anything else that accelerates it, by at most A, moves it at most A·T²/2
//! more. So if a ball of that margin is clear for a fraction f of the chord, the projectile is
//! clear for f·T seconds.

use super::Sweeper;
use crate::flight::{FlightMode, Path};
use crate::geometry::{BallCast, slop};
use crate::math::DVector;
use crate::projectile::Group;
use crate::projectile::segment::Segment;
use crate::time::Time;

pub(in crate::projectile) const MAX_LOOK_AHEAD_TICKS: f64 = 64.0;

// A projectile near a wall looks less far, which takes a thinner margin. Its level, from 0 to 3, is
// kept in its wake. By level: the ticks to look ahead, and the next level if the way was clear or
// was not.
const TICKS: [f64; 4] = [24.0, MAX_LOOK_AHEAD_TICKS, 8.0, 3.0];
const AFTER_CLEAR: [u8; 4] = [1, 1, 0, 2];
const AFTER_BLOCKED: [u8; 4] = [2, 0, 3, 3];
/// Straight flight needs no margin. When its time is up it is at the wall, so another look would be
/// wasted. This level says so.
const ARRIVING: u8 = 3;

/// How long a projectile cannot touch a wall.
pub(super) struct Clear {
    /// On its clock.
    pub until: Time,
    pub next_look_ahead: u8,
}

impl<const N: usize> Sweeper<'_, N> {
    #[inline]
    pub(super) fn look_ahead(&self, segment: &Segment<N>, path: &Path<N>, level: u8) -> Clear {
        let cx = self.queries.cx;
        let steering = &path.steering;
        let unknown = Clear {
            until: segment.local_span.start,
            next_look_ahead: level,
        };
        if !cx.options.uses_caches {
            return unknown;
        }
        if self.ignores_walls(segment.group) {
            return Clear {
                until: Time::NEVER,
                ..unknown
            };
        }
        let is_predictable = match segment.group.mode {
            FlightMode::Coasting | FlightMode::Steered => {
                self.forces.is_empty() || cx.catalog.kind(segment.group.kind).def.physical.is_none()
            }
            FlightMode::WholeFrames => steering.turn_rate == 0.0 && steering.acceleration == 0.0,
            _ => false,
        };
        // Just after a bounce, the margin would only find the same wall.
        if !is_predictable || segment.bounces > 0 {
            return unknown;
        }
        self.cast_ahead(segment, path, level).unwrap_or(unknown)
    }

    /// Whether none of our own walls can matter to a group.
    #[inline]
    pub fn ignores_walls(&self, group: Group) -> bool {
        self.queries.walls.is_empty()
            || self.queries.cx.catalog.kind(group.kind).def.through_walls
            || !group.mode.is_in_flight()
    }

    /// `None` if drag is so strong that it cannot look even two ticks ahead.
    fn cast_ahead(&self, segment: &Segment<N>, path: &Path<N>, level: u8) -> Option<Clear> {
        let cx = self.queries.cx;
        let kind = cx.catalog.kind(segment.group.kind);
        let dynamics = segment.group.dynamics(cx);
        let steering = &path.steering;
        let now = segment.local_span.start;
        let tick = cx.timing.tick_on(segment.group.clock).length().seconds();

        let from = segment.from.position.to_f64();
        let drift = if dynamics.whole_frames {
            steering.push.to_f64()
        } else {
            DVector::default()
        };
        let velocity = segment.from.velocity().to_f64() + drift;
        let gravity = dynamics.gravity.to_f64();
        let wind = f64::from(dynamics.wind.length());
        let homing_rate = kind.def.homing.map_or(0.0, |homing| homing.turn_rate);
        let turn_rate = f64::from(steering.turn_rate.abs().max(homing_rate)).to_radians();
        let acceleration = f64::from(steering.acceleration.abs());

        let is_straight = turn_rate + acceleration + gravity.length_squared() + wind == 0.0;
        if is_straight && level == ARRIVING {
            return Some(Clear {
                until: now,
                next_look_ahead: 0,
            });
        }
        let ticks = if is_straight {
            MAX_LOOK_AHEAD_TICKS
        } else {
            TICKS[usize::from(level)]
        };
        let wanted = tick * ticks;
        let top_speed = velocity.length() + wind + (gravity.length() + acceleration) * wanted;
        let drag =
            f64::from(dynamics.drag) + f64::from(dynamics.quadratic_drag) * (top_speed + wind);
        let seconds = wanted.min(0.5 / drag);
        if seconds < 2.0 * tick || tick == 0.0 {
            return None;
        }

        let sag = gravity.length() * (drag * seconds / 4.0).max(0.125);
        let other_acceleration = acceleration + turn_rate * top_speed + drag * wind;
        let curve = (sag + other_acceleration / 2.0) * seconds * seconds;
        // The most that each tick's rounding can add, and that of a point far along a path.
        let rounding = (slop(from) + 2e-6 * top_speed * seconds) * (seconds / tick + 8.0) / 8.0
            + 1e-6 * (top_speed + f64::from(path.origin.speed.abs())) * f64::from(path.age(now))
            + slop(path.origin.position.to_f64());
        let cast = BallCast {
            from,
            delta: (velocity + gravity * (seconds / 2.0)) * seconds,
            // A quarter more, for the integrator's own error.
            radius: f64::from(kind.bounding_radius) + 1.25 * curve + rounding,
        };
        let clear =
            self.queries
                .walls
                .clear_fraction(cx.options.instruction_set, cast, kind.def.mask);

        let next_look_ahead = if clear >= 1.0 {
            AFTER_CLEAR[usize::from(level)]
        } else if is_straight {
            ARRIVING
        } else {
            AFTER_BLOCKED[usize::from(level)]
        };
        Some(Clear {
            until: now + Time::from_seconds(clear * seconds),
            next_look_ahead,
        })
    }
}
