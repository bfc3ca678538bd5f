//! Reads projectiles: what one is, and which are in an area.

use super::Projectiles;
use super::finder::Part;
use crate::collision::{Area, Bodies};
use crate::colour::Colour;
use crate::defs::Catalog;
use crate::event::ProjectileRef;
use crate::flight::FlightMode;
use crate::geometry::Ball;
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::math::{DVector, Vector};
use crate::tag::Tag;
use crate::tick::Context;
use crate::time::Clock;

/// The state of a projectile, as [`World::projectile`](crate::World::projectile) gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileInfo<const N: usize> {
    /// What the projectile is, and where it came from.
    pub identity: ProjectileRef,
    /// Where it is.
    pub position: Vector<N>,
    /// Its velocity. For an attached projectile, that is within its frame.
    pub velocity: Vector<N>,
    /// The unit vector that it points along.
    pub heading: Vector<N>,
    /// Its speed along its heading, which is negative if it flies backward.
    pub speed: f32,
    /// Its turn rate, in degrees a second.
    pub turn_rate: f32,
    /// Its acceleration along its heading.
    pub acceleration: f32,
    /// Its age, in seconds on its clock. That is negative while it waits out a delay.
    pub age: f64,
    /// The body that it homes on.
    pub target: Option<BodyHandle>,
    /// The team that it is on.
    pub team: Option<Tag>,
    /// The tint that it is drawn with.
    pub colour: Colour,
    /// The clock that it runs on.
    pub clock: Clock,
    /// Whether it has come to rest, or has stuck to something.
    pub at_rest: bool,
}

impl<const N: usize> Projectiles<N> {
    /// How events name a projectile.
    #[inline]
    pub fn identify(&self, catalog: &Catalog<N>, slot: u32) -> ProjectileRef {
        let data = self.data(slot);
        let serial = self.serial(slot);
        let key = self.pool.slots.key(slot);
        ProjectileRef {
            handle: self.handle(slot),
            serial,
            key: if key == 0 { serial } else { key },
            definition: catalog.kind(self.group(slot).kind).id,
            owner: data.source.owner,
            gun: data.source.gun,
            emitter: data.source.emitter,
            user: data.source.user,
        }
    }

    /// The velocity that a BulletML `<accel>` has added to a projectile's own.
    #[inline]
    pub fn drift(&self, slot: u32) -> Vector<N> {
        match self.group(slot).mode {
            FlightMode::WholeFrames => self.steering(slot).push,
            _ => Vector::ZERO,
        }
    }

    /// Between steps.
    pub fn info(&self, cx: Context<'_, N>, bodies: &Bodies<N>, slot: u32) -> ProjectileInfo<N> {
        let group = self.group(slot);
        let motion = self.motion_now(cx, slot);
        let steering = self.steering(slot);
        let data = self.data(slot);
        ProjectileInfo {
            identity: self.identify(cx.catalog, slot),
            position: motion.position,
            velocity: motion.velocity() + self.drift(slot),
            heading: motion.heading,
            speed: motion.speed,
            turn_rate: steering.turn_rate,
            acceleration: steering.acceleration,
            age: (cx.timing.tick_on(group.clock).end - self.born(slot)).seconds(),
            target: data
                .target
                .filter(|&target| bodies.user_body(target).is_ok()),
            team: data.source.team,
            colour: self.colour(slot),
            clock: group.clock,
            at_rest: group.mode == FlightMode::Resting || self.cold(slot).rests_on.is_some(),
        }
    }

    /// Replaces `found` with the projectiles whose hitboxes overlap an area, in launch order.
    pub fn find_in_area(
        &self,
        cx: Context<'_, N>,
        area: &Area<N>,
        found: &mut Vec<ProjectileHandle>,
    ) {
        found.clear();
        self.visit_overlaps(cx, area, &mut |slot| found.push(self.handle(slot)));
        found.sort_unstable_by_key(|&handle| self.find(handle).map_or(0, |slot| self.serial(slot)));
    }

    /// Visits, in no set order, the slots of the projectiles whose hitboxes overlap an area.
    pub(super) fn visit_overlaps(
        &self,
        cx: Context<'_, N>,
        area: &Area<N>,
        visit: &mut dyn FnMut(u32),
    ) {
        let shape = area.shape.rounded_box::<N>();
        let region = shape.to_convex(area.position.to_f64(), area.rotation);
        let ball = Ball {
            centre: area.position,
            radius: shape.bounding_radius(),
        };
        let mut test = |slot: u32| {
            let motion = self.motion_now(cx, slot);
            let hitbox = cx
                .catalog
                .kind(self.group(slot).kind)
                .hitbox(&motion, &motion);
            if hitbox
                .convex_at(0.0)
                .sweep(DVector::default(), &region)
                .is_some()
            {
                visit(slot);
            }
        };
        self.finder
            .visit_near((&self.pool, cx), ball, Part::Hitbox, &mut test);
    }
}
