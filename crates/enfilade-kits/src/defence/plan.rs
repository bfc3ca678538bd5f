//! A map's cells.

use enfilade::Vec2;

use super::MapDef;
use super::lane::Lane;

/// A column and a row, from the bottom left.
pub type Cell = [i32; 2];

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// It can be built on.
    Open,
    /// A lane crosses it.
    Lane,
    /// The map blocks it.
    Blocked,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    size: [i32; 2],
    /// Row by row.
    cells: Vec<Ground>,
    pub lanes: Vec<Lane>,
}

pub(super) fn centre(cell: Cell) -> Vec2 {
    cell.map(|coordinate| coordinate as f32).into()
}

impl Plan {
    pub fn new(map: &MapDef) -> Self {
        let cells = vec![Ground::Open; (map.size[0] * map.size[1]) as usize];
        let lanes: Vec<Lane> = map.lanes.iter().map(|corners| Lane::new(corners)).collect();
        let mut plan = Self {
            size: map.size.map(|side| side as i32),
            cells,
            lanes: Vec::new(),
        };
        map.blocked
            .iter()
            .for_each(|&cell| plan.mark(cell, Ground::Blocked));
        for lane in &lanes {
            for quarters in 0..=(lane.length * 4.0) as u32 {
                let point = lane.at(quarters as f32 / 4.0).0;
                // Just inside the lane's width, so that one along a row takes no other.
                for corner in [[-0.4, -0.4], [-0.4, 0.4], [0.4, -0.4], [0.4, 0.4]] {
                    plan.mark(
                        (point + corner.into()).0.map(|value| value.round() as i32),
                        Ground::Lane,
                    );
                }
            }
        }
        Self { lanes, ..plan }
    }

    fn index(&self, [x, y]: Cell) -> Option<usize> {
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y))
            .then(|| (y * self.size[0] + x) as usize)
    }

    fn mark(&mut self, cell: Cell, ground: Ground) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = ground;
        }
    }

    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.index(cell).map(|index| self.cells[index])
    }

    /// How many cells of lane lie within a distance of a cell.
    pub fn lane_near(&self, [x, y]: Cell, distance: f32) -> usize {
        let reach = distance as i32;
        let span =
            |middle: i32, side: i32| (middle - reach).max(0)..=(middle + reach).min(side - 1);
        let square = span(y, self.size[1])
            .flat_map(|row| span(x, self.size[0]).map(move |column| [column, row]));
        let lane = square.filter(|&cell| self.ground(cell) == Some(Ground::Lane));
        lane.filter(|&cell| (centre(cell) - centre([x, y])).length() <= distance)
            .count()
    }

    /// The open cells that touch a lane, at a side or a corner.
    pub fn verges(&self) -> impl Iterator<Item = Cell> {
        let cells = (0..self.size[1]).flat_map(|y| (0..self.size[0]).map(move |x| [x, y]));
        cells.filter(|&cell| {
            self.ground(cell) == Some(Ground::Open) && self.lane_near(cell, 1.5) > 0
        })
    }
}
