//! Bounding balls, and conservative tests between them.

use crate::geometry::Bounds;
use crate::math::{Real, Vector};

/// Radii grow by this fraction of the lengths involved, which outweighs the rounding of every test
/// in the grid.
pub(super) const PADDING: f32 = 2e-6;

/// A ball, or one in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball<const N: usize, T = f32> {
    pub centre: Vector<N, T>,
    pub radius: T,
}

impl<const N: usize> Ball<N> {
    /// For an id that has nothing to be found. It fails every test of distance.
    pub const ABSENT: Self = Self {
        centre: Vector::splat(f32::NAN),
        radius: 0.0,
    };

    /// A ball that is a little larger than asked for, to allow for rounding.
    #[inline]
    pub fn padded(centre: Vector<N>, radius: f32) -> Self {
        // A sum, and not the largest coordinate: choosing between floats is slow in WebAssembly.
        let mut magnitude = radius;
        for coordinate in centre.0 {
            magnitude += coordinate.abs();
        }
        Self {
            centre,
            radius: radius + magnitude * PADDING,
        }
    }

    #[inline]
    pub(super) fn is_present(&self) -> bool {
        !self.centre[0].is_nan()
    }

    /// The box that a sweep of some radius must enter to touch it.
    #[inline(always)]
    pub fn entry_bounds(&self, radius: f32) -> Bounds<N> {
        Bounds::new(self.centre, self.centre).expanded((self.radius + radius) * (1.0 + PADDING))
    }

    #[inline]
    pub fn overlaps(&self, centre: Vector<N>, radius: f32) -> bool {
        let radii = radius + self.radius;
        (self.centre - centre).length_squared() <= radii * radii
    }
}

/// A ball that moves in a straight line, or one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct SweptBall<const N: usize, T = f32> {
    pub(super) from: Vector<N, T>,
    pub(super) delta: Vector<N, T>,
    inverse_length_squared: T,
    /// With padding.
    pub(super) radius: T,
}

impl<const N: usize, T: Real> SweptBall<N, T> {
    #[inline(always)]
    pub fn new(from: Vector<N, T>, to: Vector<N, T>, radius: T) -> Self {
        let delta = to - from;
        // The addend keeps a ball that stands still from giving NaN.
        let length_squared = delta.length_squared() + radius.constant(1e-30);
        Self {
            from,
            delta,
            inverse_length_squared: radius.constant(1.0) / length_squared,
            radius: radius + (delta.max_abs() + radius) * radius.constant(PADDING),
        }
    }

    /// False only if it surely misses `ball`.
    #[inline(always)]
    pub fn may_touch(&self, ball: &Ball<N, T>) -> T::Mask {
        let zero = ball.radius.constant(0.0);
        let one = ball.radius.constant(1.0);
        let fraction = (ball.centre - self.from).dot(self.delta) * self.inverse_length_squared;
        let closest = self.from + self.delta * fraction.exact_max(zero).exact_min(one);
        let distance_squared = (ball.centre - closest).length_squared();
        let radii = ball.radius + self.radius;
        distance_squared.less_or_equal(radii * radii)
    }
}
