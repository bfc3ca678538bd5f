//! A map's cells.

use enfilade::{Vec2, Vector};

use super::MapDef;
use super::lane::Lane;

/// How many points are sampled on each cell's length of lane, to find the cells that it crosses.
const SAMPLES_PER_CELL: f32 = 4.0;
/// Just under half a cell, so that a lane along one row marks no other row.
const LANE_HALF_WIDTH: f32 = 0.4;
/// Reaches the eight cells around a cell, and no others.
const NEIGHBOUR_RADIUS: f32 = 1.5;

/// A cell's column and row, counted from the bottom left of the map.
pub type Cell = [i32; 2];

/// The kind of ground in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// A tower can be built here.
    Open,
    /// A lane crosses the cell.
    Lane,
    /// The cell is listed in [`MapDef::blocked`].
    Blocked,
}

/// The ground of every cell of a map, and its lanes.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    columns: i32,
    rows: i32,
    /// Row by row.
    cells: Vec<Ground>,
    pub lanes: Vec<Lane>,
}

pub(super) fn cell_centre([x, y]: Cell) -> Vec2 {
    Vector([x as f32, y as f32])
}

fn cell_at(position: Vec2) -> Cell {
    position.0.map(|coordinate| coordinate.round() as i32)
}

impl Grid {
    pub fn new(map: &MapDef) -> Self {
        let [columns, rows] = map.size;
        let mut grid = Self {
            columns: columns as i32,
            rows: rows as i32,
            cells: vec![Ground::Open; (columns * rows) as usize],
            lanes: Vec::new(),
        };
        for &cell in &map.blocked {
            grid.set_ground(cell, Ground::Blocked);
        }
        for corners in &map.lanes {
            grid.add_lane(Lane::new(corners));
        }
        grid
    }

    fn add_lane(&mut self, lane: Lane) {
        for sample in 0..=(lane.length * SAMPLES_PER_CELL) as u32 {
            let position = lane.point_at(sample as f32 / SAMPLES_PER_CELL).position;
            for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
                let cell = cell_at(position + Vector(corner) * LANE_HALF_WIDTH);
                self.set_ground(cell, Ground::Lane);
            }
        }
        self.lanes.push(lane);
    }

    fn index(&self, [x, y]: Cell) -> Option<usize> {
        let is_on_map = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        is_on_map.then(|| (y * self.columns + x) as usize)
    }

    fn set_ground(&mut self, cell: Cell, ground: Ground) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = ground;
        }
    }

    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// How many cells of lane lie within a radius of a cell.
    pub fn count_lane_cells(&self, [x, y]: Cell, radius: f32) -> usize {
        let centre = cell_centre([x, y]);
        let reach = radius as i32;
        let mut count = 0;
        for row in y - reach..=y + reach {
            for column in x - reach..=x + reach {
                let cell = [column, row];
                if self.ground(cell) == Some(Ground::Lane)
                    && (cell_centre(cell) - centre).length() <= radius
                {
                    count += 1;
                }
            }
        }
        count
    }

    /// The open cells that touch a lane at a side or a corner, row by row.
    pub fn cells_beside_lanes(&self) -> impl Iterator<Item = Cell> {
        let cells = (0..self.rows).flat_map(|y| (0..self.columns).map(move |x| [x, y]));
        cells.filter(|&cell| {
            self.ground(cell) == Some(Ground::Open)
                && self.count_lane_cells(cell, NEIGHBOUR_RADIUS) > 0
        })
    }
}
