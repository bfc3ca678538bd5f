//! The geometry of an impact: how the surface moves, and where there is room just off it.

use super::Impact;
use crate::collision::{Collider, Queries};
use crate::geometry::{MovingShape, slop};
use crate::math::{DVector, Vector};
use crate::projectile::{ProjectileSystem, Segment};

impl<const N: usize> Impact<'_, N> {
    /// The gap to leave between a projectile and what it hit.
    pub fn gap(&self) -> f64 {
        // A host's casts are less exact than ours.
        let factor = match self.hit.collider {
            Collider::Host { .. } => 16.0,
            _ => 1.0,
        };
        slop(self.hit.cast.point) * factor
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

    /// The velocity of the surface at the contact, in the time of the projectile's clock. For a
    /// hitscan, everything stands still.
    pub fn surface_velocity(&self, queries: &Queries<'_, N>) -> Vector<N> {
        let seconds = queries
            .cx
            .timing
            .tick_on(self.segment.group.clock)
            .length()
            .seconds();
        match self.body_shape(queries) {
            Some((shape, fraction)) if seconds > 0.0 && !self.segment.is_hitscan() => {
                (shape.point_velocity(self.hit.cast.point, fraction) / seconds).to_f32()
            }
            _ => Vector::ZERO,
        }
    }

    /// The contact's point, moved just into the open on the side that the projectile came from.
    pub fn point_off_surface(&self, system: &ProjectileSystem<'_, N>) -> DVector<N> {
        let cast = &self.hit.cast;
        let guard = self.clear_guard(system).to_f64();
        // It goes toward the guard as well. In a corner, the normal alone leads along the other
        // wall.
        let toward_guard = (guard - cast.point).unit_or(cast.normal);
        let retreat = if cast.initial_overlap { 0.0 } else { 2.0 };
        let point = cast.point + (cast.normal + toward_guard * retreat) * self.gap();
        // A hitbox that pokes through one wall can touch another that is behind it.
        if system
            .obstacles(self.slot)
            .is_clear(guard, point, self.next.time)
        {
            point
        } else {
            guard
        }
    }

    /// A point of a contact with a body that is not solid, unless a wall hides it. That can be so
    /// in a tie between the two. It is then a point just before the guard.
    pub fn in_the_open(&self, point: DVector<N>, system: &ProjectileSystem<'_, N>) -> DVector<N> {
        let [start, _] = Segment::guard(self.kind, &self.hitbox());
        let guard = self.guard();
        let before = guard + at_most(start - guard, 16.0 * self.gap());
        if system
            .obstacles(self.slot)
            .is_clear(before, point, self.next.time)
        {
            point
        } else {
            before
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
    ///
    /// A projectile that a body is crushing has none. It is left inside that body.
    pub fn clear_guard(&self, system: &ProjectileSystem<'_, N>) -> Vector<N> {
        let cast = &self.hit.cast;
        let gap = self.gap();
        let [start, _] = Segment::guard(self.kind, &self.hitbox());
        let mut at_contact = self.guard();
        let mut way_back = start - at_contact;
        let known_clear = at_contact + at_most(way_back, gap);

        let mut lifts = [gap; 2];
        if let Some((shape, fraction)) = self.body_shape(&system.queries()) {
            // The way that it came leads away from a body only as the body sees it.
            let (tick, _) = system.queries().bodies_at(self.segment.span.start);
            let elapsed = fraction - tick.fraction(self.segment.span.start);
            way_back += shape.point_velocity(cast.point, fraction) * elapsed;
            // A surface that turns soon meets a sliding projectile again. A wider gap ends that.
            lifts[0] *= f64::from(2 << (self.segment.bounces / 2).min(8));
            if !cast.initial_overlap {
                let nearest = shape.convex_at(fraction).nearest(at_contact, cast.normal);
                at_contact -= cast.normal * nearest.distance.min(0.0);
            }
        }

        let lifted = lifts.map(|lift| at_most(way_back, gap) + cast.normal * lift);
        let backed_off = [4.0, 256.0].map(|gaps| at_most(way_back, gaps * gap));
        let obstacles = system.obstacles(self.slot);
        let shifts = lifted
            .into_iter()
            .chain(backed_off)
            .chain([DVector::default()]);
        let mut crushed = None;
        for place in shifts.map(|shift| (at_contact + shift).to_f32()) {
            if obstacles.is_clear_of_walls(known_clear, place.to_f64()) {
                if obstacles.is_clear_of_solids(at_contact, place.to_f64(), self.next.time) {
                    return place;
                }
                crushed = Some(place);
            }
        }
        crushed.unwrap_or(start.to_f32())
    }
}

/// A vector, cut down to a length.
fn at_most<const N: usize>(vector: DVector<N>, length: f64) -> DVector<N> {
    vector * (length / vector.length()).min(1.0)
}
