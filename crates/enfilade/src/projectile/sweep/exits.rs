//! Where a segment takes a projectile out of what it is passing through.
//!
//! It is out once its whole hitbox is clear. This is worked out afresh for each segment, so it may
//! curve or bounce on the way, and a body may move.

use super::Sweeper;
use crate::collision::{Collider, ColliderHit, FirstHit};
use crate::defs::Kind;
use crate::event::Target;
use crate::geometry::{CastHit, MovingShape, Nearest, slop};
use crate::math::DVector;
use crate::projectile::{Penetration, Segment};
use crate::time::Span;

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
            first.offer(
                self.exit(segment, kind, penetration),
                Collider::Exit(index),
                None,
            );
        }
        first.0
    }

    /// Its point is the nearest to the hitbox's centre. `None` if the projectile stays inside.
    fn exit(
        &self,
        segment: &Segment<N>,
        kind: &Kind<N>,
        inside: &Penetration<N>,
    ) -> Option<CastHit<N>> {
        let hitbox = with_margin(segment.hitbox(kind));
        let [from, to] = Segment::guard(kind, &hitbox);
        let delta = to - from;
        let normal = inside.exit_normal.to_f64();
        let exit_at = |fraction: f64, nearest: Option<Nearest<N>>| {
            (fraction < 1.0).then(|| CastHit {
                fraction,
                point: nearest
                    .as_ref()
                    .map_or(from + delta * fraction, |it| it.point),
                normal: nearest.map_or(normal, |it| it.normal),
                initial_overlap: false,
            })
        };
        match inside.target {
            Target::Body(body) => {
                let (tick, bodies) = self.queries.bodies_at(segment.span.start);
                let Some(shape) = bodies.shape(body, inside.zone) else {
                    return exit_at(0.0, None);
                };
                let Span { start, end } = segment.span;
                let shape = shape.interval(tick.fraction(start), tick.fraction(end));
                let fraction = hitbox.last_contact(&shape).map_or(0.0, |it| it.fraction);
                let nearest = shape
                    .convex_at(fraction)
                    .nearest(hitbox.centre_at(fraction), normal);
                exit_at(fraction, Some(nearest))
            }
            _ if from == to => None,
            Target::Wall(wall) => {
                let Some(mut layer) = self.queries.layer(wall, inside.surface) else {
                    return exit_at(0.0, None);
                };
                layer.is_inside_out = inside.is_inside_out;
                // A short segment is drawn out, so that it reaches what the hitbox has turned from.
                let radius = f64::from(hitbox.shape.bounding_radius());
                let stretch = (4.0 * kind.swing() / delta.length()).max(1.0);
                let fraction =
                    layer.exit(&hitbox.convex_at(0.0), delta * stretch, kind.swing()) * stretch;
                if fraction >= 1.0 {
                    return None;
                }
                let centre = hitbox.centre_at(0.0) + delta * fraction;
                exit_at(fraction, layer.nearest(centre, 2.0 * radius, normal))
            }
            Target::Host(_) | Target::Projectile(_) => {
                // It is out once it is no longer getting nearer to where it was to come out.
                let point = inside.exit_point.to_f64();
                let distance = (point - from).dot(delta) / delta.length() + host_margin(point);
                let exit = exit_at((distance / delta.length()).max(0.0), None)?;
                Some(CastHit { point, ..exit })
            }
        }
    }
}

/// How far beyond a host's collider a projectile is out of it. A host's casts are less exact than
/// ours.
pub(crate) fn host_margin<const N: usize>(point: DVector<N>) -> f64 {
    256.0 * slop(point)
}
