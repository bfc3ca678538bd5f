//! The geometry of an impact: how the surface moves, and where there is room just off it.

use super::Impact;
use crate::collision::{Collider, Queries};
use crate::geometry::{MovingShape, slop};
use crate::math::{DVector, Rotation, Vector};

impl<const N: usize> Impact<'_, N> {
    /// The gap to leave between a projectile and what it hit.
    pub fn gap(&self) -> f64 {
        // A host's casts are less exact than ours.
        let factor = if matches!(self.hit.collider, Collider::Host { .. }) {
            16.0
        } else {
            1.0
        };
        slop(self.hit.cast.point) * factor
    }

    pub fn hitbox(&self) -> MovingShape<N> {
        self.kind.hitbox(&self.segment.from, &self.segment.to)
    }

    /// The shape that was hit, if it is a body's, and the fraction of its move that it had made.
    pub fn body_shape(&self, queries: &Queries<'_, N>) -> Option<(MovingShape<N>, f64)> {
        let Collider::Body { body, zone } = self.hit.collider else {
            return None;
        };
        let (tick, bodies) = queries.bodies_at(self.segment.span.start);
        let (_, shape) = bodies
            .shapes(body, bodies.find(body)?)
            .find(|&(it, _)| it == zone)?;
        Some((shape, tick.fraction(self.next.time)))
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
    pub fn point_off_surface(&self) -> DVector<N> {
        let cast = &self.hit.cast;
        let gap = self.gap();
        // It goes back along the way in as well. In a corner, the normal alone leads along the
        // other wall.
        let back = (self.segment.from.position.to_f64() - cast.point).unit_or(cast.normal);
        let retreat = if cast.initial_overlap { 0.0 } else { 2.0 * gap };
        cast.point + cast.normal * gap + back * retreat
    }

    /// A position just clear of what was hit, for a projectile that then has this heading.
    pub fn clear_position(&self, queries: &Queries<'_, N>, heading: Vector<N>) -> Vector<N> {
        let centre = self.clear_centre(queries);
        if self.kind.offset == Vector::ZERO {
            return centre;
        }
        centre - Rotation::facing(heading).apply(self.kind.offset)
    }

    /// A centre for the hitbox, just off the surface, that rounding has not put through any wall.
    fn clear_centre(&self, queries: &Queries<'_, N>) -> Vector<N> {
        let def = &self.kind.def;
        let cast = &self.hit.cast;
        let gap = self.gap();
        let hitbox = self.hitbox();
        let start = hitbox.centre_at(0.0);
        let at_contact = hitbox.centre_at(cast.fraction);
        let travelled = (at_contact - start).length();
        let backed_off = |distance: f64| {
            if distance < travelled {
                at_contact.lerp(start, distance / travelled)
            } else {
                start
            }
        };
        let known_clear = backed_off(gap);

        // A body has moved since the segment began, so only its normal is sure to lead out of it.
        let off_body = self.body().map(|_| match self.body_shape(queries) {
            Some((shape, fraction)) => {
                let depth = -shape
                    .convex_at(fraction)
                    .nearest(at_contact, cast.normal)
                    .distance;
                let sunk = if cast.initial_overlap {
                    0.0
                } else {
                    depth.max(0.0)
                };
                at_contact + cast.normal * (2.0 * gap + sunk)
            }
            None => at_contact,
        });
        let off_wall = [
            known_clear + cast.normal * gap,
            backed_off(4.0 * gap),
            backed_off(256.0 * gap),
        ];
        for candidate in off_body.into_iter().chain(off_wall).map(DVector::to_f32) {
            if def.through_walls
                || queries
                    .wall_between(known_clear, candidate.to_f64(), def.mask)
                    .is_none()
            {
                return candidate;
            }
        }
        start.to_f32()
    }
}
