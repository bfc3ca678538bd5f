//! The size and number of the grid's cells, and the mapping from space onto them.

use super::Ball;
use crate::geometry::Bounds;
use crate::math::{Real, Vector};

/// The number of subcells along each side of a cell, so that a cell's mask is a `u16`.
pub(super) const SUBCELLS: i32 = 4;

/// Subcell coordinates are clamped to this, which keeps their differences within `i32`.
pub(super) const MAX_SUBCELL: f32 = 1e9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    /// The world axes that are the grid's x and y.
    pub axes: [usize; 2],
    /// The grid has 2 to this power cells each way.
    pub bits: u32,
    pub subcells_per_unit: f32,
    /// A sweep that stays this close to its middle, radius included, needs only one cell.
    pub reach: f32,
    /// How far a ball can move before it is inserted again.
    pub margin: f32,
}

/// A rectangle of subcells or of cells. All four sides are included.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    pub top: i32,
}

impl Rect {
    /// The cells that hold this rectangle of subcells.
    #[inline]
    pub fn cells(self) -> Self {
        let shift = SUBCELLS.ilog2();
        Self {
            left: self.left >> shift,
            right: self.right >> shift,
            bottom: self.bottom >> shift,
            top: self.top >> shift,
        }
    }
}

impl Layout {
    /// Fits a layout to a sample of `balls`, of which at least one must be present.
    pub fn choose<const N: usize>(balls: &[Ball<N>], reach: f32) -> Self {
        const SAMPLES: usize = 16;
        let samples: [Ball<N>; SAMPLES] =
            std::array::from_fn(|sample| next_present(balls, sample * balls.len() / SAMPLES));
        let mut radii = samples.map(|ball| ball.radius);
        radii.sort_unstable_by(f32::total_cmp);
        let upper_quartile_radius = radii[SAMPLES * 3 / 4];
        let centres = Bounds::from_points(samples.map(|ball| ball.centre));
        let spread = centres.size().resize::<3>();
        let axes = widest_axes(spread);

        // At least four cells for each ball, from 32 to 2048 of them each way.
        let cell_count = (4 * balls.len()).next_power_of_two();
        let bits = cell_count.ilog2().div_ceil(2).clamp(5, 11);

        // Where balls are sparse, cells can be generous. With no sweeps to serve, so can margins.
        let has_sweeps = reach != 0.0;
        let ball_width = 2.0 * (upper_quartile_radius + reach);
        let size_to_fit = spread[axes[0]].min(spread[axes[1]]) / (1 << bits) as f32;
        let wanted_size = size_to_fit * if has_sweeps { 1.0 } else { 2.0 };
        // Where the reach is most of a ball's width, as with lasers, smaller cells keep lists short.
        let least_size = (1.4 * ball_width).min(0.5 * ball_width + 5.4 * upper_quartile_radius);
        let cell_size = wanted_size.clamp(least_size, 8.0 * ball_width);
        let cell_size = cell_size.max(1e-6);
        let margin = if has_sweeps {
            ball_width / 10.0
        } else {
            (cell_size - ball_width) / 2.0
        };
        Self {
            axes,
            bits,
            subcells_per_unit: SUBCELLS as f32 / cell_size,
            reach,
            margin,
        }
    }

    pub fn cell_count(&self) -> usize {
        1 << (2 * self.bits)
    }

    #[inline]
    pub fn cell_size(&self) -> f32 {
        SUBCELLS as f32 / self.subcells_per_unit
    }

    /// This rounds toward zero, as the broad phase does. All that matters is that order is kept.
    #[inline]
    fn subcell(&self, coordinate: f32) -> i32 {
        let scaled = coordinate * self.subcells_per_unit;
        scaled.exact_max(-MAX_SUBCELL).exact_min(MAX_SUBCELL) as i32
    }

    /// The subcells under the square around a ball.
    #[inline]
    pub fn subcells_under<const N: usize>(&self, centre: Vector<N>, radius: f32) -> Rect {
        let [x, y] = if N == 2 {
            [centre[0], centre[1]]
        } else {
            // The `min` changes nothing, but spares a bounds check.
            self.axes.map(|axis| centre[axis.min(N - 1)])
        };
        Rect {
            left: self.subcell(x - radius),
            right: self.subcell(x + radius),
            bottom: self.subcell(y - radius),
            top: self.subcell(y + radius),
        }
    }

    /// The index of the cell at any cell coordinates, which wrap around.
    #[inline]
    pub fn cell_index(&self, x: i32, y: i32) -> usize {
        let wrap = (1 << self.bits) - 1;
        ((y & wrap) << self.bits | x & wrap) as usize
    }
}

/// The first ball from `start` on that is present, wrapping around.
fn next_present<const N: usize>(balls: &[Ball<N>], start: usize) -> Ball<N> {
    let mut wrapped = balls[start..].iter().chain(balls).copied();
    wrapped.find(Ball::is_present).unwrap_or(Ball::ABSENT)
}

/// The two axes with the most spread, in order. In a tie the later axis is left out, so 2D has x
/// and y.
fn widest_axes(spread: Vector<3>) -> [usize; 2] {
    let axes = (0..3).rev();
    let narrowest = axes.min_by(|&a, &b| spread[a].total_cmp(&spread[b]));
    match narrowest {
        Some(0) => [1, 2],
        Some(1) => [0, 2],
        _ => [0, 1],
    }
}
