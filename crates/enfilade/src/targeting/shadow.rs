//! Whether walls hide all of a box from an eye.

use crate::geometry::{Bounds, Convex};
use crate::math::{DVector, Vector};

/// The most times that an edge is halved, to find where two shadows overlap on it.
const MAX_HALVINGS: u32 = 8;

/// The points that a convex obstacle hides from an eye. They are a convex set.
#[derive(Clone, Copy)]
pub(super) struct Shadow<const N: usize> {
    pub eye: DVector<N>,
    pub obstacle: Convex<N>,
}

impl<const N: usize> Shadow<N> {
    fn contains(&self, point: DVector<N>) -> bool {
        let eye = Convex::ball(self.eye, 0.0);
        eye.sweep(point - self.eye, &self.obstacle).is_some()
    }

    /// A corner of a box that it leaves out. With none, it covers the box.
    pub fn corner_outside(&self, bounds: Bounds<N>) -> Option<DVector<N>> {
        let mut corners = bounds.corners().map(Vector::to_f64);
        corners.find(|&corner| !self.contains(corner))
    }

    /// Whether it and another are sure to cover a box between them. Two convex sets cannot enclose
    /// a hole, so it is enough that they cover its edges.
    pub fn covers_with(&self, other: &Self, bounds: Bounds<N>) -> bool {
        let mut corners = [(DVector::default(), false); 8];
        for (place, corner) in corners.iter_mut().zip(bounds.corners()) {
            let corner = corner.to_f64();
            let is_ours = self.contains(corner);
            if !is_ours && !other.contains(corner) {
                return false;
            }
            *place = (corner, is_ours);
        }
        (0..1 << N).all(|index| {
            let (corner, is_ours) = corners[index];
            let mut neighbours = (0..N).map(|axis| corners[index ^ 1 << axis]);
            !is_ours || neighbours.all(|(end, is_ours)| is_ours || self.meets(other, corner, end))
        })
    }

    /// Whether a point is found in both shadows, between a point in this one and one in the other.
    fn meets(&self, other: &Self, mut ours: DVector<N>, mut theirs: DVector<N>) -> bool {
        for _ in 0..MAX_HALVINGS {
            let middle = ours.lerp(theirs, 0.5);
            match (self.contains(middle), other.contains(middle)) {
                (true, true) => return true,
                (true, false) => ours = middle,
                (false, true) => theirs = middle,
                (false, false) => return false,
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::RoundedBox;
    use crate::math::{Random, Rotation};

    fn check_against_points<const N: usize>() {
        let random = &mut Random::new(5, N as u64, 0);
        let mut covered_only_together = 0;
        for _ in 0..4000 {
            let [a, b] = [(); 2].map(|()| {
                let mut half = random.in_box::<N>(2.0).abs() + Vector::splat(1.0);
                half[0] = 0.1;
                let centre = Vector::X * 5.0 + random.in_box(2.0);
                let wall = RoundedBox { half, radius: 0.0 };
                Shadow {
                    eye: DVector::default(),
                    obstacle: wall.to_convex(centre.to_f64(), Rotation::IDENTITY),
                }
            });
            let centre = Vector::X * 12.0 + random.in_box(2.0);
            let bounds = Bounds::new(centre, centre).expanded(3.0);
            if !a.covers_with(&b, bounds) {
                continue;
            }
            for _ in 0..200 {
                let point = (centre + random.in_box(3.0)).to_f64();
                assert!(a.contains(point) || b.contains(point));
            }
            let needs_both = [a, b].iter().all(|it| it.corner_outside(bounds).is_some());
            covered_only_together += u32::from(needs_both);
        }
        assert!(covered_only_together > 20, "{covered_only_together}");
    }

    #[test]
    fn a_box_that_two_shadows_cover_has_no_point_in_view() {
        check_against_points::<2>();
        check_against_points::<3>();
    }
}
