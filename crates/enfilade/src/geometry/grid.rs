//! The index of things that move, made anew each tick.
//!
//! Each thing is a ball around its whole move. Balls are filed in a grid over the two axes on which they spread
//! most. The grid wraps around, so it needs no bounds. They are filed grown by the reach of a typical projectile's
//! tick, so that such a projectile looks in one cell only, and first at one bit: each cell keeps a mask of which of
//! its sixteen squares hold anything.

use fearless_simd::prelude::*;

use super::Bounds;
use crate::Vector;
use crate::handle::reusing_clone;
use crate::math::Real;
use crate::math::simd::Lanes;

/// Up to this many balls are quicker to test one by one.
const FEW: usize = 8;
/// A ball wider than this many cells is tested one by one too.
const WIDEST: i32 = 12;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball<const N: usize> {
    pub centre: Vector<N>,
    pub radius: f32,
    pub id: u32,
}

impl<const N: usize> Ball<N> {
    /// Whether a ball of `radius` may touch this one on its way along `delta`.
    #[inline(always)]
    fn is_near<T: Real>(&self, from: Vector<N, T>, delta: Vector<N, T>, per_squared: T, radius: T) -> T::Mask {
        let offset = Vector::constant(radius, self.centre) - from;
        let share = (offset.dot(delta) * per_squared).greater(radius.constant(0.0)).lesser(radius.constant(1.0));
        let reach = radius + radius.constant(self.radius);
        (offset - delta * share).squared().at_most(reach * reach)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Grid<const N: usize> {
    balls: Vec<Ball<N>>,
    /// The balls that are not filed in cells.
    loose: Vec<Ball<N>>,
    layout: Layout,
    /// By cell; empty if every ball is loose.
    squares: Vec<u16>,
    /// By cell, its first entry. Meaningless where `squares` is zero.
    first: Vec<u32>,
    /// Each ball with the next entry of its cell.
    entries: Vec<(Ball<N>, u32)>,
}
reusing_clone!([const N: usize] Grid<N> { balls, loose, layout, squares, first, entries });

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    axes: [usize; 2],
    /// The grid has 2 to this power cells each way.
    bits: u32,
    squares_per_length: f32,
    reach: f32,
}

/// Keeps square numbers within `i32`.
const FARTHEST: f32 = 1e9;

impl Layout {
    /// Rounds toward zero, as the kernel does. All that matters is that the order is kept.
    #[inline]
    fn square(&self, coordinate: f32) -> i32 {
        (coordinate * self.squares_per_length).clamp(-FARTHEST, FARTHEST) as i32
    }

    /// The first and last square on each axis.
    #[inline]
    fn cover<const N: usize>(&self, centre: Vector<N>, radius: f32) -> [[i32; 2]; 2] {
        let along = |axis: usize| [self.square(centre[axis % N] - radius), self.square(centre[axis % N] + radius)];
        [along(self.axes[0]), along(self.axes[1])]
    }

    #[inline]
    fn cell(&self, x: i32, y: i32) -> usize {
        let wrap = (1 << self.bits) - 1;
        ((y & wrap) << self.bits | x & wrap) as usize
    }
}

/// What to add to a radius to outweigh the rounding of the tests in this file.
#[inline(always)]
fn padded<const N: usize, T: Real>(radius: T, from: Vector<N, T>, delta: Vector<N, T>) -> T {
    radius + (from.extent() + delta.extent() + radius) * radius.constant(2e-6)
}

#[inline(always)]
fn per_squared<const N: usize, T: Real>(delta: Vector<N, T>) -> T {
    delta[0].constant(1.0) / (delta.squared() + delta[0].constant(1e-30))
}

impl<const N: usize> Grid<N> {
    /// `reach` is half the length, plus the radius, of the sweeps that should be quickest.
    pub fn rebuild(&mut self, balls: impl Iterator<Item = Ball<N>>, reach: impl FnOnce() -> f32) {
        self.balls.clear();
        let pad = |ball: Ball<N>| Ball { radius: padded(ball.radius, ball.centre, Vector::ZERO), ..ball };
        self.balls.extend(balls.map(pad));
        if self.balls.len() <= FEW {
            self.squares.clear();
            self.loose.clone_from(&self.balls);
            return;
        }
        self.layout = self.choose_layout(reach());
        while !self.file() {
            self.layout.squares_per_length /= 4.0;
        }
    }

