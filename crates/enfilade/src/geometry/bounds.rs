//! Axis-aligned boxes.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::limits::EDGE_OF_SPACE;
use crate::math::{Real, Vector};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds<const N: usize> {
    /// Its lowest corner.
    pub min: Vector<N>,
    /// Its highest corner.
    pub max: Vector<N>,
}

impl<const N: usize> Bounds<N> {
    /// The box that holds nothing, and so changes no union.
    pub(crate) const EMPTY: Self = Self {
        min: Vector::splat(f32::INFINITY),
        max: Vector::splat(f32::NEG_INFINITY),
    };

    /// As far as anything may go.
    pub(crate) const ALL: Self = Self {
        min: Vector::splat(-EDGE_OF_SPACE),
        max: Vector::splat(EDGE_OF_SPACE),
    };

    /// Makes the box with these lowest and highest corners.
    pub fn new(min: impl Into<Vector<N>>, max: impl Into<Vector<N>>) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    /// Returns whether a point is inside the box or on its surface.
    #[inline]
    pub fn contains(&self, point: impl Into<Vector<N>>) -> bool {
        self.contains_lanes(point.into())
    }

    /// As [`contains`](Self::contains), for a point in each lane.
    #[inline(always)]
    pub(crate) fn contains_lanes<T: Real>(&self, point: Vector<N, T>) -> T::Mask {
        let min = Vector::broadcast(point[0], self.min);
        let max = Vector::broadcast(point[0], self.max);
        let mut inside = min[0].less_or_equal(point[0]) & point[0].less_or_equal(max[0]);
        for axis in 1..N {
            inside = inside & min[axis].less_or_equal(point[axis]);
            inside = inside & point[axis].less_or_equal(max[axis]);
        }
        inside
    }

    #[inline]
    pub(crate) fn from_points(points: impl IntoIterator<Item = Vector<N>>) -> Self {
        let mut bounds = Self::EMPTY;
        for point in points {
            bounds = bounds.union(Self::new(point, point));
        }
        bounds
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub(crate) fn expanded(self, margin: f32) -> Self {
        Self {
            min: self.min - Vector::splat(margin),
            max: self.max + Vector::splat(margin),
        }
    }

    #[inline]
    pub(crate) fn size(self) -> Vector<N> {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn centre(self) -> Vector<N> {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn corners(self) -> impl Iterator<Item = Vector<N>> {
        let sides = [self.min, self.max];
        (0..1 << N)
            .map(move |corner: usize| Vector(std::array::from_fn(|i| sides[corner >> i & 1][i])))
    }

    /// The fraction of the way from `from` to `to` at which a point leaves the box, if it does. It
    /// is 0 if the point starts outside, or if `to` is not finite.
    pub(crate) fn exit_fraction(&self, from: Vector<N>, to: Vector<N>) -> Option<f64> {
        if !self.contains(from) || !to.is_finite() {
            return Some(0.0);
        }
        let mut earliest: Option<f64> = None;
        for axis in 0..N {
            let side = to[axis].clamp(self.min[axis], self.max[axis]);
            if side == to[axis] {
                continue;
            }
            let start = f64::from(from[axis]);
            let fraction = (f64::from(side) - start) / (f64::from(to[axis]) - start);
            earliest = Some(earliest.map_or(fraction, |other| other.exact_min(fraction)));
        }
        earliest
    }

    pub(crate) fn check(&self) -> Checked {
        check::vector("min", self.min)?;
        check::vector("max", self.max)?;
        let has_volume = self.size().0.iter().all(|&side| side > 0.0);
        check::that("max", has_volume, "must be above `min` on every axis")
    }
}

/// The box around a straight move, or one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct SweptBounds<const N: usize, T> {
    min: Vector<N, T>,
    max: Vector<N, T>,
}

impl<const N: usize, T: Real> SweptBounds<N, T> {
    #[inline(always)]
    pub fn new(from: Vector<N, T>, to: Vector<N, T>) -> Self {
        let mut bounds = Self { min: from, max: to };
        for axis in 0..N {
            (bounds.min[axis], bounds.max[axis]) = from[axis].fast_min_max(to[axis]);
        }
        bounds
    }

    /// Whether it is wholly outside `bounds`.
    #[inline(always)]
    pub fn misses(&self, bounds: &Bounds<N>) -> T::Mask {
        let min = Vector::broadcast(self.min[0], bounds.min);
        let max = Vector::broadcast(self.min[0], bounds.max);
        let mut misses = max[0].less_than(self.min[0]) | self.max[0].less_than(min[0]);
        for axis in 1..N {
            misses = misses | max[axis].less_than(self.min[axis]);
            misses = misses | self.max[axis].less_than(min[axis]);
        }
        misses
    }
}
