//! Where a segment takes a projectile out of what it is passing through.
//!
//! It is out once its whole hitbox is clear. This is worked out afresh for each segment, so it may
//! curve or bounce on the way, and a body may move.

use super::Sweeper;
use crate::collision::{Collider, ColliderHit, FirstHit, Layer};
use crate::defs::Kind;
use crate::event::Target;
use crate::geometry::{CastHit, MovingShape, slop};
use crate::math::DVector;
use crate::projectile::{Penetration, Segment};

/// A hitbox is clear of our own shapes when it is this many slops from them. That is more than the
/// gap that it is given as it goes in.
const MARGIN: f64 = 4.0;

/// The hitbox that must be clear of something, for a projectile at a point to be out of it.
pub(crate) fn with_margin<const N: usize>(mut hitbox: MovingShape<N>) -> MovingShape<N> {
    let reach = slop(hitbox.pivot[0]) + 1e-6 * f64::from(hitbox.bounding_radius());
    hitbox.shape.radius += (MARGIN * reach) as f32;
    hitbox
}

impl<const N: usize> Sweeper<'_, N> {
    /// Whether a projectile is on its way through something.
    #[inline]
    pub fn is_passing(&self, slot: u32, kind: &Kind<N>) -> bool {
        if !kind.can_pass {
            return false;
        }
        let cold = self.slots.cold(slot);
        !cold.penetrations.is_empty() && cold.rests_on.is_none()
    }

    /// A segment's first hit, or its first exit if that comes sooner.
    #[inline(never)]
    pub(super) fn hit_or_exit(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        hit: Option<ColliderHit<N>>,
    ) -> Option<ColliderHit<N>> {
        let mut first = FirstHit(hit);
        let penetrations = &self.slots.cold(segment.slot).penetrations;
        for (index, penetration) in (0..).zip(penetrations) {
            let exit = self.exit(segment, kind, penetration);
            let is_out = exit.fraction < 1.0;
            first.offer(is_out.then_some(exit), Collider::Exit(index), None);
        }
        first.0
    }

    /// Its fraction is 1 if the projectile is still inside when the segment ends.
    fn exit(&self, segment: &Segment<N>, kind: &Kind<N>, inside: &Penetration<N>) -> CastHit<N> {
        let hitbox = with_margin(segment.hitbox(kind));
        let [from, to] = Segment::guard(kind, &hitbox);
        let at = |fraction: f64, point: DVector<N>| CastHit {
            fraction,
            point,
            normal: inside.exit_normal.to_f64(),
            initial_overlap: false,
        };
        let exit = match inside.target {
            Target::Body(body) => {
                let (tick, bodies) = self.queries.bodies_at(segment.span.start);
                let [start, end] =
                    [segment.span.start, segment.span.end].map(|it| tick.fraction(it));
                let shape = bodies.shape(body, inside.zone);
                shape.and_then(|shape| hitbox.last_contact(&shape.interval(start, end)))
            }
            _ if from == to => Some(at(1.0, from)),
            Target::Wall(wall) => self.queries.layer(wall, inside.surface).and_then(|layer| {
                let layer = Layer {
                    is_inside_out: inside.is_inside_out,
                    ..layer
                };
                layer.exit(&hitbox.convex_at(0.0), to - from)
            }),
            Target::Host(_) | Target::Projectile(_) => {
                // It is out once it is no longer getting nearer to where it was to come out.
                let point = inside.exit_point.to_f64();
                let length = (to - from).length();
                let distance = (point - from).dot(to - from) / length + host_margin(point);
                Some(at((distance / length).clamp(0.0, 1.0), point))
            }
        };
        exit.unwrap_or(at(0.0, from))
    }
}

/// How far beyond a host's collider a projectile is out of it. A host's casts are less exact than
/// ours.
pub(crate) fn host_margin<const N: usize>(point: DVector<N>) -> f64 {
    32.0 * slop(point)
}
