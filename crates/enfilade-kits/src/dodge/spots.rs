//! The search for places where a player survives by standing still.

use std::cmp::Reverse;
use std::collections::VecDeque;

use enfilade::{Error, Vec2};

use super::grid::Grid;
use super::simulation::Simulation;
use super::{Move, Route};

/// The most open regions that are tested.
const MAX_REGIONS: usize = 32;
const MAX_SPOTS: usize = 4;
/// The points along each side of the lattice that is tested when the regions cannot be trusted.
const LATTICE_POINTS: u8 = 7;

/// A place where a player who stood still from the start was never hurt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SafeSpot {
    /// The position at which the player stood.
    pub position: Vec2,
    /// The narrowest gap between the player and a projectile, or `None` if nothing was fired.
    pub clearance: Option<f32>,
}

pub(super) struct SafeSpots {
    pub spots: Vec<SafeSpot>,
    /// Whether the tests bear out that the open cells are the safe ones.
    pub open_cells_are_safe: bool,
}

/// Simulates a player standing in likely places, for as long as the route lasts. A cell is open if
/// no unaimed hitbox crosses it.
pub(super) fn find_safe_spots(
    start: &Simulation,
    route: &Route,
    grid: &Grid,
    is_open: &[bool],
    reacts: bool,
) -> Result<SafeSpots, Error> {
    let avatar = start.avatar;
    let mut tester = SpotTester {
        start,
        moves: vec![Move::STILL; route.moves.len()],
        spots: Vec::new(),
    };
    let regions = open_regions(grid, is_open);
    for region in regions.iter().take(MAX_REGIONS) {
        tester.test(avatar.clamp_to_area(region.deepest_point))?;
    }

    let open_cells_are_safe = !reacts && (regions.is_empty() || !tester.spots.is_empty());
    if !open_cells_are_safe {
        let fraction = |step: u8| f32::from(step) / f32::from(LATTICE_POINTS - 1);
        for row in 0..LATTICE_POINTS {
            for column in 0..LATTICE_POINTS {
                let position = avatar.point_in_area([fraction(column), fraction(row)]);
                if is_open[grid.index_at(position)] {
                    tester.test(position)?;
                }
            }
        }
    }

    // The route may have found a gap that is narrower than a cell.
    if tester.spots.is_empty()
        && let Some(squeeze) = route.narrowest
    {
        tester.test(squeeze.position)?;
    }
    Ok(SafeSpots {
        spots: tester.spots,
        open_cells_are_safe,
    })
}

struct SpotTester<'a> {
    start: &'a Simulation,
    moves: Vec<Move>,
    spots: Vec<SafeSpot>,
}

impl SpotTester<'_> {
    /// Keeps `position` if it is safe, and there are not yet enough spots.
    fn test(&mut self, position: Vec2) -> Result<(), Error> {
        if self.spots.len() >= MAX_SPOTS {
            return Ok(());
        }
        let mut simulation = self.start.with_player_at(position)?;
        let trial = simulation.play_until_hurt(&self.moves)?;
        if trial.hurt.is_none() {
            let clearance = trial.narrowest.map(|squeeze| squeeze.clearance);
            self.spots.push(SafeSpot {
                position,
                clearance,
            });
        }
        Ok(())
    }
}

/// A connected set of open cells.
struct Region {
    cell_count: usize,
    /// The centre of the cell that is furthest from any closed cell.
    deepest_point: Vec2,
}

/// Finds the regions by flood fill, and sorts them largest first.
fn open_regions(grid: &Grid, is_open: &[bool]) -> Vec<Region> {
    let depths = depths(grid, is_open);
    let mut is_unvisited = is_open.to_vec();
    let mut queue = VecDeque::new();
    let mut regions = Vec::new();
    for first in 0..grid.len() {
        if !is_unvisited[first] {
            continue;
        }
        is_unvisited[first] = false;
        queue.push_back(first);
        let mut cell_count = 0;
        let mut deepest = first;
        while let Some(cell) = queue.pop_front() {
            cell_count += 1;
            if depths[cell] > depths[deepest] {
                deepest = cell;
            }
            for neighbour in grid.neighbours(cell) {
                if is_unvisited[neighbour] {
                    is_unvisited[neighbour] = false;
                    queue.push_back(neighbour);
                }
            }
        }
        let columns = grid.size[0];
        let deepest_point = grid.centre(deepest % columns, deepest / columns);
        regions.push(Region {
            cell_count,
            deepest_point,
        });
    }
    regions.sort_by_key(|region| Reverse(region.cell_count));
    regions
}

/// By cell, the number of steps to the nearest closed cell, found by breadth-first search.
fn depths(grid: &Grid, is_open: &[bool]) -> Vec<usize> {
    const UNREACHED: usize = usize::MAX;
    let mut depths = vec![UNREACHED; grid.len()];
    let mut queue: VecDeque<usize> = (0..grid.len()).filter(|&cell| !is_open[cell]).collect();
    for &cell in &queue {
        depths[cell] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        for neighbour in grid.neighbours(cell) {
            if depths[neighbour] == UNREACHED {
                depths[neighbour] = depths[cell] + 1;
                queue.push_back(neighbour);
            }
        }
    }
    depths
}
