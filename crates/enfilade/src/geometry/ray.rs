//! A moving point against a shape grown by a radius, in closed form. Every other sweep is built on these.

use super::convex::{SEAM, over_triangle};
use super::{Convex, ConvexCore};
use crate::math::DVector;

/// Where a ray meets a surface from outside.
#[derive(Clone, Copy)]
pub(super) struct Entry<const N: usize> {
    /// The share of the ray's length.
    pub fraction: f64,
    pub normal: DVector<N>,
}

#[derive(Clone, Copy)]
pub(super) struct Ray<const N: usize> {
    pub from: DVector<N>,
    pub delta: DVector<N>,
}

#[inline]
pub(super) fn earlier<const N: usize>(
    a: Option<Entry<N>>,
    b: Option<Entry<N>>,
) -> Option<Entry<N>> {
    match (a, b) {
        (Some(first), Some(second)) if second.fraction < first.fraction => b,
        _ => a.or(b),
    }
}

impl<const N: usize> Ray<N> {
    #[inline]
    fn at(&self, share: f64) -> DVector<N> {
        self.from + self.delta * share
    }

    /// Whether it starts strictly inside. One that starts on the surface may leave freely.
    #[inline]
    pub fn starts_inside(&self, shape: &Convex<N>) -> bool {
        match shape.core {
            ConvexCore::Box { centre, axes, half } if shape.radius == 0.0 => {
                (0..N).all(|axis| (self.from - centre).dot(axes[axis]).abs() < half[axis])
            }
            _ if shape.radius == 0.0 => false,
            core => {
                (core.closest(self.from) - self.from).length_squared() < shape.radius * shape.radius
            }
        }
    }

    /// A quick test that most triangles near a ray fail: whether it comes within the radius of their plane.
    #[inline]
    pub fn passes_clear_of(&self, shape: &Convex<N>) -> bool {
        let ConvexCore::Triangle([corner, ..]) = shape.core else {
            return false;
        };
        let normal = shape.core.winding_normal();
        let (start, end) = (
            (self.from - corner).dot(normal),
            (self.at(1.0) - corner).dot(normal),
        );
        let least = shape.radius * shape.radius * normal.length_squared();
        start * end > 0.0 && start * start > least && end * end > least
    }

    /// For a ray that does not start inside.
    #[inline]
    pub fn enter(&self, shape: &Convex<N>) -> Option<Entry<N>> {
        let radius = shape.radius;
        match shape.core {
            ConvexCore::Point(centre) => enter_ball(self.from - centre, self.delta, radius),
            ConvexCore::Segment(a, b) if radius == 0.0 && N == 2 => {
                let entry = self.enter_slab(a, shape.core.winding_normal(), 0.0)?;
                let along = (self.at(entry.fraction) - a).dot(b - a) / (b - a).length_squared();
                (-SEAM..=1.0 + SEAM).contains(&along).then_some(entry)
            }
            ConvexCore::Segment(a, b) => self.enter_capsule(a, b, radius),
            ConvexCore::Triangle(corners) => {
                let normal = shape.core.winding_normal();
                let face = self.enter_slab(corners[0], normal, radius);
                let face =
                    face.filter(|entry| over_triangle(corners, normal, self.at(entry.fraction)));
                face.or_else(|| self.enter_edges(shape))
            }
            ConvexCore::Box { centre, axes, half } => self.enter_box(shape, centre, axes, half),
        }
    }

    /// Into the space within `radius` of a plane, from either side.
    #[inline]
    pub fn enter_slab(
        &self,
        on_plane: DVector<N>,
        normal: DVector<N>,
        radius: f64,
    ) -> Option<Entry<N>> {
        // Each end's height comes from that end alone, so that one tick's last answer is the next tick's first.
        let (start, end) = (
            (self.from - on_plane).dot(normal),
            (self.at(1.0) - on_plane).dot(normal),
        );
        let (side, length) = (start.signum(), normal.length());
        let (start, end, thickness) = (start * side, end * side, radius * length);
        let enters = start > 0.0 && start >= thickness && end <= thickness && end < start;
        enters.then(|| Entry {
            fraction: (start - thickness) / (start - end),
            normal: normal * (side / length),
        })
    }

    fn enter_capsule(&self, a: DVector<N>, b: DVector<N>, radius: f64) -> Option<Entry<N>> {
        let length = (b - a).length();
        if length > 0.0 {
            let axis = (b - a) / length;
            let offset = (self.from - a).reject_from_unit(axis);
            if offset.length_squared() >= radius * radius {
                let side = enter_ball(offset, self.delta.reject_from_unit(axis), radius)?;
                if (0.0..=length).contains(&(self.at(side.fraction) - a).dot(axis)) {
                    return Some(side);
                }
            }
        }
        earlier(
            enter_ball(self.from - a, self.delta, radius),
            enter_ball(self.from - b, self.delta, radius),
        )
    }

    fn enter_edges(&self, shape: &Convex<N>) -> Option<Entry<N>> {
        if shape.radius == 0.0 {
            return None;
        }
        shape
            .core
            .edges()
            .map(|(a, b)| self.enter_capsule(a, b, shape.radius))
            .fold(None, earlier)
    }

    fn enter_box(
        &self,
        shape: &Convex<N>,
        centre: DVector<N>,
        axes: [DVector<N>; N],
        half: DVector<N>,
    ) -> Option<Entry<N>> {
        let (mut enter, mut leave, mut face) = (f64::NEG_INFINITY, f64::INFINITY, 0);
        for axis in 0..N {
            let (start, rate) = (
                (self.from - centre).dot(axes[axis]),
                self.delta.dot(axes[axis]),
            );
            let edge = half[axis] + shape.radius;
            if rate == 0.0 {
                if start.abs() > edge {
                    return None;
                }
                continue;
            }
            let edge = edge.copysign(rate);
            let (near, far) = ((-edge - start) / rate, (edge - start) / rate);
            if near > enter {
                (enter, face) = (near, axis);
            }
            leave = leave.min(far);
        }
        if enter > leave || enter > 1.0 || leave <= 0.0 {
            return None;
        }
        // Starting within the grown box but outside the shape means starting by a rounded edge, or on a face to
        // within rounding.
        let share = if enter > 0.0 { enter } else { 0.0 };
        let offset = self.at(share) - centre;
        let beyond = |axis: usize| offset.dot(axes[axis]).abs() > half[axis];
        if shape.radius > 0.0 && (0..N).any(|axis| axis != face && beyond(axis)) {
            return self.enter_edges(shape);
        }
        (enter > -1e-9).then(|| Entry {
            fraction: share,
            normal: axes[face] * -self.delta.dot(axes[face]).signum(),
        })
    }
}

/// `offset` is the ray's start, from the ball's centre.
#[inline]
fn enter_ball<const N: usize>(
    offset: DVector<N>,
    delta: DVector<N>,
    radius: f64,
) -> Option<Entry<N>> {
    let closing = -offset.dot(delta);
    if closing <= 0.0 || radius == 0.0 {
        return None;
    }
    // From the nearest approach, as the textbook discriminant cancels badly for a small ball far away.
    let per_squared = 1.0 / delta.length_squared();
    let nearest = closing * per_squared;
    let spare = radius * radius - (offset + delta * nearest).length_squared();
    if spare < 0.0 {
        return None;
    }
    let share = nearest - (spare * per_squared).sqrt();
    let share = if share > 0.0 { share } else { 0.0 };
    (share <= 1.0).then(|| Entry {
        fraction: share,
        normal: (offset + delta * share) / radius,
    })
}
