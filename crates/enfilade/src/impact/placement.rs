//! The geometry of an impact: how the surface moves, and where there is room just off it.

use super::Impact;
use crate::collision::{Collider, Queries};
use crate::geometry::{MovingShape, slop};
use crate::math::{DVector, Vector};
use crate::projectile::{Obstacles, ProjectileSystem, Segment};

impl<const N: usize> Impact<'_, N> {
    /// The gap to leave between a projectile and what it hit.
    pub fn gap(&self) -> f64 {
        let factor = match self.hit.collider {
            // A host's casts are less exact than ours.
            Collider::Host { .. } => 16,
            // A surface that turns soon meets a sliding projectile again. A wider gap ends that.
            Collider::Body { .. } => 1 << (self.segment.bounces / 2).min(8),
            _ => 1,
        };
        slop(self.hit.cast.point) * f64::from(factor)
    }

    pub fn hitbox(&self) -> MovingShape<N> {
        self.segment.hitbox(self.kind)
    }

    /// Where the projectile's guard is at the contact.
    pub fn guard(&self) -> DVector<N> {
        let [from, to] = Segment::guard(self.kind, &self.hitbox());
        from.lerp(to, self.hit.cast.fraction)
    }

    /// The shape that was hit, if it is a body's, and the fraction of its move that it had made.
    pub fn body_shape(&self, queries: &Queries<'_, N>) -> Option<(MovingShape<N>, f64)> {
        let Collider::Body { body, zone } = self.hit.collider else {
            return None;
        };
        let (tick, bodies) = queries.bodies_at(self.segment.span.start);
        Some((bodies.shape(body, zone)?, tick.fraction(self.next.time)))
    }

    /// The velocity of the surface at the contact, in the time of the projectile's clock.
    pub fn surface_velocity(&self, queries: &Queries<'_, N>) -> Vector<N> {
        let seconds = queries
            .cx
            .timing
            .tick_on(self.segment.group.clock)
            .length()
            .seconds();
        match self.body_shape(queries) {
            Some((shape, fraction)) if seconds > 0.0 => {
                (shape.point_velocity(self.hit.cast.point, fraction) / seconds).to_f32()
            }
            _ => Vector::ZERO,
        }
    }

    /// The contact's point, moved just into the open on the side that the projectile came from.
    pub fn point_off_surface(&self, system: &ProjectileSystem<'_, N>) -> DVector<N> {
        let cast = &self.hit.cast;
        let guard = self.clear_guard(system).to_f64();
        if cast.initial_overlap {
            return cast.point + cast.normal * self.gap();
        }
        // It goes toward the guard as well. In a corner, the normal alone leads along the other
        // wall.
        let toward_guard = (guard - cast.point).unit_or(cast.normal);
        let point = cast.point + (cast.normal + toward_guard * 2.0) * self.gap();
        // A hitbox that pokes through one wall can touch another that is behind it.
        if self.is_clear(system, guard, point) {
            point
        } else {
            guard
        }
    }

    /// The projectile's position, once its guard is just clear of what was hit.
    pub fn clear_position(&self, system: &ProjectileSystem<'_, N>) -> Vector<N> {
        let guard = self.clear_guard(system);
        if self.kind.guard_offset == Vector::ZERO {
            return guard;
        }
        self.motion.position + (guard.to_f64() - self.guard()).to_f32()
    }

    /// A place for the guard, just off the surface, that rounding has not put through any other.
    pub fn clear_guard(&self, system: &ProjectileSystem<'_, N>) -> Vector<N> {
        let cast = &self.hit.cast;
        let gap = self.gap();
        let [mut start, _] = Segment::guard(self.kind, &self.hitbox());
        let mut at_contact = self.guard();
        let mut lift = gap;
        if let Some((shape, fraction)) = self.body_shape(&system.queries()) {
            // The way that it came is known to be clear only as the body sees it.
            let (tick, _) = system.queries().bodies_at(self.segment.span.start);
            let elapsed = fraction - tick.fraction(self.segment.span.start);
            start += shape.point_velocity(cast.point, fraction) * elapsed;
            lift = 2.0 * gap;
            if !cast.initial_overlap {
                let nearest = shape.convex_at(fraction).nearest(at_contact, cast.normal);
                at_contact -= cast.normal * nearest.distance.min(0.0);
            }
        }

        let travelled = (at_contact - start).length();
        let backed_off = |distance: f64| {
            if distance < travelled {
                at_contact.lerp(start, distance / travelled)
            } else {
                start
            }
        };
        let known_clear = backed_off(gap);
        let candidates = [
            known_clear + cast.normal * lift,
            backed_off(4.0 * gap),
            backed_off(256.0 * gap),
        ];
        let mut rounded = candidates.into_iter().map(DVector::to_f32);
        let clear = rounded.find(|place| self.is_clear(system, known_clear, place.to_f64()));
        clear.unwrap_or(start.to_f32())
    }

    fn is_clear(&self, system: &ProjectileSystem<'_, N>, from: DVector<N>, to: DVector<N>) -> bool {
        let projectiles = &*system.projectiles;
        let (data, cold) = (projectiles.data(self.slot), projectiles.cold(self.slot));
        Obstacles::new(&system.queries(), self.kind, data, cold).is_clear(from, to, self.next.time)
    }
}
