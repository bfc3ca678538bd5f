//! A hash grid that holds each ball in the one cell of its centre. That makes it many times quicker
//! to fill than the grid of bodies, which is built for quicker searches.

use crate::geometry::Ball;
use crate::math::Vector;

/// Ends a list of entries.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    ball: Ball<N>,
    slot: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Cells<const N: usize> {
    cells_per_unit: f32,
    /// No ball in a cell has a greater radius.
    widest: f32,
    /// By the hash of a cell, its first entry. One more list has the balls that are too wide.
    heads: Vec<u32>,
    entries: Vec<Entry<N>>,
    /// By slot. Its earlier entries are stale.
    latest: Vec<u32>,
}

impl<const N: usize> Cells<N> {
    /// Empties it, to take about `count` balls. Few of them should be wider than `widest`.
    pub fn reset(&mut self, count: usize, widest: f32, search_radius: f32) {
        self.cells_per_unit = 0.5 / (widest + search_radius).max(1e-6);
        self.widest = widest;
        self.heads.clear();
        self.heads.resize(count.next_power_of_two() + 1, NONE);
        self.entries.clear();
    }

    /// Whether it has taken many more balls than it was made for.
    pub fn is_overfull(&self) -> bool {
        self.entries.len() > 2 * self.heads.len()
    }

    /// Replaces any ball that the slot had.
    #[inline]
    pub fn insert(&mut self, slot: u32, ball: Ball<N>) {
        let list = if ball.radius <= self.widest {
            self.list_of(self.cell_at(ball.centre))
        } else {
            self.heads.len() - 1
        };
        let index = self.entries.len() as u32;
        let next = std::mem::replace(&mut self.heads[list], index);
        self.entries.push(Entry { ball, slot, next });
        if self.latest.len() <= slot as usize {
            self.latest.resize(slot as usize + 1, NONE);
        }
        self.latest[slot as usize] = index;
    }

    /// Visits, once each, the slots of the balls that overlap one. It gives false instead if that
    /// one is so large that a scan would be quicker.
    pub fn search(&self, ball: Ball<N>, mut visit: impl FnMut(u32)) -> bool {
        let reach = Vector::splat(ball.radius + self.widest);
        let first = self.cell_at(ball.centre - reach);
        let last = self.cell_at(ball.centre + reach);
        let spans: [u64; N] = std::array::from_fn(|axis| (last[axis] - first[axis] + 1) as u64);
        let count = spans.into_iter().fold(1, u64::saturating_mul);
        if count > 27 + self.heads.len() as u64 / 32 {
            return false;
        }
        let mut visit_list = |list: usize, cell: Option<[i64; N]>| {
            let mut index = self.heads[list];
            while let Some(entry) = self.entries.get(index as usize) {
                // Other cells may have the same list.
                if entry.ball.overlaps(ball.centre, ball.radius)
                    && cell.is_none_or(|cell| cell == self.cell_at(entry.ball.centre))
                    && self.latest[entry.slot as usize] == index
                {
                    visit(entry.slot);
                }
                index = entry.next;
            }
        };
        visit_list(self.heads.len() - 1, None);
        let mut cell = first;
        for _ in 0..count {
            visit_list(self.list_of(cell), Some(cell));
            for axis in 0..N {
                cell[axis] += 1;
                if cell[axis] <= last[axis] {
                    break;
                }
                cell[axis] = first[axis];
            }
        }
        true
    }

    /// This rounds toward zero. All that matters is that order is kept.
    #[inline]
    fn cell_at(&self, point: Vector<N>) -> [i64; N] {
        let scaled = point * self.cells_per_unit;
        scaled.0.map(|coordinate| i64::from(coordinate as i32))
    }

    #[inline]
    fn list_of(&self, cell: [i64; N]) -> usize {
        let mut hash = 0u64;
        for coordinate in cell {
            hash = (hash.wrapping_add(coordinate as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        (hash >> 32) as usize & (self.heads.len() - 2)
    }
}
