//! The hazards of one short slice of time, in a broad-phase grid.

use enfilade::{Bounds, Vec2};

use super::grid::Grid;
use super::hazard::Hazard;

const MAX_CELLS_ALONG_SIDE: usize = 64;
/// A hazard whose bounds cover more cells than this is tested against each, because a slanting
/// laser misses most of them.
const MAX_UNTESTED_CELLS: usize = 24;
/// Half a cell's diagonal, rounded up, in cell sides.
const CELL_RADIUS: f32 = 0.75;
/// Ends a cell's list. No entry has this index.
const END: u32 = u32::MAX;

/// A link in one cell's list of hazards.
#[derive(Clone, Copy, Debug)]
struct Entry {
    hazard: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TimeSlice {
    grid: Grid,
    margin: f32,
    hazards: Vec<Hazard>,
    /// By cell, the index of its first entry.
    heads: Vec<u32>,
    entries: Vec<Entry>,
}

impl TimeSlice {
    /// Empties it. It will then answer queries whose midpoint is in `region`, and find every hazard
    /// within `margin` of that midpoint.
    pub fn reset(&mut self, region: Bounds<2>, margin: f32) {
        self.grid = Grid::new(region, margin, MAX_CELLS_ALONG_SIDE);
        self.margin = margin;
        self.hazards.clear();
        self.entries.clear();
        self.heads.clear();
        self.heads.resize(self.grid.len(), END);
    }

    #[inline]
    pub fn add(&mut self, hazard: Hazard) {
        let Some([columns, rows]) = self.grid.cells_near(&hazard, self.margin) else {
            return;
        };
        let cell_count = (columns.end() - columns.start() + 1) * (rows.end() - rows.start() + 1);
        let is_large = cell_count > MAX_UNTESTED_CELLS;
        let reach = self.margin + self.grid.cell_size * CELL_RADIUS;
        for row in rows {
            for column in columns.clone() {
                if is_large && !hazard.comes_within(reach, self.grid.centre(column, row)) {
                    continue;
                }
                let head = &mut self.heads[self.grid.index(column, row)];
                let entry = Entry {
                    hazard: self.hazards.len() as u32,
                    next: *head,
                };
                *head = self.entries.len() as u32;
                self.entries.push(entry);
            }
        }
        self.hazards.push(hazard);
    }

    /// The least distance from any hazard to a point that moves from `from` to `to` during this
    /// slice, or `max` if that is less.
    #[inline]
    pub fn distance(&self, from: Vec2, to: Vec2, max: f32) -> f32 {
        let mut nearest = max;
        let mut next = self.heads[self.grid.index_at(from.lerp(to, 0.5))];
        while next != END {
            let entry = self.entries[next as usize];
            nearest = self.hazards[entry.hazard as usize].distance(from, to, nearest);
            next = entry.next;
        }
        nearest
    }
}
