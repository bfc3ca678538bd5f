//! Sweeps a segment against bodies, which move meanwhile.

use super::Sweeper;
use super::probe::{Piece, Probe};
use super::proximity::Approach;
use crate::collision::{BodyState, BodyType, Collider, ColliderHit, Filter, FirstHit};
use crate::defs::{Kind, Response};
use crate::event::Target;
use crate::geometry::{Ball, Bounds, CastHit, MovingShape, SweptBall};
use crate::projectile::segment::{Segment, SegmentEnd};
use crate::tag::Tag;
use crate::time::Span;

impl<const N: usize> Sweeper<'_, N> {
    #[inline(always)]
    pub(super) fn first_body(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
    ) -> Option<ColliderHit<N>> {
        let mut first = FirstHit::default();
        self.visit_nearby_bodies(segment, kind, |hitbox, body_slot| {
            self.sweep_body(segment, kind, hitbox, body_slot, &mut first);
            first.max_fraction()
        });
        first.0
    }

    /// A segment's first hit on the body in one slot.
    pub fn first_hit_on_body(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        body_slot: u32,
    ) -> Option<ColliderHit<N>> {
        let mut first = FirstHit::default();
        let hitbox = segment.hitbox(kind);
        self.sweep_body(segment, kind, &hitbox, body_slot, &mut first);
        for (from, to) in self.slots.cold(segment.slot).trail.pieces() {
            let piece = MovingShape::capsule_between(from, to, kind.bounding_radius);
            self.sweep_body(segment, kind, &piece, body_slot, &mut first);
        }
        first.0
    }

    /// The broad phase. Visits, perhaps more than once, the slot of each body that a segment may
    /// touch, with the hitbox that may touch it. `visit` returns the fraction of the segment beyond
    /// which nothing matters.
    #[inline(always)]
    pub fn visit_nearby_bodies(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        mut visit: impl FnMut(&MovingShape<N>, u32) -> f64,
    ) {
        let (_, bodies) = self.queries.bodies_at(segment.span.start);
        let Segment { from, to, .. } = segment;
        let mut try_body = |slot: u32| visit(&segment.hitbox(kind), slot);
        let travel = || (to.position - from.position).length();

        if let Some(capsule) = kind.bounding_capsule
            && travel() < capsule.half_length
            && self.queries.cx.options.uses_caches
        {
            // A long, slow hitbox is searched along its length, and not as the ball that holds it.
            let ([tail, tip], radius) =
                capsule.swept([from.position, to.position], [from.heading, to.heading]);
            bodies.visit_along(tail, tip, radius, |slot| {
                try_body(slot);
                1.0
            });
        } else {
            bodies.visit_along(from.position, to.position, kind.sensing_radius, try_body);
        }

        if kind.def.trail.is_some() {
            self.visit_bodies_near_trail(segment, kind, &mut visit);
        }
    }

    /// One search serves several pieces of the trail.
    fn visit_bodies_near_trail(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        visit: &mut dyn FnMut(&MovingShape<N>, u32) -> f64,
    ) {
        const PIECES_PER_SEARCH: usize = 16;
        let (_, bodies) = self.queries.bodies_at(segment.span.start);
        let points = self.slots.cold(segment.slot).trail.points();
        let width = kind.bounding_radius;
        for first in (0..points.len()).step_by(PIECES_PER_SEARCH) {
            let run = points.range(first..points.len().min(first + PIECES_PER_SEARCH + 1));
            let run = run.map(|point| point.position);
            let bounds = Bounds::from_points(run.clone());
            let radius = bounds.size().length() / 2.0 + width;
            let ball = Ball::padded(bounds.min.lerp(bounds.max, 0.5), radius);
            bodies.visit_near(ball.centre, ball.radius, |slot| {
                let body = bodies.motions()[slot as usize].swept_ball();
                for (start, end) in run.clone().zip(run.clone().skip(1)) {
                    if SweptBall::new(start, end, width).may_touch(&body) {
                        visit(&MovingShape::capsule_between(start, end, width), slot);
                    }
                }
            });
        }
    }

    /// The narrow phase. Offers each way in which a hitbox meets the body in a slot.
    fn sweep_body(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        hitbox: &MovingShape<N>,
        body_slot: u32,
        first: &mut FirstHit<N>,
    ) {
        let (tick, bodies) = self.queries.bodies_at(segment.span.start);
        let Some((handle, body)) = bodies.hittable_at(body_slot) else {
            return;
        };
        let timing = self.queries.cx.timing;
        let is_past = tick != timing.tick;
        // A rewound shot cannot hit what has gone since.
        if is_past && !self.queries.bodies.is_hittable(handle) {
            return;
        }
        // A dying body is gone for any flight that is still to come.
        if body.health == 0.0 && segment.span.start >= timing.now && !segment.is_instant() {
            return;
        }
        let data = self.slots.data(segment.slot);
        let filter = Filter {
            sensors: true,
            ..data.filter(&kind.def)
        };
        let is_solid = body.body_type == BodyType::Solid;
        if !filter.accepts(handle, body) || (segment.end == SegmentEnd::Placement && !is_solid) {
            return;
        }

        // Only the part of the segment in which it may hit this body is swept.
        let cold = self.slots.cold(segment.slot);
        let mut start = match cold.ignores_until(handle) {
            // Having passed through one part of a solid body, it can still be stopped by another.
            _ if is_solid && kind.can_pass => 0.0,
            Some(until) if until > segment.local_span.end => return,
            Some(until) => segment.local_span.fraction(until),
            None => 0.0,
        };
        if body.proxy_of.is_some() && !is_past {
            let since = bodies.proxy_since(handle);
            if since > segment.span.end {
                return;
            }
            start = start.max(segment.span.fraction(since));
        }
        let hitbox = hitbox.interval(start, 1.0);
        let of_whole_segment = |hit: CastHit<N>| CastHit {
            fraction: start + (1.0 - start) * hit.fraction,
            ..hit
        };

        let is_owner = data.source.owner == Some(handle);
        let is_sensor = body.body_type == BodyType::Sensor;
        let may_graze = body.graze > 0.0
            && !is_owner
            && !data.is_stuck
            && !cold.has_grazed(handle)
            && segment.end != SegmentEnd::Placement;
        let may_set_off_fuse =
            body.body_type == BodyType::Ordinary && !is_owner && !segment.is_in_barrel();
        let fuse_range = kind
            .def
            .fuse
            .and_then(|fuse| fuse.proximity)
            .filter(|_| may_set_off_fuse);

        for (zone, part) in bodies.shapes(handle, body) {
            let from = tick.fraction(segment.span.at(start));
            let part = part.interval(from, tick.fraction(segment.span.end));
            if may_graze {
                let mut halo = part;
                halo.shape.radius += body.graze;
                first.offer(
                    hitbox.sweep(&halo).map(of_whole_segment),
                    Collider::Graze(handle),
                    None,
                );
            }
            if let Some(range) = fuse_range {
                let approach = Approach {
                    range,
                    mask: filter.mask,
                    hitbox: &hitbox,
                    body: handle,
                    part: &part,
                    span: Span {
                        start: segment.span.at(start),
                        ..segment.span
                    },
                };
                first.offer(
                    self.sweep_fuse(&approach).map(of_whole_segment),
                    Collider::FuseRange(handle),
                    None,
                );
            }
            if data.is_stuck {
                continue;
            }

            let mut hit = hitbox.sweep(&part);
            if hit.is_none() && !is_solid {
                continue;
            }
            let surface = body.surface_of(zone);
            if is_sensor {
                first.offer(hit.map(of_whole_segment), Collider::Sensor(handle), surface);
                continue;
            }
            let is_overlap = hit.is_some_and(|hit| hit.initial_overlap);
            // It hits what it was fired from, or with, only on coming back from outside.
            if is_overlap && (is_owner || self.is_sibling(segment.slot, body))
                || cold.is_inside(Target::Body(handle), zone, surface)
            {
                continue;
            }
            let acts_as_wall = if is_overlap {
                self.may_overlap(segment, kind, body, surface)
            } else {
                is_solid
            };
            let probe = || {
                let mut probe = Probe::new(self.obstacles(segment.slot, kind), hitbox, segment);
                probe.span.start = segment.span.at(start);
                probe
            };
            if acts_as_wall {
                hit = probe().against(surface).contact(hit, Piece::Moving(&part));
            } else if !is_solid && self.may_poke_through(segment, kind) {
                hit = hit.filter(|hit| probe().can_reach(hit, &part));
            }
            first.offer(
                hit.map(of_whole_segment),
                Collider::Body { body: handle, zone },
                surface,
            );
        }
    }

    /// Whether a body is the proxy of a projectile from the same gun, emitter or parent.
    fn is_sibling(&self, slot: u32, body: &BodyState<N>) -> bool {
        let slots = self.slots;
        let Some(Ok(other)) = body.proxy_of.map(|other| slots.find(other)) else {
            return false;
        };
        // Shots that the game launched have no keys, and nothing to do with each other.
        slots.data(other).source == slots.data(slot).source
            && (slots.key(other) != 0 || slots.key(slot) != 0)
    }

    /// Whether a hitbox could be sticking out of the far side of a wall or a solid body.
    #[inline]
    fn may_poke_through(&self, segment: &Segment<N>, kind: &Kind<N>) -> bool {
        let is_near_walls = segment.near_walls && !self.queries.walls.is_empty();
        (is_near_walls || self.queries.bodies.has_solids())
            && kind.bounding_radius > 0.0
            && !kind.def.through_walls
            && kind.def.trail.is_none()
    }

    /// Whether a projectile can start a segment overlapping a body without having hit it.
    fn may_overlap(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        body: &BodyState<N>,
        surface: Option<Tag>,
    ) -> bool {
        let was_placed = self.slots.data(segment.slot).may_overlap;
        if body.body_type == BodyType::Solid {
            return was_placed || kind.can_bounce || (body.is_scenery() && !kind.def.through_walls);
        }
        let bounces_off = kind.def.bounce.is_some_and(|bounce| bounce.bodies)
            || surface.and_then(|tag| kind.def.surfaces.get(&tag)) == Some(&Response::Bounce);
        // A hitbox that is not round can turn into a body between two sweeps.
        let may_have_turned_in =
            !kind.is_round() && segment.local_span.start > self.slots.born(segment.slot);
        bounces_off && (was_placed || may_have_turned_in)
    }
}
