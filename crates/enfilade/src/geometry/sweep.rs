//! One convex shape moving in a straight line against another that stands still.
//!
//! Two such shapes first touch at a corner of one or the other, or in 3D where two edges cross.

use super::convex::SEAM;
use super::ray::Ray;
use super::{Convex, ConvexCore};
use crate::math::DVector;

/// The first contact of a sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit<const N: usize> {
    /// The share of the sweep that comes before it.
    pub fraction: f64,
    /// On the target's surface.
    pub point: DVector<N>,
    /// The target's, pointing out.
    pub normal: DVector<N>,
    /// The shapes overlapped before the sweep began.
    pub initial_overlap: bool,
}

impl<const N: usize> CastHit<N> {
    /// The same contact from the other side, where the shape that was taken to be still moved by `delta`.
    fn reversed(self, delta: DVector<N>) -> Self {
        Self {
            point: self.point + delta * self.fraction,
            normal: -self.normal,
            ..self
        }
    }
}

impl<const N: usize> Convex<N> {
    /// Moves this shape by `delta` toward `target`.
    #[inline]
    pub fn sweep(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let ConvexCore::Point(from) = self.core else {
            return self.sweep_by_features(delta, target);
        };
        let (ray, grown) = (Ray { from, delta }, target.grown(self.radius));
        if ray.passes_clear_of(&grown) {
            None
        } else if ray.starts_inside(&grown) {
            Some(target.embedding(from, delta))
        } else {
            self.corner_touch(from, delta, target)
        }
    }

    /// Where a line from `from` along the unit vector `direction` last leaves this shape, within `range`.
    pub fn exit_hit(
        &self,
        from: DVector<N>,
        direction: DVector<N>,
        range: f64,
    ) -> Option<CastHit<N>> {
        Self::ball(from + direction * range, 0.0)
            .sweep(direction * -range, self)
            .filter(|touch| !touch.initial_overlap)
    }

    #[inline]
    fn grown(&self, by: f64) -> Self {
        Self {
            core: self.core,
            radius: self.radius + by,
        }
    }

    fn embedding(&self, point: DVector<N>, delta: DVector<N>) -> CastHit<N> {
        let nearest = self.nearest(point, -delta);
        CastHit {
            fraction: 0.0,
            point: nearest.point,
            normal: nearest.normal,
            initial_overlap: true,
        }
    }

    #[inline]
    fn corner_touch(
        &self,
        from: DVector<N>,
        delta: DVector<N>,
        target: &Self,
    ) -> Option<CastHit<N>> {
        let entry = Ray { from, delta }.enter(&target.grown(self.radius))?;
        let point = from + delta * entry.fraction - entry.normal * self.radius;
        Some(CastHit {
            fraction: entry.fraction,
            point,
            normal: entry.normal,
            initial_overlap: false,
        })
    }

    /// A point of this shape's core at which it reaches into `other`.
    fn reach_into(&self, other: &Self) -> Option<DVector<N>> {
        let grown = other.grown(self.radius);
        let is_inside = |&from: &DVector<N>| {
            Ray {
                from,
                delta: DVector::default(),
            }
            .starts_inside(&grown)
        };
        let entry = |(from, to): (DVector<N>, DVector<N>)| {
            Some(
                from.lerp(
                    to,
                    Ray {
                        from,
                        delta: to - from,
                    }
                    .enter(&grown)?
                    .fraction,
                ),
            )
        };
        let likeliest = self.core.closest(other.core.closest(self.core.centre()));
        [likeliest]
            .into_iter()
            .chain(self.core.vertices())
            .find(is_inside)
            .or_else(|| self.core.edges().find_map(entry))
    }

    fn sweep_by_features(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let centre = self.core.centre();
        let reach = self.bounding_radius_from(centre);
        let rough = Self::ball(centre, reach * 1.000_001).sweep(delta, target)?;
        // Against a ball, its centre decides everything.
        let is_ball = matches!(target.core, ConvexCore::Point(_));
        if rough.initial_overlap {
            let ours = if is_ball {
                None
            } else {
                self.reach_into(target)
            };
            if let Some(point) = ours.or_else(|| Some(self.core.closest(target.reach_into(self)?)))
            {
                return Some(target.embedding(point, delta));
            }
        }

        let mut first: Option<CastHit<N>> = None;
        let mut offer = |touch: Option<CastHit<N>>| {
            if touch.is_some_and(|touch| first.is_none_or(|first| touch.fraction < first.fraction))
            {
                first = touch;
            }
        };
        for corner in target.core.vertices() {
            offer(
                target
                    .corner_touch(corner, -delta, self)
                    .map(|touch| touch.reversed(delta)),
            );
        }
        if !is_ball {
            for corner in self.core.vertices() {
                offer(self.corner_touch(corner, delta, target));
            }
        }
        if N == 3 {
            for theirs in target.core.edges() {
                for ours in self.core.edges() {
                    offer(self.edge_touch(ours, delta, target, theirs));
                }
            }
        }

        // Where two faces meet flat, the middle of the contact is a better point than one of its corners.
        first.map(|touch| {
            let middle = target
                .nearest(centre + delta * touch.fraction, touch.normal)
                .point;
            let gap = self
                .nearest(middle - delta * touch.fraction, touch.normal)
                .distance;
            if gap < reach * 1e-7 {
                CastHit {
                    point: middle,
                    ..touch
                }
            } else {
                touch
            }
        })
    }

    fn edge_touch(
        &self,
        (a, b): (DVector<N>, DVector<N>),
        delta: DVector<N>,
        target: &Self,
        (c, d): (DVector<N>, DVector<N>),
    ) -> Option<CastHit<N>> {
        let (ours, theirs) = (b - a, d - c);
        let normal = ours.cross(theirs);
        // Parallel edges meet at a corner first.
        if normal.length_squared() <= 1e-18 * ours.length_squared() * theirs.length_squared() {
            return None;
        }
        let entry =
            Ray { from: a, delta }.enter_slab(c, normal.resize(), self.radius + target.radius)?;
        let between = c - (a + delta * entry.fraction);
        let along = |other: DVector<N>| between.cross(other).dot(normal) / normal.length_squared();
        let (on_ours, on_theirs) = (along(theirs), along(ours));
        let crosses = [on_ours, on_theirs]
            .iter()
            .all(|share| (-SEAM..=1.0 + SEAM).contains(share));
        let point = c + theirs * on_theirs + entry.normal * target.radius;
        crosses.then_some(CastHit {
            fraction: entry.fraction,
            point,
            normal: entry.normal,
            initial_overlap: false,
        })
    }
}
