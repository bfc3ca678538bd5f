//! A map of where a pattern is dangerous.

use std::collections::HashSet;

use enfilade::{BodyHandle, Bounds, Error, Vector, World2};

use super::grid::Grid;
use super::hazard::Hazard;
use super::recorder::HazardRecorder;
use super::simulation::Simulation;
use super::spots::{SafeSpot, find_safe_spots};
use super::walls::Walls;
use super::{Avatar, Move, Route};

/// The number of cells along the longer side of a map.
const CELLS_ALONG_SIDE: usize = 240;
const SLICE_SECONDS: f32 = 0.05;
/// Where the decoy stands, in fractions of the avatar's area: on no likely line of symmetry.
const DECOY_POSITION: [f32; 2] = [0.137, 0.713];

/// A map of a pattern's danger, from [`map_danger`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Danger {
    /// The region that the cells cover: the avatar's area, rounded up to whole cells.
    pub region: Bounds<2>,
    /// The number of columns and rows.
    pub size: [usize; 2],
    /// For each cell, the seconds during which a player at its centre would be hit, measured in
    /// steps of a twentieth of a second. Cells run row by row from the bottom left.
    pub seconds: Vec<f32>,
    /// Whether what is fired depends on where the player is.
    pub reacts: bool,
    /// The fraction of the cells in which a player survives by standing still. It is `None` if the
    /// pattern reacts, or if standing in the cells that seem safe does not bear that out.
    pub safe_share: Option<f32>,
    /// A few safe spots, from the largest safe regions. Each was tested by simulating a player who
    /// stands there, with shots aimed at them.
    pub safe_spots: Vec<SafeSpot>,
}

/// Maps the danger while `body` follows a route, and looks for safe spots. Aimed shots aim at the
/// body as it moves. `world` is not changed.
///
/// # Errors
///
/// [`Error::Invalid`] if a field of `avatar` is out of range, or the body starts outside the
/// avatar's area. [`Error::Stale`] if the body has been removed.
pub fn map_danger(
    world: &World2,
    body: BodyHandle,
    avatar: Avatar,
    route: &Route,
) -> Result<Danger, Error> {
    let start = Simulation::new(world, body, avatar)?;
    let grid = Grid::new(avatar.area, 0.0, CELLS_ALONG_SIDE);
    let mut tally = Tally::new(grid, avatar.radius);
    for wall in Walls::of(world).shapes() {
        tally.add_wall(wall);
    }
    let reacts = tally_hazards(&start, route, &mut tally)?;
    let search = find_safe_spots(&start, route, &grid, &tally.is_open, reacts)?;

    let open_cells = tally.is_open.iter().filter(|&&is_open| is_open).count();
    let open_fraction = open_cells as f32 / grid.len() as f32;
    let extent = Vector(grid.size.map(|cells| cells as f32)) * grid.cell_size;
    Ok(Danger {
        region: Bounds::new(avatar.area.min, avatar.area.min + extent),
        size: grid.size,
        seconds: tally.seconds,
        reacts,
        safe_share: search.open_cells_are_safe.then_some(open_fraction),
        safe_spots: search.spots,
    })
}

/// Adds every hazard along the route to `tally`, and returns whether the pattern reacts.
///
/// A second copy of the world has a decoy player who stands somewhere else. A hazard that is the
/// same in both copies is not aimed.
fn tally_hazards(start: &Simulation, route: &Route, tally: &mut Tally) -> Result<bool, Error> {
    let decoy_start = start.with_player_at(start.avatar.point_in_area(DECOY_POSITION))?;
    let mut recorder = HazardRecorder::new(start.clone())?;
    let mut decoy_recorder = HazardRecorder::new(decoy_start)?;
    let slice_ticks = start.ticks_in(SLICE_SECONDS);
    let decoy_moves = vec![Move::STILL; slice_ticks];
    let mut decoy_keys = HashSet::new();
    let mut reacts = false;

    for moves in route.moves.chunks(slice_ticks) {
        let hazards = recorder.record(moves)?;
        let decoy_hazards = decoy_recorder.record(&decoy_moves[..moves.len()])?;
        let all_match = hazards == decoy_hazards;
        if !all_match {
            decoy_keys.clear();
            decoy_keys.extend(decoy_hazards.iter().map(Hazard::key));
            reacts |= hazards.len() != decoy_hazards.len();
        }
        tally.begin_slice(start.tick_seconds() * moves.len() as f32);
        for hazard in hazards {
            let is_aimed = !all_match && !decoy_keys.contains(&hazard.key());
            reacts |= is_aimed;
            tally.add(hazard, is_aimed);
        }
    }
    Ok(reacts)
}

/// What has hit each cell so far.
struct Tally {
    grid: Grid,
    player_radius: f32,
    /// The number of the present time slice, from 1.
    slice: u32,
    slice_seconds: f32,
    /// By cell, the time for which it has been hit.
    seconds: Vec<f32>,
    /// By cell, the last slice in which it was hit, so that a slice is counted once.
    last_hit_slice: Vec<u32>,
    /// By cell, whether it is clear of walls, and only aimed hazards have crossed it.
    is_open: Vec<bool>,
}

impl Tally {
    fn new(grid: Grid, player_radius: f32) -> Self {
        Self {
            grid,
            player_radius,
            slice: 0,
            slice_seconds: 0.0,
            seconds: vec![0.0; grid.len()],
            last_hit_slice: vec![0; grid.len()],
            is_open: vec![true; grid.len()],
        }
    }

    fn begin_slice(&mut self, seconds: f32) {
        self.slice += 1;
        self.slice_seconds = seconds;
    }

    /// A wall does no harm, but nobody can stand in it.
    fn add_wall(&mut self, wall: &Hazard) {
        let Some([columns, rows]) = self.grid.cells_near(wall, self.player_radius) else {
            return;
        };
        for row in rows {
            for column in columns.clone() {
                let centre = self.grid.centre(column, row);
                if wall.distance(centre, centre, f32::INFINITY) <= self.player_radius {
                    self.is_open[self.grid.index(column, row)] = false;
                }
            }
        }
    }

    fn add(&mut self, hazard: &Hazard, is_aimed: bool) {
        let Some([columns, rows]) = self.grid.cells_near(hazard, self.player_radius) else {
            return;
        };
        let max_distance = self.player_radius + self.grid.cell_size;
        for row in rows {
            for column in columns.clone() {
                let cell = self.grid.index(column, row);
                let would_count = self.last_hit_slice[cell] != self.slice;
                let would_close = !is_aimed && self.is_open[cell];
                if !would_count && !would_close {
                    continue;
                }
                let centre = self.grid.centre(column, row);
                if hazard.distance(centre, centre, max_distance) > self.player_radius {
                    continue;
                }
                if would_close {
                    self.is_open[cell] = false;
                }
                if would_count {
                    self.last_hit_slice[cell] = self.slice;
                    self.seconds[cell] += self.slice_seconds;
                }
            }
        }
    }
}
