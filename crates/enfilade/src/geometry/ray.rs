//! A moving point against a convex shape, in closed form. Every other sweep is built on these.

use super::convex::{is_on_edge, is_over_triangle};
use super::{Convex, ConvexCore};
use crate::math::DVector;

/// A point that moves from `from` by `delta`.
#[derive(Clone, Copy)]
pub(super) struct Ray<const N: usize> {
    pub from: DVector<N>,
    pub delta: DVector<N>,
}

/// Where a ray meets a surface from outside.
#[derive(Clone, Copy)]
pub(super) struct RayHit<const N: usize> {
    /// How far along the ray, from 0 to 1.
    pub fraction: f64,
    /// The surface's outward normal.
    pub normal: DVector<N>,
}

impl<const N: usize> Ray<N> {
    #[inline]
    pub fn at(&self, fraction: f64) -> DVector<N> {
        self.from + self.delta * fraction
    }

    /// The heights of the ray's start and end above a plane, in lengths of `normal`. Each comes
    /// from that end alone, so that one tick's last answer is exactly the next tick's first.
    #[inline]
    fn heights(&self, on_plane: DVector<N>, normal: DVector<N>) -> [f64; 2] {
        let start = (self.from - on_plane).dot(normal);
        let end = (self.at(1.0) - on_plane).dot(normal);
        [start, end]
    }

    /// A quick test that rejects most triangles near a ray: whether it stays further than the
    /// shape's radius from their plane. It is false for other shapes.
    #[inline]
    pub fn stays_off_plane(&self, shape: &Convex<N>) -> bool {
        let ConvexCore::Triangle([corner, ..]) = shape.core else {
            return false;
        };
        let normal = shape.core.winding_normal();
        let [start, end] = self.heights(corner, normal);
        let margin_squared = shape.radius * shape.radius * normal.length_squared();
        start * end > 0.0 && start * start > margin_squared && end * end > margin_squared
    }

    /// Where the ray enters a shape. It must not start inside.
    #[inline]
    pub fn enter(&self, shape: &Convex<N>) -> Option<RayHit<N>> {
        let radius = shape.radius;
        match shape.core {
            ConvexCore::Point(centre) => enter_ball(self.from - centre, self.delta, radius),
            ConvexCore::Segment(a, b) if radius == 0.0 && N == 2 => {
                let hit = self.enter_slab(a, shape.core.winding_normal(), 0.0)?;
                let along = (self.at(hit.fraction) - a).dot(b - a) / (b - a).length_squared();
                is_on_edge(along).then_some(hit)
            }
            ConvexCore::Segment(a, b) => self.enter_capsule(a, b, radius),
            ConvexCore::Triangle(corners) => {
                let normal = shape.core.winding_normal();
                if let Some(hit) = self.enter_slab(corners[0], normal, radius)
                    && is_over_triangle(corners, normal, self.at(hit.fraction))
                {
                    return Some(hit);
                }
                self.enter_edges(shape)
            }
            ConvexCore::Box { centre, axes, half } => self.enter_box(shape, centre, axes, half),
        }
    }

    /// Where the ray enters the space within `radius` of a plane, from either side.
    #[inline]
    pub fn enter_slab(
        &self,
        on_plane: DVector<N>,
        normal: DVector<N>,
        radius: f64,
    ) -> Option<RayHit<N>> {
        let [start, end] = self.heights(on_plane, normal);
        // From here on, heights are positive on the side where the ray starts.
        let side = start.signum();
        let start = start * side;
        let end = end * side;
        let normal_length = normal.length();
        let surface = radius * normal_length;
        let enters = start > 0.0 && start >= surface && end <= surface && end < start;
        if !enters {
            return None;
        }
        Some(RayHit {
            fraction: (start - surface) / (start - end),
            normal: normal * (side / normal_length),
        })
    }

    fn enter_capsule(&self, a: DVector<N>, b: DVector<N>, radius: f64) -> Option<RayHit<N>> {
        let length = (b - a).length();
        if length > 0.0 {
            // Seen along its axis, the cylinder is a ball. A ray that misses that misses both caps.
            let axis = (b - a) / length;
            let offset = (self.from - a).reject_from_unit(axis);
            if offset.length_squared() >= radius * radius {
                let hit = enter_ball(offset, self.delta.reject_from_unit(axis), radius)?;
                let along = (self.at(hit.fraction) - a).dot(axis);
                if (0.0..=length).contains(&along) {
                    return Some(hit);
                }
            }
        }
        earlier(
            enter_ball(self.from - a, self.delta, radius),
            enter_ball(self.from - b, self.delta, radius),
        )
    }

