//! One convex shape moving in a straight line against another that stands still.
//!
//! Two such shapes first touch at a vertex of one or the other, or in 3D where two edges cross.
//! Each of those cases is a ray cast.

use super::convex::is_on_edge;
use super::ray::Ray;
use super::{Convex, ConvexCore};
use crate::math::DVector;

/// The first contact of a sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit<const N: usize> {
    /// How far through the sweep it comes, from 0 to 1.
    pub fraction: f64,
    /// On the target's surface.
    pub point: DVector<N>,
    /// The target's outward normal.
    pub normal: DVector<N>,
    /// Whether the shapes overlapped before the sweep began.
    pub initial_overlap: bool,
}

impl<const N: usize> CastHit<N> {
    /// The same hit, where the target was taken to stand still but really moves by `delta`.
    #[inline]
    pub(super) fn carried_by(self, delta: DVector<N>) -> Self {
        Self {
            point: self.point + delta * self.fraction,
            ..self
        }
    }

    /// The same contact, where it was found by sweeping from the end to the start.
    pub(super) fn reversed(self) -> Self {
        Self {
            fraction: 1.0 - self.fraction,
            initial_overlap: false,
            ..self
        }
    }

    /// The same contact with the two shapes' roles swapped.
    fn flipped(self) -> Self {
        Self {
            normal: -self.normal,
            ..self
        }
    }
}

impl<const N: usize> Convex<N> {
    /// The first contact with `target` as this shape moves by `delta`.
    #[inline]
    pub fn sweep(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let ConvexCore::Point(from) = self.core else {
            return self.sweep_by_features(delta, target);
        };
        let ray = Ray { from, delta };
        let expanded = target.expanded(self.radius);
        if ray.stays_off_plane(&expanded) {
            None
        } else if expanded.strictly_contains(from) {
            Some(target.overlap_hit(from, delta))
        } else {
            self.vertex_hit(ray, target)
        }
    }

    /// The last contact with `target` as this shape moves by `delta`. Its fraction is 1 if they are
    /// still in contact at the end.
    pub fn last_contact(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let hit = self.moved(delta).sweep(-delta, target)?;
        Some(hit.reversed())
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.sweep(DVector::default(), other).is_some()
    }

    /// The hit on this shape of something that already overlaps it at `point`.
    fn overlap_hit(&self, point: DVector<N>, delta: DVector<N>) -> CastHit<N> {
        let nearest = self.nearest(point, -delta);
        CastHit {
            fraction: 0.0,
            point: nearest.point,
            normal: nearest.normal,
            initial_overlap: true,
        }
    }

    /// The hit on `target` of one of this shape's rounded vertices, which follows `path`.
    #[inline]
    fn vertex_hit(&self, path: Ray<N>, target: &Self) -> Option<CastHit<N>> {
        let hit = path.enter(&target.expanded(self.radius))?;
        Some(CastHit {
            fraction: hit.fraction,
            point: path.at(hit.fraction) - hit.normal * self.radius,
            normal: hit.normal,
            initial_overlap: false,
        })
    }

    /// The hit of this shape's edge from `a` to `b` on the target's edge from `c` to `d`, in 3D.
    fn edge_hit(
        &self,
        (a, b): (DVector<N>, DVector<N>),
        delta: DVector<N>,
        target: &Self,
        (c, d): (DVector<N>, DVector<N>),
    ) -> Option<CastHit<N>> {
        let ours = b - a;
        let theirs = d - c;
        let normal = ours.cross(theirs);
        // Parallel edges meet at a vertex first.
        if normal.length_squared() <= 1e-18 * ours.length_squared() * theirs.length_squared() {
            return None;
        }
        let path = Ray { from: a, delta };
        let hit = path.enter_slab(c, normal.resize(), self.radius + target.radius)?;
        let between = c - path.at(hit.fraction);
        let along_ours = between.cross(theirs).dot(normal) / normal.length_squared();
        let along_theirs = between.cross(ours).dot(normal) / normal.length_squared();
        if !(is_on_edge(along_ours) && is_on_edge(along_theirs)) {
            return None;
        }
        Some(CastHit {
            fraction: hit.fraction,
            point: c + theirs * along_theirs + hit.normal * target.radius,
            normal: hit.normal,
            initial_overlap: false,
        })
    }

    /// As [`sweep`](Self::sweep), for a shape that is not a ball.
    fn sweep_by_features(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let centre = self.core.centre();
        let bounding_radius = self.bounding_radius_from(centre);
        let bounding_ball = Self::ball(centre, bounding_radius * 1.000_001);
        let may_overlap = bounding_ball.sweep(delta, target)?.initial_overlap;
        if may_overlap && let Some(point) = self.overlap_point(target) {
            return Some(target.overlap_hit(point, delta));
        }
        let mut hit = self.first_feature_hit(delta, target)?;

        // Where two faces meet, the middle of the contact is a better point than one of its
        // corners.
        let moved = delta * hit.fraction;
        let middle = target.nearest(centre + moved, hit.normal).point;
        let gap = self.nearest(middle - moved, hit.normal).distance;
        if gap < bounding_radius * 1e-4 {
            hit.point = middle;
        }
        Some(hit)
    }

    /// The earliest hit of any vertex or pair of edges. In a tie, the first that is tried wins.
    fn first_feature_hit(&self, delta: DVector<N>, target: &Self) -> Option<CastHit<N>> {
        let mut first: Option<CastHit<N>> = None;
        let mut keep_earliest = |hit: CastHit<N>| {
            if first.is_none_or(|first| hit.fraction < first.fraction) {
                first = Some(hit);
            }
        };
        for from in target.core.vertices() {
            let path = Ray {
                from,
                delta: -delta,
            };
            if let Some(hit) = target.vertex_hit(path, self) {
                keep_earliest(hit.carried_by(delta).flipped());
            }
        }
        // A ball has one vertex, and that decides everything.
        if target.is_ball() {
            return first;
        }
        for from in self.core.vertices() {
            if let Some(hit) = self.vertex_hit(Ray { from, delta }, target) {
                keep_earliest(hit);
            }
        }
        if N == 3 {
            for theirs in target.core.edges() {
                for ours in self.core.edges() {
                    if let Some(hit) = self.edge_hit(ours, delta, target, theirs) {
                        keep_earliest(hit);
                    }
                }
            }
        }
        first
    }

    fn is_ball(&self) -> bool {
        matches!(self.core, ConvexCore::Point(_))
    }

    /// A point of this shape's core at which the two shapes overlap, if they do.
    fn overlap_point(&self, target: &Self) -> Option<DVector<N>> {
        if !target.is_ball()
            && let Some(ours) = self.feature_inside(target)
        {
            return Some(ours);
        }
        let theirs = target.feature_inside(self)?;
        Some(self.core.closest(theirs))
    }

    /// A point of this shape's core that is within its radius of `other`. This looks at vertices
    /// and edges, so it can miss an `other` that only pokes into a face.
    fn feature_inside(&self, other: &Self) -> Option<DVector<N>> {
        let expanded = other.expanded(self.radius);
        let likeliest = self.core.closest(other.core.closest(self.core.centre()));
        for point in std::iter::once(likeliest).chain(self.core.vertices()) {
            if expanded.strictly_contains(point) {
                return Some(point);
            }
        }
        for (from, to) in self.core.edges() {
            let delta = to - from;
            let edge = Ray { from, delta };
            if let Some(hit) = edge.enter(&expanded) {
                return Some(edge.at(hit.fraction));
            }
        }
        None
    }
}