    fn choose_layout(&self, reach: f32) -> Layout {
        const SAMPLES: usize = 16;
        let sample: [Ball<N>; SAMPLES] =
            std::array::from_fn(|index| self.balls[index * self.balls.len() / SAMPLES]);
        let mut radii = sample.map(|ball| ball.radius);
        radii.sort_unstable_by(f32::total_cmp);
        let spread = Bounds::around(sample.map(|ball| ball.centre)).size().resize::<3>();
        let flattest = (0..3).rev().min_by(|&a, &b| spread[a].total_cmp(&spread[b])).unwrap_or(2);
        let axes = [usize::from(flattest == 0), if flattest == 2 { 1 } else { 2 }];
        let bits = ((4 * self.balls.len()).next_power_of_two().ilog2().div_ceil(2)).clamp(5, 11);
        // Cells no smaller than a ball, and where balls are sparse no smaller than is needed to span them.
        let sparse = spread[axes[0]].min(spread[axes[1]]) / (1 << bits) as f32;
        let width = 2.0 * (radii[SAMPLES * 3 / 4] + reach);
        let cell = sparse.clamp(1.3 * width, 4.0 * width).max(1e-6);
        Layout { axes, bits, squares_per_length: 4.0 / cell, reach }
    }

    /// Fails if the cells are too small for too many of the balls.
    fn file(&mut self) -> bool {
        let layout = self.layout;
        self.squares.clear();
        self.squares.resize(1 << (2 * layout.bits), 0);
        self.first.resize(self.squares.len(), END);
        self.entries.clear();
        self.entries.reserve(4 * self.balls.len());
        self.loose.clear();
        for ball in &self.balls {
            let [[left, right], [bottom, top]] = layout.cover(ball.centre, ball.radius + layout.reach);
            if (right - left).max(top - bottom) > 4 * WIDEST {
                self.loose.push(*ball);
                if self.loose.len() > 4 * FEW {
                    return false;
                }
                continue;
            }
            for y in bottom >> 2..(top >> 2) + 1 {
                let rows = 0xffff << (4 * (bottom - 4 * y).max(0)) & 0xffff >> (4 * (4 * y + 3 - top).max(0));
                for x in left >> 2..(right >> 2) + 1 {
                    let columns = 0xf << (left - 4 * x).max(0) & 0xf >> (4 * x + 3 - right).max(0);
                    let cell = layout.cell(x, y);
                    let next = if self.squares[cell] == 0 { END } else { self.first[cell] };
                    self.squares[cell] |= (rows & (columns * 0x1111)) as u16;
                    self.first[cell] = self.entries.len() as u32;
                    self.entries.push((*ball, next));
                }
            }
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.balls.is_empty()
    }

    /// A bit for each lane whose sweep may touch a ball. Most that cannot are left out.
    #[inline(always)]
    pub fn screen<S: Simd>(&self, simd: S, from: Vector<N, Lanes<S>>, to: Vector<N, Lanes<S>>, radius: f32) -> u64 {
        let half = (to - from) * Lanes::splat(simd, 0.5);
        let middle = from + half;
        // The balls' own padding covers rounding near them.
        let reach = half.length() * Lanes::splat(simd, 1.000_01) + Lanes::splat(simd, radius);
        let mut near = S::mask32s::splat(simd, false);
        for ball in &self.loose {
            let within = reach + reach.constant(ball.radius);
            near |= (middle - Vector::constant(reach, ball.centre)).squared().at_most(within * within);
        }
        if self.squares.is_empty() {
            return near.to_bitmask();
        }

        let layout = &self.layout;
        near |= reach.constant(layout.reach).below(reach);
        let mut square = [S::i32s::splat(simd, 0); 2];
        for (square, axis) in square.iter_mut().zip(layout.axes) {
            let coordinate = if axis == 0 {
                middle[0]
            } else if axis == 1 {
                middle[1]
            } else {
                middle[N - 1]
            };
            *square = (coordinate.0 * layout.squares_per_length).max(-FARTHEST).min(FARTHEST).to_int();
        }
        let ([x, y], wrap) = (square, (1 << layout.bits) - 1);
        let cells = (((y >> 2) & wrap) << layout.bits) | ((x >> 2) & wrap);
        let mut masks = cells;
        let last = self.squares.len() - 1;
        for (mask, &cell) in masks.as_mut_slice().iter_mut().zip(cells.as_slice()) {
            *mask = self.squares[cell as usize & last].into();
        }
        (near | ((masks >> (((y & 3) << 2) | (x & 3))) & 1).simd_eq(1)).to_bitmask()
    }

    #[inline]
    fn in_cell(&self, x: i32, y: i32) -> impl Iterator<Item = &Ball<N>> {
        let cell = self.layout.cell(x, y);
        let mut next = if self.squares[cell] == 0 { END } else { self.first[cell] };
        std::iter::from_fn(move || {
            let (ball, after) = self.entries.get(next as usize)?;
            next = *after;
            Some(ball)
        })
    }

    /// Visits, once each, the filed balls that may reach within `radius` of `centre`.
    fn filed_near(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(&Ball<N>)) {
        let layout = &self.layout;
        let [[left, right], [bottom, top]] = layout.cover(centre, (radius - layout.reach).max(0.0));
        for y in bottom >> 2..(top >> 2) + 1 {
            for x in left >> 2..(right >> 2) + 1 {
                for ball in self.in_cell(x, y) {
                    let [[its_left, _], [its_bottom, _]] = layout.cover(ball.centre, ball.radius + layout.reach);
                    if its_left.max(left) >> 2 == x && its_bottom.max(bottom) >> 2 == y {
                        visit(ball);
                    }
                }
            }
        }
    }

    /// About how many cells a search of this radius looks in.
    fn cells_within(&self, radius: f32) -> f32 {
        let across = 1.0 + (radius - self.layout.reach).max(0.0) * self.layout.squares_per_length / 2.0;
        across * across
    }

    /// Whether a search of this radius would do no better than to try every ball.
    pub fn is_swamped_by(&self, radius: f32) -> bool {
        self.squares.is_empty() || self.cells_within(radius) > self.balls.len() as f32
    }

    /// A radius within which a search costs little.
    pub fn neighbourhood(&self) -> f32 {
        if self.squares.is_empty() { f32::INFINITY } else { 12.0 / self.layout.squares_per_length }
    }

    /// Visits, once each and in no set order, the ids of the balls that may reach within `radius` of `centre`.
    pub fn around(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(u32)) {
        let radius = padded(radius, centre, Vector::ZERO);
        let mut offer = |ball: &Ball<N>| {
            let reach = radius + ball.radius;
            if (ball.centre - centre).squared() <= reach * reach {
                visit(ball.id);
            }
        };
        if self.is_swamped_by(radius) {
            self.balls.iter().for_each(offer);
        } else {
            self.loose.iter().for_each(&mut offer);
            self.filed_near(centre, radius, offer);
        }
    }

    /// Visits, perhaps more than once, the ids of the balls that a ball of `radius` may touch on its way. `visit`
    /// returns the share of the way beyond which nothing matters.
    #[inline]
    pub fn along(&self, from: Vector<N>, to: Vector<N>, radius: f32, mut visit: impl FnMut(u32) -> f64) {
        let delta = to - from;
        let (radius, per_squared) = (padded(radius, from, delta), per_squared(delta));
        let limit = std::cell::Cell::new(1.0);
        let mut offer = |ball: &Ball<N>| {
            if ball.is_near(from, delta, per_squared, radius) {
                limit.set(visit(ball.id));
            }
        };
        self.loose.iter().for_each(&mut offer);
        if self.squares.is_empty() {
            return;
        }
        let (layout, half_length) = (&self.layout, delta.length() / 2.0);
        if half_length + radius <= layout.reach {
            let [[x, _], [y, _]] = layout.cover(from + delta * 0.5, 0.0);
            return self.in_cell(x >> 2, y >> 2).for_each(offer);
        }
        let pieces = (half_length / (radius + 4.0 / layout.squares_per_length)).floor() + 1.0;
        let piece_reach = half_length / pieces + radius;
        if pieces * self.cells_within(piece_reach) > self.balls.len() as f32 {
            return self.balls.iter().for_each(offer);
        }
        for piece in (0..pieces as u32).map(|piece| piece as f32) {
            if f64::from(piece / pieces) > limit.get() + 1e-5 {
                break;
            }
            self.filed_near(from + delta * ((piece + 0.5) / pieces), piece_reach, &mut offer);
        }
    }
}
