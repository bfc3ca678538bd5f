//! Where standing still survives.

use std::collections::VecDeque;

use enfilade::{Error, Vec2};

use super::film::Stage;
use super::frame::Grid;
use super::{Move, Route};

/// The most regions that are stood in, and the most safe spots that are kept.
const REGIONS: usize = 32;
const SPOTS: usize = 4;

/// A place where a player that stood still from the start was never hurt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SafeSpot {
    /// Where it stood.
    pub position: Vec2,
    /// The nearest that a projectile came, if any was fired.
    pub clearance: Option<f32>,
}

/// Stands in likely places, given the cells that no unaimed hitbox crosses. Also says whether those cells have
/// proved to be the safe ones.
pub(super) fn find(
    stage: &Stage,
    route: &Route,
    grid: &Grid,
    is_open: &[bool],
    reacts: bool,
) -> Result<(Vec<SafeSpot>, bool), Error> {
    let (avatar, mut spots) = (stage.avatar, Vec::new());
    let try_places = |places: &[Vec2], spots: &mut Vec<SafeSpot>| {
        for &position in places {
            if spots.len() < SPOTS {
                let outcome = stage
                    .moved_to(position)?
                    .trial(route.moves.iter().map(|_| Move::STILL))?;
                let clearance = outcome.narrowest.map(|squeeze| squeeze.clearance);
                spots.extend(outcome.hurt.is_none().then_some(SafeSpot {
                    position,
                    clearance,
                }));
            }
        }
        Ok::<(), Error>(())
    };
    let hearts: Vec<Vec2> = hearts(grid, is_open)
        .into_iter()
        .take(REGIONS)
        .map(|place| avatar.confine(place))
        .collect();
    try_places(&hearts, &mut spots)?;
    let is_exact = !reacts && (hearts.is_empty() || !spots.is_empty());
    if !is_exact {
        let lattice = (0..49u8)
            .map(|index| avatar.place([index % 7, index / 7].map(|step| f32::from(step) / 6.0)));
        try_places(
            &lattice
                .filter(|&place| is_open[grid.index(place)])
                .collect::<Vec<_>>(),
            &mut spots,
        )?;
    }
    if spots.is_empty() {
        // A route may have found a lane that is narrower than a cell.
        try_places(
            route.narrowest.map(|squeeze| squeeze.position).as_slice(),
            &mut spots,
        )?;
    }
    Ok((spots, is_exact))
}

/// The deepest place in each region of open cells, from the largest region.
fn hearts(grid: &Grid, is_open: &[bool]) -> Vec<Vec2> {
    let [columns, rows] = grid.size;
    let beside = |cell: usize| {
        let (column, row) = (cell % columns, cell / columns);
        let sides = [
            (column > 0, -1),
            (column + 1 < columns, 1),
            (row > 0, -(columns as isize)),
            (row + 1 < rows, columns as isize),
        ];
        sides
            .into_iter()
            .filter(|&(exists, _)| exists)
            .map(move |(_, step)| cell.wrapping_add_signed(step))
    };
    let mut depths: Vec<usize> = is_open
        .iter()
        .map(|&is_open| if is_open { usize::MAX } else { 0 })
        .collect();
    let mut queue: VecDeque<usize> = (0..grid.len()).filter(|&cell| !is_open[cell]).collect();
    while let Some(cell) = queue.pop_front() {
        for next in beside(cell) {
            if depths[next] == usize::MAX {
                depths[next] = depths[cell] + 1;
                queue.push_back(next);
            }
        }
    }

    let (mut is_new, mut regions) = (is_open.to_vec(), Vec::new());
    for first in 0..grid.len() {
        queue.extend(std::mem::take(&mut is_new[first]).then_some(first));
        let (mut size, mut heart) = (0, first);
        while let Some(cell) = queue.pop_front() {
            (size, heart) = (
                size + 1,
                if depths[cell] > depths[heart] {
                    cell
                } else {
                    heart
                },
            );
            queue.extend(beside(cell).filter(|&next| std::mem::take(&mut is_new[next])));
        }
        regions.extend((size > 0).then_some((size, heart)));
    }
    regions.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
    regions
        .into_iter()
        .map(|(_, heart)| grid.centre(heart % columns, heart / columns))
        .collect()
}
