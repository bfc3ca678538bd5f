//! Sweeps a segment against our own walls and the host's world.

use super::Sweeper;
use super::probe::{Piece, Probe};
use crate::collision::{Collider, ColliderHit, FirstHit, Query};
use crate::defs::Kind;
use crate::event::Target;
use crate::flight::FlightMode;
use crate::geometry::{BallCast, CastHit, MovingShape, slop};
use crate::projectile::ColdData;
use crate::projectile::segment::Segment;

impl<const N: usize> Sweeper<'_, N> {
    /// What a segment meets first, given the first body that it meets.
    #[inline]
    pub fn first_of_all(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        body: Option<ColliderHit<N>>,
    ) -> Option<ColliderHit<N>> {
        let hit = self.body_or_wall(segment, kind, body);
        if self.is_passing(segment.slot, kind) {
            return self.hit_or_exit(segment, kind, hit);
        }
        hit
    }

    #[inline]
    fn body_or_wall(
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
        let delta = (segment.to.position - segment.from.position).to_f64();
        let lead = wall.cast.fraction - body.cast.fraction;
        let is_body_first = if matches!(body.collider, Collider::FuseRange(_)) {
            // A fuse sees through a wall as it crosses it, so the wall wins a tie.
            lead * delta.dot(wall.cast.normal).abs() > 2.0 * slop(wall.cast.point)
        } else {
            // Surfaces that the same numbers describe tie only to within rounding.
            lead * delta.length() >= -slop(wall.cast.point) / 4.0
        };
        Some(if is_body_first { body } else { wall })
    }

    /// Against walls, a hitbox keeps the rotation that it starts the segment with.
    fn first_wall(&self, segment: &Segment<N>, kind: &Kind<N>) -> Option<ColliderHit<N>> {
        let cold = self.slots.cold(segment.slot);
        // What is stuck to a body goes wherever that does.
        if matches!(cold.rests_on, Some(Target::Body(_))) {
            return None;
        }
        let turning = segment.hitbox(kind);
        let [from, to] = Segment::guard(kind, &turning);
        let delta = to - from;
        let hitbox = MovingShape {
            pivot: [turning.pivot[0], turning.pivot[0] + delta],
            rotation: [turning.rotation[0]; 2],
            ..turning
        };
        let probe = Probe::new(self.obstacles(segment.slot, kind), hitbox, segment);
        let radius = if probe.holds_guard {
            turning.shape.bounding_radius()
        } else {
            turning.bounding_radius()
        };
        let cast = BallCast {
            from,
            delta,
            radius: radius.into(),
        };
        let shape = turning.convex_at(0.0);
        let mut first = self
            .queries
            .cast_walls(cast, kind.def.mask, |wall, number, facet| {
                let hit = shape.sweep(delta, facet);
                if hit.is_none() && probe.holds_guard {
                    return None;
                }
                let surface = self.queries.walls.surface(wall, number);
                if cold.is_inside(Target::Wall(wall), None, surface) {
                    return None;
                }
                probe.against(surface).contact(hit, Piece::Still(facet))
            });
        if self.queries.host.is_some() {
            self.offer_host_hits(&probe, cold, &mut first);
        }
        first.0
    }

    /// The rules of [`Probe`], as far as a host's answers allow. An answer names only one collider,
    /// and a query can skip only one.
    fn offer_host_hits(&self, probe: &Probe<'_, N>, cold: &ColdData<N>, first: &mut FirstHit<N>) {
        let mut offer =
            |hit: ColliderHit<N>| first.offer(Some(hit.cast), hit.collider, hit.surface);
        let [from, to] = probe.guard();
        let ray = Query::ray(from.to_f32(), to.to_f32(), probe.obstacles.kind.def.mask);
        let query = Query {
            from: probe.hitbox.centre_at(0.0).to_f32(),
            to: probe.hitbox.centre_at(1.0).to_f32(),
            shape: probe.hitbox.shape.to_shape(),
            rotation: probe.hitbox.rotation[0],
            ..ray
        };
        let is_ray = probe.is_ray();
        let is_entered = |hit: &ColliderHit<N>| {
            host_id(hit).is_some_and(|id| cold.is_inside(Target::Host(id), None, hit.surface))
        };

        let mut needs_guard = !probe.holds_guard;
        let is_passed = |hit: &ColliderHit<N>| {
            let is_overlap = hit.cast.initial_overlap && !is_ray;
            needs_guard |= is_overlap;
            let is_beyond = !probe.holds_guard
                && (from.lerp(to, hit.cast.fraction) - hit.cast.point).dot(hit.cast.normal) < 0.0;
            is_entered(hit)
                || is_beyond
                || (is_overlap && !probe.is_heading_in(to - from, &hit.cast))
        };
        let by_hitbox = self.first_in_host(query, is_passed);
        let needs_no_guard = |hit: &ColliderHit<N>| {
            is_entered(hit) || (!probe.holds_guard && probe.obstacles.kind.passes(hit.surface))
        };
        let by_guard = needs_guard
            .then(|| self.first_in_host(ray, needs_no_guard))
            .flatten();
        // The guard comes first, as it wins a tie.
        if let Some(hit) = by_guard {
            offer(hit);
        }
        if let Some(hit) = by_hitbox {
            let cast = CastHit {
                initial_overlap: hit.cast.initial_overlap && is_ray,
                ..hit.cast
            };
            offer(ColliderHit { cast, ..hit });
        }
    }

    /// The first answer that is not passed over, skipping each collider that is, in turn.
    fn first_in_host(
        &self,
        mut query: Query<N>,
        mut is_passed: impl FnMut(&ColliderHit<N>) -> bool,
    ) -> Option<ColliderHit<N>> {
        for _ in 0..2 {
            let hit = self.queries.cast_host(query)?;
            if !is_passed(&hit) {
                return Some(hit);
            }
            query.ignore = host_id(&hit);
        }
        None
    }
}

fn host_id<const N: usize>(hit: &ColliderHit<N>) -> Option<u64> {
    match hit.collider {
        Collider::Host { id, .. } => Some(id),
        _ => None,
    }
}
