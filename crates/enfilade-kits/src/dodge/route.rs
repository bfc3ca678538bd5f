//! The search for a route through a pattern.
//!
//! It plans a few seconds against the true future, and plays that plan for real. Aimed shots then follow the new
//! route, so it keeps only the first half of what went well, and plans again from there. When it is cornered it goes
//! back, further and more thoroughly each time.

use enfilade::{BodyHandle, Error, Vec2, World2, check};

use super::film::{Film, Outcome, Squeeze, Stage};
use super::hazard::Hazard;
use super::planner::{Grain, Planner};
use super::{Avatar, Move};

/// How far ahead it plans, in seconds.
const AHEAD: f32 = 3.0;
/// The work after which it gives up, for each second of the pattern: about one unit for each hazard or move that it
/// looks at in a frame.
const WORK_A_SECOND: f64 = 1e7;
/// The most copies of the world that it keeps to go back to. They are at least a second apart.
const MARKS: usize = 12;

/// How hard it tries.
struct Level {
    /// The seconds that it goes back from where it was cornered.
    back: f32,
    /// The seconds of a frame.
    frame: f32,
    frames: usize,
    cell: f32,
    width: usize,
}

const LEVELS: [Level; 6] = [
    Level {
        back: 0.0,
        frame: 0.05,
        frames: 2,
        cell: 0.3,
        width: 72,
    },
    Level {
        back: 1.5,
        frame: 0.05,
        frames: 2,
        cell: 0.4,
        width: 288,
    },
    Level {
        back: 1.0,
        frame: 0.017,
        frames: 2,
        cell: 0.4,
        width: 288,
    },
    Level {
        back: 4.0,
        frame: 0.05,
        frames: 2,
        cell: 0.6,
        width: 2048,
    },
    Level {
        back: 2.0,
        frame: 0.017,
        frames: 2,
        cell: 0.4,
        width: 1152,
    },
    Level {
        back: 8.0,
        frame: 0.033,
        frames: 2,
        cell: 0.6,
        width: 4096,
    },
];

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// One for each tick, to give to [`Avatar::play`].
    pub moves: Vec<Move>,
    /// The number of the first move in which the player is hurt; after that it stands still. With `None`, the moves
    /// were played from the start and survived. Otherwise they are the attempt that lasted longest, which does not
    /// prove that there is no route.
    pub hurt: Option<usize>,
    /// On this route until any hit, if anything was fired. A wider route may exist.
    pub narrowest: Option<Squeeze>,
}

/// Searches for moves with which a body is not hurt for some ticks. The body's shape should be the avatar's circle.
///
/// `effort` is 1 by default: more searches wider, and gives up later. The result is the same on every CPU.
pub fn find_route(
    world: &World2,
    body: BodyHandle,
    avatar: Avatar,
    ticks: usize,
    effort: f32,
) -> Result<Route, Error> {
    check::range("effort", effort, 0.01, 1000.0)?;
    check::range("ticks", ticks as f64, 0.0, 1e7)?;
    let mut start = Stage::new(world, body, avatar)?;
    let mut search = Search {
        marks: vec![(0, start.clone())],
        moves: vec![Move::STILL; ticks],
        planner: Planner::new(avatar),
        scars: Vec::new(),
        effort,
        work: 0,
    };
    let mut moves = search.run(&start)?;
    let Outcome { hurt, narrowest } = start.trial(moves.iter().copied())?;
    moves[hurt.map_or(ticks, |tick| tick + 1)..].fill(Move::STILL);
    Ok(Route {
        moves,
        hurt,
        narrowest,
    })
}

/// Where the player was hurt by something that no hitbox shows, such as splash or a beam.
struct Scar {
    tick: usize,
    position: Vec2,
    radius: f32,
}

struct Search {
    /// The stage at some ticks of `moves`, in order.
    marks: Vec<(usize, Stage)>,
    moves: Vec<Move>,
    planner: Planner,
    scars: Vec<Scar>,
    effort: f32,
    work: u64,
}

