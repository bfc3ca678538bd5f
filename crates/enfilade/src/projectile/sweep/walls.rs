//! Sweeps a segment against our own walls and the host's world.

use super::{Sweeper, resolve_overlap};
use crate::collision::{ColliderHit, Query};
use crate::defs::Kind;
use crate::event::Target;
use crate::flight::FlightMode;
use crate::geometry::{BallCast, Convex, Shape, slop};
use crate::math::DVector;
use crate::projectile::segment::Segment;

impl<const N: usize> Sweeper<'_, N> {
    /// A segment's hit on a body, or its first hit on a wall if that comes sooner.
    #[inline]
    pub fn body_or_wall(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        body: Option<ColliderHit<N>>,
    ) -> Option<ColliderHit<N>> {
        if !segment.near_walls
            || kind.def.through_walls
            || segment.group.mode == FlightMode::Resting
        {
            return body;
        }
        let Some(wall) = self.first_wall(segment, kind) else {
            return body;
        };
        let Some(body) = body else {
            return Some(wall);
        };
        // A body wins a tie. Surfaces that the same numbers describe tie only to within rounding.
        let length = f64::from((segment.to.position - segment.from.position).length());
        let behind_wall = (body.cast.fraction - wall.cast.fraction) * length;
        Some(if behind_wall <= slop(wall.cast.point) / 4.0 {
            body
        } else {
            wall
        })
    }

    /// Against walls, a hitbox keeps the rotation that it starts the segment with.
    fn first_wall(&self, segment: &Segment<N>, kind: &Kind<N>) -> Option<ColliderHit<N>> {
        let cold = || self.slots.cold(segment.slot);
        let inside = match segment.group.mode {
            // What is stuck to a body goes wherever that does.
            FlightMode::Attached if cold().rests_on.is_some() => return None,
            FlightMode::Penetrating => cold().penetration.map(|penetration| penetration.target),
            _ => None,
        };
        let hitbox = kind.hitbox(&segment.from, &segment.to);
        let shape = hitbox.convex_at(0.0);
        let from = hitbox.centre_at(0.0);
        let delta = hitbox.centre_at(1.0) - from;

        let cast = BallCast {
            from,
            delta,
            radius: kind.shape.bounding_radius().into(),
        };
        let mut first = self.queries.cast_walls(cast, kind.def.mask, |wall, facet| {
            if inside == Some(Target::Wall(wall)) {
                return None;
            }
            let hit = shape.sweep(delta, facet)?;
            if hit.initial_overlap && self.may_overlap(segment, kind) {
                return resolve_overlap(hit, delta, || Convex::ball(from, 0.0).sweep(delta, facet));
            }
            Some(hit)
        });

        if self.queries.host.is_some() {
            let query = Query {
                from: from.to_f32(),
                to: (from + delta).to_f32(),
                shape: kind.shape.to_shape(),
                rotation: hitbox.rotation[0],
                mask: kind.def.mask,
                ignore: if let Some(Target::Host(id)) = inside {
                    Some(id)
                } else {
                    None
                },
            };
            if let Some(hit) = self.first_in_host(query, delta, self.may_overlap(segment, kind)) {
                first.offer(Some(hit.cast), hit.collider, hit.surface);
            }
        }
        first.0
    }

    fn first_in_host(
        &self,
        query: Query<N>,
        delta: DVector<N>,
        may_overlap: bool,
    ) -> Option<ColliderHit<N>> {
        let mut hit = self.queries.cast_host(query)?;
        if may_overlap {
            let cast = resolve_overlap(hit.cast, delta, || {
                hit = self.queries.cast_host(Query {
                    shape: Shape::Point,
                    ..query
                })?;
                Some(hit.cast)
            });
            hit.cast = cast?;
        }
        Some(hit)
    }
}
