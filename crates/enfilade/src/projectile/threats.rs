//! Lists what can hurt a body, for a computer player.

use super::finder::Part;
use super::{Group, Projectiles};
use crate::collision::BodyState;
use crate::flight::{FlightMode, Motion};
use crate::geometry::Ball;
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::math::Vector;
use crate::tick::Context;
use crate::time::{Clock, Time};

/// A hitbox that can hurt a body, and how it is moving.
///
/// The hitbox is a box grown by a radius. With no half sizes, that is a ball. Times and rates are
/// the world's, whatever clock the projectile is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat<const N: usize> {
    /// The projectile that it belongs to. A curvy laser has one threat for its head, and one for
    /// each straight piece of its tail.
    pub projectile: ProjectileHandle,
    /// The point that the hitbox turns about.
    pub position: Vector<N>,
    /// The unit vector that the hitbox's own +x points along.
    pub heading: Vector<N>,
    /// The offset of the hitbox's centre from `position`, in its own frame.
    pub offset: Vector<N>,
    /// The box's half sizes, in its own frame.
    pub half: Vector<N>,
    /// How far the box is grown.
    pub radius: f32,
    /// Its velocity in the world, which includes that of whatever carries it. While it waits out a
    /// delay, this is the velocity that it will start with.
    pub velocity: Vector<N>,
    /// Its turn rate, in degrees a second.
    pub turn_rate: f32,
    /// Its acceleration along its heading.
    pub acceleration: f32,
    /// Its age in seconds. That is negative while it waits out a delay, harmless.
    pub age: f32,
    /// The seconds until its lifetime ends, which may be very many.
    pub lasts: f32,
}

/// The body that threats are listed for.
pub(crate) struct Threatened<'a, const N: usize> {
    pub handle: BodyHandle,
    pub body: &'a BodyState<N>,
    pub position: Vector<N>,
    /// How far from its position to look.
    pub within: f32,
}

impl<const N: usize> Threatened<'_, N> {
    #[inline]
    fn is_near(&self, position: Vector<N>, radius: f32) -> bool {
        let distance = self.within + radius;
        (position - self.position).length_squared() <= distance * distance
    }
}

impl<const N: usize> Projectiles<N> {
    /// Adds the threats to a body to `found`, in no set order. Between steps.
    pub fn find_threats(
        &self,
        cx: Context<'_, N>,
        to: &Threatened<'_, N>,
        found: &mut Vec<Threat<N>>,
    ) {
        let mut add = |slot: u32| {
            let group = self.group(slot);
            let kind = cx.catalog.kind(group.kind);
            let data = self.data(slot);
            if data.is_stuck || !data.filter(&kind.def).is_hostile_to(to.handle, to.body) {
                return;
            }
            let motion = self.motion_now(cx, slot);
            let head = self.head_threat(cx, slot, group, &motion);
            if to.is_near(motion.position, kind.bounding_radius) {
                found.push(head);
            }
            if let Some(trail) = kind.def.trail {
                self.find_trail_threats(cx, slot, &head, trail.seconds, to, found);
            }
        };
        let ball = Ball {
            centre: to.position,
            radius: to.within,
        };
        self.finder
            .visit_near((&self.pool, cx), ball, Part::HitboxOrTrail, &mut add);
    }

    #[inline]
    fn head_threat(
        &self,
        cx: Context<'_, N>,
        slot: u32,
        group: Group,
        motion: &Motion<N>,
    ) -> Threat<N> {
        let kind = cx.catalog.kind(group.kind);
        let tick = cx.timing.tick_on(group.clock);
        let scale = cx.timing.clock(group.clock).scale as f32;
        let born = self.born(slot);
        let steering = self.steering(slot);
        let has_flown_a_whole_tick = born <= tick.start && tick.start < tick.end;
        let velocity = match group.mode {
            FlightMode::Resting => Vector::ZERO,
            FlightMode::WholeFrames => (motion.velocity() + steering.push) * scale,
            FlightMode::Attached if has_flown_a_whole_tick => {
                let previous = self.pool.previous(slot).unwrap_or(motion.position);
                (motion.position - previous) * cx.settings.tick_rate as f32
            }
            _ => motion.velocity() * scale,
        };
        Threat {
            projectile: self.handle(slot),
            position: motion.position,
            heading: motion.heading,
            offset: kind.offset,
            half: kind.shape.half,
            radius: kind.shape.radius,
            velocity,
            turn_rate: steering.turn_rate * scale,
            acceleration: steering.acceleration * scale * scale,
            age: -seconds_until(cx, group.clock, born),
            lasts: seconds_until(cx, group.clock, born + self.cold(slot).lifetime(kind)).max(0.0),
        }
    }

    fn find_trail_threats(
        &self,
        cx: Context<'_, N>,
        slot: u32,
        head: &Threat<N>,
        trail_seconds: f64,
        to: &Threatened<'_, N>,
        found: &mut Vec<Threat<N>>,
    ) {
        let group = self.group(slot);
        let radius = cx.catalog.kind(group.kind).bounding_radius;
        let mut ahead = head.position;
        for behind in self.cold(slot).trail.points().iter().rev() {
            let piece = ahead - behind.position;
            let middle = ahead.lerp(behind.position, 0.5);
            let half_length = piece.length() / 2.0;
            if to.is_near(middle, half_length + radius) {
                let gone_at = behind.time + Time::from_seconds(trail_seconds);
                found.push(Threat {
                    position: middle,
                    heading: piece.unit_or(head.heading),
                    half: Vector::X * half_length,
                    velocity: Vector::ZERO,
                    turn_rate: 0.0,
                    acceleration: 0.0,
                    lasts: head
                        .lasts
                        .min(seconds_until(cx, group.clock, gone_at).max(0.0)),
                    ..*head
                });
            }
            ahead = behind.position;
        }
    }
}

/// The world's seconds until a moment on a clock. On a stopped clock, what is to come never does.
#[inline]
fn seconds_until<const N: usize>(cx: Context<'_, N>, clock: Clock, time: Time) -> f32 {
    let clock = cx.timing.clock(clock);
    (time - clock.tick.end).seconds() as f32 / (clock.scale as f32).max(1e-9)
}
