//! Shapes, the exact sweeps between them, and the indexes that say which pairs to try.

mod bounds;
mod convex;
mod grid;
mod mover;
mod ray;
mod shape;
mod sweep;
mod tree;

pub use bounds::Bounds;
pub(crate) use bounds::Extent;
pub(crate) use convex::{Convex, Core};
pub(crate) use grid::{Ball, Grid, LOOSE, Sieve, Way};
pub(crate) use mover::Mover;
pub(crate) use shape::Form;
pub use shape::Shape;
pub(crate) use sweep::Touch;
pub(crate) use tree::{Cast, Tree};

use crate::math::Precise;

/// Just before the end of a line, so that what it ends on does not block it.
#[inline]
pub(crate) fn short_of<const N: usize>(from: Precise<N>, to: Precise<N>) -> Precise<N> {
    to.lerp(from, (4.0 * skin(to) / (to - from).length()).min(1.0))
}

/// A gap that survives rounding to `f32` near `point`: about eight units in the last place.
#[inline]
pub(crate) fn skin<const N: usize>(point: Precise<N>) -> f64 {
    (point.extent() + 1.0) * 1e-6
}