impl Search {
    /// Gives the moves that last longest.
    fn run(&mut self, start: &Stage) -> Result<Vec<Move>, Error> {
        let (ticks, ahead, moment) = (
            self.moves.len(),
            start.ticks_in(AHEAD),
            start.ticks_in(0.25),
        );
        let seconds = f64::from(ticks as f32 * start.tick_seconds()).max(30.0);
        let budget = (WORK_A_SECOND * seconds * f64::from(self.effort)) as u64;
        // `corner` is the furthest tick at which it has been cornered.
        let (mut from, mut level, mut corner, mut best) = (0, 0, 0, (0, self.moves.clone()));
        while self.work + self.planner.work < budget {
            let until = (from + ahead).max(corner + ahead / 2).min(ticks);
            let mut stage = self.stage_at(from)?;
            let (clear, leg) = self.plan(stage.clone(), from, until, &LEVELS[level])?;
            let outcome = stage.trial(self.moves[from..until].iter().copied())?;
            let lasted = outcome.hurt.map_or(until, |hurt| from + hurt);
            if lasted > best.0 {
                best = (lasted, self.moves.clone());
            }

            let is_sudden = lasted < from + 2 * leg;
            if outcome.hurt.is_some() && (is_sudden || lasted + leg >= clear && clear < until) {
                if is_sudden && lasted < clear {
                    self.scar(lasted, &stage)?;
                }
                level = if lasted > corner + moment {
                    1
                } else {
                    level + 1
                };
                corner = corner.max(lasted);
                let Some(next) = LEVELS.get(level) else { break };
                from = from.min(lasted.saturating_sub(start.ticks_in(next.back)));
                continue;
            }
            // A much narrower pass than was planned is an aimed shot's doing, and can be planned around next time.
            let squeeze = outcome
                .narrowest
                .filter(|squeeze| squeeze.clearance < self.planner.clearance() * 0.7);
            let squeezed =
                squeeze.map(|squeeze| start.ticks_in((squeeze.time - start.world.time()) as f32));
            let trouble = squeezed
                .filter(|&tick| tick >= from + 2 * leg && tick < ticks)
                .unwrap_or(lasted)
                .min(lasted);
            if trouble == ticks {
                return Ok(std::mem::take(&mut self.moves));
            }
            from += ((trouble - from) / 2).max(1);
            if from > corner {
                level = 0;
            }
        }
        Ok(best.1)
    }

    /// Plans the moves between two ticks. Gives the tick up to which they seem clear, and the ticks in a leg.
    fn plan(
        &mut self,
        stage: Stage,
        from: usize,
        until: usize,
        level: &Level,
    ) -> Result<(usize, usize), Error> {
        let frame_ticks = stage.ticks_in(level.frame);
        let (leg, seconds) = (
            frame_ticks * level.frames,
            stage.tick_seconds() * frame_ticks as f32,
        );
        let width = ((level.width as f32 * self.effort) as usize).max(8);
        self.planner.start(
            stage.position()?,
            None,
            Grain {
                seconds,
                frames: level.frames,
                cell: level.cell,
                width,
            },
        );
        // The ghost keeps to the last plan.
        let mut ghost = self.moves[from..until].to_vec();
        ghost.resize(ghost.len().next_multiple_of(leg), Move::STILL);
        let (mut film, mut clear, mut tick) = (Film::new(stage)?, until, from);
        for moves in ghost.chunks(leg) {
            for (frame, moves) in self
                .planner
                .frames()
                .iter_mut()
                .zip(moves.chunks(frame_ticks))
            {
                // The last leg may run past the end, where nothing counts.
                if tick < until {
                    let hazards = film.frame(moves)?;
                    hazards.iter().for_each(|&hazard| frame.add(hazard));
                    self.work += (hazards.len() * (1 + frame_ticks)) as u64;
                }
                let scars = self
                    .scars
                    .iter()
                    .filter(|scar| scar.tick.abs_diff(tick) <= leg);
                scars.for_each(|scar| {
                    frame.add(Hazard::ball(scar.position, scar.position, scar.radius))
                });
                tick += frame_ticks;
            }
            if !self.planner.extend() {
                clear = tick - leg;
                break;
            }
        }
        let planned = self
            .planner
            .moves()
            .into_iter()
            .flat_map(|input| std::iter::repeat_n(input, leg));
        self.moves[from..]
            .iter_mut()
            .zip(planned.chain(std::iter::repeat_n(Move::STILL, until - from)))
            .for_each(|(old, new)| *old = new);
        Ok((clear, leg))
    }

    /// Its size is unknown, so each at about the same time is larger than the last.
    fn scar(&mut self, tick: usize, stage: &Stage) -> Result<(), Error> {
        let near = self
            .scars
            .iter()
            .filter(|scar| scar.tick.abs_diff(tick) <= stage.ticks_in(0.25));
        let radius = 3.0
            * near
                .map(|scar| scar.radius)
                .fold(stage.avatar.comfort() / 6.0, f32::max);
        self.scars.push(Scar {
            tick,
            position: stage.position()?,
            radius,
        });
        Ok(())
    }

    fn stage_at(&mut self, tick: usize) -> Result<Stage, Error> {
        self.marks
            .truncate(self.marks.partition_point(|&(marked, _)| marked <= tick));
        let (marked, mut stage) = self.marks[self.marks.len() - 1].clone();
        self.moves[marked..tick]
            .iter()
            .try_for_each(|&input| stage.play(input).map(drop))?;
        if tick >= marked + stage.ticks_in(1.0) {
            self.marks.push((tick, stage.clone()));
        }
        if self.marks.len() > MARKS {
            self.marks.remove(1);
        }
        Ok(stage)
    }
}
