//! Where a pattern is dangerous.

use std::collections::HashSet;

use enfilade::{BodyHandle, Bounds, Error, Vector, World2};

use super::film::{Film, Stage};
use super::frame::Grid;
use super::spots::{self, SafeSpot};
use super::{Avatar, Move, Route};

/// Along the longer side of a map.
const CELLS: usize = 240;
/// The seconds of a frame.
const FRAME: f32 = 0.05;

/// A map of a pattern's danger.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Danger {
    /// What the cells cover: the avatar's area, rounded up to whole cells.
    pub region: Bounds<2>,
    /// The number of columns and rows.
    pub size: [usize; 2],
    /// Row by row from the bottom left, the time for which a player in the middle of each cell would be hit, counted
    /// in twentieths of a second.
    pub seconds: Vec<f32>,
    /// What is fired depends on where the player is.
    pub reacts: bool,
    /// The share of the cells in which standing still survives. It is unknown if the pattern reacts, or hurts by
    /// other means than hitboxes.
    pub safe_share: Option<f32>,
    /// A few, from the largest safe regions. Each was tried for real, with shots aimed at it.
    pub safe_spots: Vec<SafeSpot>,
}

/// Maps the danger while a body takes a route, at which aimed shots are aimed, and looks for safe spots.
pub fn map_danger(
    world: &World2,
    body: BodyHandle,
    avatar: Avatar,
    route: &Route,
) -> Result<Danger, Error> {
    let stage = Stage::new(world, body, avatar)?;
    let (grid, frame_ticks) = (Grid::new(avatar.area, 0.0, CELLS), stage.ticks_in(FRAME));
    // What is the same around a second player, somewhere else, is not aimed.
    let elsewhere = stage.moved_to(avatar.place([0.137, 0.713]))?;
    let (mut film, mut other) = (Film::new(stage.clone())?, Film::new(elsewhere)?);
    let (mut seconds, mut last_frame, mut is_open) = (
        vec![0.0; grid.len()],
        vec![0; grid.len()],
        vec![true; grid.len()],
    );
    let (still, mut unaimed, mut reacts) = (vec![Move::STILL; frame_ticks], HashSet::new(), false);
    let beyond = avatar.radius + grid.cell;
    for (moves, frame) in route.moves.chunks(frame_ticks).zip(1u32..) {
        let (hazards, others) = (film.frame(moves)?, other.frame(&still[..moves.len()])?);
        let is_alike = hazards == others;
        unaimed.clear();
        if !is_alike {
            unaimed.extend(others.iter().map(|hazard| hazard.key()));
            reacts |= hazards.len() != others.len();
        }
        for hazard in hazards {
            let is_fixed = is_alike || unaimed.contains(&hazard.key());
            reacts |= !is_fixed;
            let Some([columns, rows]) = grid.around(hazard, avatar.radius) else {
                continue;
            };
            for row in rows {
                for column in columns.clone() {
                    let (cell, centre) = (row * grid.size[0] + column, grid.centre(column, row));
                    let is_news = last_frame[cell] != frame || (is_fixed && is_open[cell]);
                    if is_news && hazard.nearer(centre, centre, beyond) <= avatar.radius {
                        is_open[cell] &= !is_fixed;
                        if std::mem::replace(&mut last_frame[cell], frame) != frame {
                            seconds[cell] += stage.tick_seconds() * moves.len() as f32;
                        }
                    }
                }
            }
        }
    }

    let (safe_spots, is_exact) = spots::find(&stage, route, &grid, &is_open, reacts)?;
    let open = is_open.iter().filter(|&&is_open| is_open).count();
    let region = Bounds::new(
        avatar.area.min,
        avatar.area.min + Vector(grid.size.map(|cells| cells as f32)) * grid.cell,
    );
    let safe_share = is_exact.then_some(open as f32 / grid.len() as f32);
    Ok(Danger {
        region,
        size: grid.size,
        seconds,
        reacts,
        safe_share,
        safe_spots,
    })
}
