//! Shapes, the exact sweeps between them, and the indexes that say which pairs to sweep.
//!
//! A [`Shape`] is what users give. It becomes a [`RoundedBox`], which a pose turns into a
//! [`Convex`], and two poses into a [`MovingShape`]. Sweeps between those work in `f64` and give a
//! [`CastHit`]. The [`Grid`] indexes what moves and the [`Tree`] what stands still. Both work in
//! `f32` and are conservative: they may offer too much, but never too little.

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
pub(crate) use convex::{Convex, ConvexCore, Nearest};
pub(crate) use grid::{Ball, BroadPhaseScratch, FEW_BALLS, Grid, MAX_UNGRIDDED, SweptBall};
pub(crate) use moving::MovingShape;
pub(crate) use shape::RoundedBox;
pub use shape::Shape;
pub(crate) use sweep::CastHit;
pub(crate) use tree::{BallCast, Tree};

use crate::math::DVector;

/// A bounding radius is scaled by this, so that rounding cannot leave it too small.
const ROUND_UP: f32 = 1.000_001;

/// A gap that survives rounding to `f32` near `point`: about eight units in the last place.
#[inline]
pub(crate) fn slop<const N: usize>(point: DVector<N>) -> f64 {
    (point.max_abs() + 1.0) * 1e-6
}

/// A point just before the end of a line, so that the surface it ends on does not block it.
#[inline]
pub(crate) fn stop_short<const N: usize>(from: DVector<N>, to: DVector<N>) -> DVector<N> {
    let fraction = 4.0 * slop(to) / (to - from).length();
    to.lerp(from, fraction.min(1.0))
}
