//! The hazards of one short stretch of time, sorted into bins.

use std::ops::RangeInclusive;

use enfilade::{Bounds, Vec2, Vector};

use super::hazard::Hazard;

/// A grid of square cells over a region. What is outside belongs to the cells at its edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    corner: Vec2,
    pub cell: f32,
    pub size: [usize; 2],
}

impl Grid {
    /// Its cells are larger than `cell` if that would make more than `most` along a side.
    pub fn new(region: Bounds<2>, cell: f32, most: usize) -> Self {
        let sides = region.max - region.min;
        let cell = cell.max(sides[0].max(sides[1]) / most as f32).max(1e-9);
        Self {
            corner: region.min,
            cell,
            size: sides
                .0
                .map(|side| ((side / cell).ceil() as usize).clamp(1, most)),
        }
    }

    pub fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    #[inline]
    fn along(&self, side: usize, coordinate: f32) -> usize {
        (((coordinate - self.corner[side]) / self.cell) as usize).min(self.size[side] - 1)
    }

    #[inline]
    pub fn index(&self, point: Vec2) -> usize {
        self.along(1, point[1]) * self.size[0] + self.along(0, point[0])
    }

    #[inline]
    pub fn centre(&self, column: usize, row: usize) -> Vec2 {
        self.corner + Vector([column as f32 + 0.5, row as f32 + 0.5]) * self.cell
    }

    /// The columns and rows that may be within a margin of a hazard, if any are.
    #[inline]
    pub fn around(&self, hazard: &Hazard, margin: f32) -> Option<[RangeInclusive<usize>; 2]> {
        let (extent, [from, to]) = (hazard.extent(), hazard.centre);
        let range = |side: usize| {
            let reach = extent[side] + margin;
            let (least, most) = (
                from[side].min(to[side]) - reach,
                from[side].max(to[side]) + reach,
            );
            let far = self.corner[side] + self.cell * self.size[side] as f32;
            (most >= self.corner[side] && least <= far)
                .then(|| self.along(side, least)..=self.along(side, most))
        };
        Some([range(0)?, range(1)?])
    }
}

/// A hazard that covers more bins than this is tested against each, as a slanting laser misses most.
const FEW_BINS: usize = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    grid: Grid,
    /// Each hazard that matters to a bin, and the number of the next, from 1.
    entries: Vec<(u32, u32)>,
    /// By bin, the number of its first entry.
    firsts: Vec<u32>,
    hazards: Vec<Hazard>,
    margin: f32,
}

impl Frame {
    /// Empties it. It will answer for ways whose middles are in `region`, and know of all that is within `margin`
    /// of those middles.
    pub fn reset(&mut self, region: Bounds<2>, margin: f32) {
        (self.grid, self.margin) = (Grid::new(region, margin, 64), margin);
        self.entries.clear();
        self.hazards.clear();
        self.firsts.clear();
        self.firsts.resize(self.grid.len(), 0);
    }

    #[inline]
    pub fn add(&mut self, hazard: Hazard) {
        let Some([columns, rows]) = self.grid.around(&hazard, self.margin) else {
            return;
        };
        let is_large =
            (columns.end() - columns.start() + 1) * (rows.end() - rows.start() + 1) > FEW_BINS;
        let reach = self.margin + self.grid.cell * 0.75;
        for row in rows {
            for column in columns.clone() {
                let centre = self.grid.centre(column, row);
                if !is_large || hazard.nearer(centre, centre, reach) < reach {
                    let first = &mut self.firsts[row * self.grid.size[0] + column];
                    self.entries.push((self.hazards.len() as u32, *first));
                    *first = self.entries.len() as u32;
                }
            }
        }
        self.hazards.push(hazard);
    }

    /// The least distance from any hazard to a point on its way through this frame, or `enough` if that is less.
    #[inline]
    pub fn distance(&self, from: Vec2, to: Vec2, enough: f32) -> f32 {
        let (mut least, mut next) = (enough, self.firsts[self.grid.index(from.lerp(to, 0.5))]);
        while next != 0 {
            let (hazard, after) = self.entries[next as usize - 1];
            (least, next) = (self.hazards[hazard as usize].nearer(from, to, least), after);
        }
        least
    }
}
