//! A uniform grid over part of the field.

use std::ops::RangeInclusive;

use enfilade::{Bounds, Vec2, Vector};

use super::hazard::Hazard;

/// Keeps division by the cell size finite when the region is a single point.
const MIN_CELL_SIZE: f32 = 1e-9;

/// Square cells over a region. A point outside the region belongs to the nearest cell at its edge.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    origin: Vec2,
    pub cell_size: f32,
    /// The number of columns and rows.
    pub size: [usize; 2],
}

impl Grid {
    /// Cells are made larger than `cell_size` if a side would otherwise have over `max_cells`.
    pub fn new(region: Bounds<2>, cell_size: f32, max_cells: usize) -> Self {
        let sides = region.max - region.min;
        let longest_side = sides[0].max(sides[1]);
        let cell_size = cell_size
            .max(longest_side / max_cells as f32)
            .max(MIN_CELL_SIZE);
        let cells_along = |side: f32| ((side / cell_size).ceil() as usize).clamp(1, max_cells);
        Self {
            origin: region.min,
            cell_size,
            size: sides.0.map(cells_along),
        }
    }

    pub fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub fn index(&self, column: usize, row: usize) -> usize {
        row * self.size[0] + column
    }

    /// The index of the cell that holds a point.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.index(self.cell_along(0, point[0]), self.cell_along(1, point[1]))
    }

    #[inline]
    pub fn centre(&self, column: usize, row: usize) -> Vec2 {
        self.origin + Vector([column as f32 + 0.5, row as f32 + 0.5]) * self.cell_size
    }

    /// The columns and rows that may be within `margin` of a hazard, if any are.
    #[inline]
    pub fn cells_near(&self, hazard: &Hazard, margin: f32) -> Option<[RangeInclusive<usize>; 2]> {
        let Bounds { min, max } = hazard.swept_bounds(margin);
        let range = |axis: usize| {
            let grid_end = self.origin[axis] + self.cell_size * self.size[axis] as f32;
            let overlaps = max[axis] >= self.origin[axis] && min[axis] <= grid_end;
            overlaps.then(|| self.cell_along(axis, min[axis])..=self.cell_along(axis, max[axis]))
        };
        Some([range(0)?, range(1)?])
    }

    /// The indices of the cells that share a side with a cell.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let [columns, rows] = self.size;
        let column = cell % columns;
        let row = cell / columns;
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < columns).then_some(cell + 1);
        let below = (row > 0).then(|| cell - columns);
        let above = (row + 1 < rows).then_some(cell + columns);
        [left, right, below, above].into_iter().flatten()
    }

    #[inline]
    fn cell_along(&self, axis: usize, coordinate: f32) -> usize {
        // The cast takes a negative number to 0.
        let cell = ((coordinate - self.origin[axis]) / self.cell_size) as usize;
        cell.min(self.size[axis] - 1)
    }
}
