//! Axis-aligned boxes.

use serde::{Deserialize, Serialize};

use crate::Vector;
use crate::check::{self, Checked};
use crate::limits::EDGE_OF_SPACE;
use crate::math::Real;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds<const N: usize> {
    /// Its lowest corner.
    pub min: Vector<N>,
    /// Its highest corner.
    pub max: Vector<N>,
}

/// The box around a straight way, or one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct SweptBounds<const N: usize, T> {
    least: Vector<N, T>,
    most: Vector<N, T>,
}

impl<const N: usize, T: Real> SweptBounds<N, T> {
    #[inline(always)]
    pub fn new(from: Vector<N, T>, to: Vector<N, T>) -> Self {
        let (mut least, mut most) = (from, to);
        for axis in 0..N {
            (least[axis], most[axis]) = from[axis].fast_min_max(to[axis]);
        }
        Self { least, most }
    }

    #[inline(always)]
    pub fn misses(&self, bounds: &Bounds<N>) -> T::Mask {
        let [min, max] = [
            Vector::broadcast(self.least[0], bounds.min),
            Vector::broadcast(self.least[0], bounds.max),
        ];
        let mut misses = max[0].less_than(self.least[0]) | self.most[0].less_than(min[0]);
        for axis in 1..N {
            misses = misses
                | max[axis].less_than(self.least[axis])
                | self.most[axis].less_than(min[axis]);
        }
        misses
    }
}

impl<const N: usize> Bounds<N> {
    pub(crate) const EMPTY: Self = Self {
        min: Vector([f32::INFINITY; N]),
        max: Vector([f32::NEG_INFINITY; N]),
    };

    /// As far as anything may go.
    pub(crate) const ALL: Self = Self {
        min: Vector([-EDGE_OF_SPACE; N]),
        max: Vector([EDGE_OF_SPACE; N]),
    };

    /// The box between two corners.
    pub fn new(min: impl Into<Vector<N>>, max: impl Into<Vector<N>>) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }

    /// Whether a point is inside it or on its surface.
    #[inline]
    pub fn contains(&self, point: impl Into<Vector<N>>) -> bool {
        self.contains_lanes(point.into())
    }

    #[inline(always)]
    pub(crate) fn contains_lanes<T: Real>(&self, point: Vector<N, T>) -> T::Mask {
        let (min, max) = (
            Vector::broadcast(point[0], self.min),
            Vector::broadcast(point[0], self.max),
        );
        let mut inside = min[0].less_or_equal(point[0]) & point[0].less_or_equal(max[0]);
        for axis in 1..N {
            inside = inside
                & min[axis].less_or_equal(point[axis])
                & point[axis].less_or_equal(max[axis]);
        }
        inside
    }

    pub(crate) fn from_points(points: impl IntoIterator<Item = Vector<N>>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self {
                min: point,
                max: point,
            })
        })
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: self.min.zip_map(other.min, Real::exact_min),
            max: self.max.zip_map(other.max, Real::exact_max),
        }
    }

    pub(crate) fn expanded(self, margin: f32) -> Self {
        Self {
            min: self.min.map(|low| low - margin),
            max: self.max.map(|high| high + margin),
        }
    }

    #[inline]
    pub(crate) fn size(self) -> Vector<N> {
        self.max - self.min
    }

    /// The share of the way from `from` to `to` at which a point leaves.
    pub(crate) fn exit_fraction(&self, from: Vector<N>, to: Vector<N>) -> Option<f64> {
        if !self.contains(from) || !to.is_finite() {
            return Some(0.0);
        }
        let crossings = (0..N).filter_map(|axis| {
            let edge = to[axis].clamp(self.min[axis], self.max[axis]);
            let along = |value: f32| f64::from(value) - f64::from(from[axis]);
            (edge != to[axis]).then(|| along(edge) / along(to[axis]))
        });
        crossings.reduce(Real::exact_min)
    }

    pub(crate) fn check(&self) -> Checked {
        check::vector("min", self.min)?;
        check::vector("max", self.max)?;
        check::that(
            "max",
            self.size().0.iter().all(|&side| side > 0.0),
            "must be above `min` on every axis",
        )
    }
}
