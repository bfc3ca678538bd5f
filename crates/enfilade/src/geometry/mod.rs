//! Shapes, the exact sweeps between them, and the indexes that say which pairs to try.

mod bounds;
mod convex;
mod grid;
mod moving;
mod ray;
mod shape;
mod sweep;
mod tree;

pub use bounds::Bounds;
pub(crate) use bounds::SweptBounds;
pub(crate) use convex::{Convex, ConvexCore};
pub(crate) use grid::{Ball, BroadPhaseScratch, Grid, MAX_UNGRIDDED, SweptBall};
pub(crate) use moving::MovingShape;
pub(crate) use shape::RoundedBox;
pub use shape::Shape;
pub(crate) use sweep::CastHit;
pub(crate) use tree::{BallCast, Tree};

use crate::math::DVector;

/// Just before the end of a line, so that what it ends on does not block it.
#[inline]
pub(crate) fn stop_short<const N: usize>(from: DVector<N>, to: DVector<N>) -> DVector<N> {
    to.lerp(from, (4.0 * slop(to) / (to - from).length()).min(1.0))
}

/// A gap that survives rounding to `f32` near `point`: about eight units in the last place.
#[inline]
pub(crate) fn slop<const N: usize>(point: DVector<N>) -> f64 {
    (point.max_abs() + 1.0) * 1e-6
}