    /// Where the ray enters the capsules around a shape's edges.
    fn enter_edges(&self, shape: &Convex<N>) -> Option<RayHit<N>> {
        if shape.radius == 0.0 {
            return None;
        }
        let mut first = None;
        for (a, b) in shape.core.edges() {
            first = earlier(first, self.enter_capsule(a, b, shape.radius));
        }
        first
    }

    /// The slab test against the box expanded by its radius, and then its rounded edges.
    fn enter_box(
        &self,
        shape: &Convex<N>,
        centre: DVector<N>,
        axes: [DVector<N>; N],
        half: DVector<N>,
    ) -> Option<RayHit<N>> {
        let mut enter = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        let mut face = 0;
        let mut is_at_edge = false;
        for axis in 0..N {
            let start = (self.from - centre).dot(axes[axis]);
            let rate = self.delta.dot(axes[axis]);
            let extent = half[axis] + shape.radius;
            if rate == 0.0 {
                if start.abs() > extent {
                    return None;
                }
                continue;
            }
            let far_side = extent.copysign(rate);
            let near = (-far_side - start) / rate;
            if near >= enter {
                is_at_edge = near == enter;
            }
            if near > enter {
                enter = near;
                face = axis;
            }
            exit = exit.min((far_side - start) / rate);
        }
        // At a sharp edge, either face could be the one that is hit. So a box that is flush with
        // this one, and shows which face is open, must win the tie.
        if is_at_edge && shape.radius == 0.0 {
            enter += 1e-12;
        }
        if enter > exit || enter > 1.0 || exit <= 0.0 {
            return None;
        }

        // A ray that starts in the expanded box but outside the shape is beside a rounded edge, or
        // on a face to within rounding.
        let fraction = if enter > 0.0 { enter } else { 0.0 };
        let offset = self.at(fraction) - centre;
        let is_off_face = |axis: usize| axis != face && offset.dot(axes[axis]).abs() > half[axis];
        if shape.radius > 0.0 && (0..N).any(is_off_face) {
            return self.enter_edges(shape);
        }
        let starts_outside = enter > -1e-9;
        starts_outside.then(|| RayHit {
            fraction,
            normal: axes[face] * -self.delta.dot(axes[face]).signum(),
        })
    }
}

impl<const N: usize> Convex<N> {
    /// Whether `point` is inside and not on the surface. A ray that starts on it may leave freely.
    #[inline]
    pub(super) fn strictly_contains(&self, point: DVector<N>) -> bool {
        match self.core {
            ConvexCore::Box { centre, axes, half } if self.radius == 0.0 => {
                (0..N).all(|axis| (point - centre).dot(axes[axis]).abs() < half[axis])
            }
            _ if self.radius == 0.0 => false,
            core => (core.closest(point) - point).length_squared() < self.radius * self.radius,
        }
    }
}

/// The earlier of two hits; `a` in a tie.
#[inline]
fn earlier<const N: usize>(a: Option<RayHit<N>>, b: Option<RayHit<N>>) -> Option<RayHit<N>> {
    match (a, b) {
        (Some(first), Some(second)) if second.fraction < first.fraction => b,
        _ => a.or(b),
    }
}

/// `offset` is the ray's start, relative to the ball's centre.
#[inline]
fn enter_ball<const N: usize>(
    offset: DVector<N>,
    delta: DVector<N>,
    radius: f64,
) -> Option<RayHit<N>> {
    let closing = -offset.dot(delta);
    if closing <= 0.0 || radius == 0.0 {
        return None;
    }
    // This works back from the closest approach, as the textbook discriminant cancels badly for a
    // small ball far away.
    let inverse_length_squared = 1.0 / delta.length_squared();
    let closest = closing * inverse_length_squared;
    let half_chord_squared = radius * radius - (offset + delta * closest).length_squared();
    if half_chord_squared < 0.0 {
        return None;
    }
    let fraction = closest - (half_chord_squared * inverse_length_squared).sqrt();
    let fraction = if fraction > 0.0 { fraction } else { 0.0 };
    (fraction <= 1.0).then(|| RayHit {
        fraction,
        normal: (offset + delta * fraction) / radius,
    })
}
