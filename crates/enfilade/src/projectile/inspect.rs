//! Reads projectiles: what one is, and which are in an area.

use fearless_simd::{Simd, SimdMask};

use super::Projectiles;
use super::pool::Pool;
use crate::collision::{Area, Bodies};
use crate::colour::Colour;
use crate::defs::Catalog;
use crate::event::ProjectileRef;
use crate::flight::FlightMode;
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::math::simd::{Columns, Lanes, ROWS, blocks, set_bits};
use crate::math::{DVector, Real, Vector};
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
        visit_overlaps(&self.pool, cx, area, &mut |slot| {
            found.push(self.handle(slot))
        });
        found.sort_unstable_by_key(|&handle| self.find(handle).map_or(0, |slot| self.serial(slot)));
    }
}

/// Visits, in no set order, the slots of the projectiles whose hitboxes overlap an area.
pub(super) fn visit_overlaps<const N: usize>(
    pool: &Pool<N>,
    cx: Context<'_, N>,
    area: &Area<N>,
    visit: &mut dyn FnMut(u32),
) {
    let shape = area.shape.rounded_box::<N>();
    let region = shape.to_convex(area.position.to_f64(), area.rotation);
    let mut scratch = [[0.0; ROWS]; N];
    for (header, chunk) in pool.rows.used() {
        let now = cx.timing.now_on(header.group.clock);
        let positions = chunk.positions_at(cx, header, now, &mut scratch);
        let kind = cx.catalog.kind(header.group.kind);
        // A little more, for rounding.
        let radius = (shape.bounding_radius() + kind.bounding_radius) * 1.000_01
            + area.position.max_abs() * 1e-6;
        let mut test_row = |row: usize| {
            let path = chunk.path(row, header.group.mode);
            let motion = path.at(&header.group.dynamics(cx), now);
            let hitbox = kind.hitbox(&motion, &motion).convex_at(0.0);
            if hitbox.sweep(DVector::default(), &region).is_some() {
                visit(chunk.slot[row]);
            }
        };
        let rows = header.len as usize;
        fearless_simd::dispatch!(cx.options.instruction_set.0, simd => {
            visit_rows_near(simd, positions, rows, area.position, radius, &mut test_row);
        });
    }
}

#[inline(always)]
fn visit_rows_near<S: Simd, const N: usize>(
    simd: S,
    positions: &Columns<N>,
    rows: usize,
    centre: Vector<N>,
    radius: f32,
    visit: &mut dyn FnMut(usize),
) {
    let radius = Lanes::splat(simd, radius);
    for first in blocks(rows) {
        let offset = Lanes::load_vector(simd, positions, first) - Vector::broadcast(radius, centre);
        let is_near = offset.length_squared().less_or_equal(radius * radius);
        for lane in set_bits(is_near.to_bitmask()) {
            if first + lane < rows {
                visit(first + lane);
            }
        }
    }
}
