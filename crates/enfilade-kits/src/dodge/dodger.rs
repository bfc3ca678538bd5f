//! The computer player.

use std::collections::VecDeque;

use enfilade::{BodyHandle, Error, Threat, Vec2, World2, check};
use serde::{Deserialize, Serialize};

use super::attacks::Attacks;
use super::hazard::Hazard;
use super::planner::{Planner, Resolution};
use super::slice::TimeSlice;
use super::walls::Walls;
use super::{Avatar, Move};

/// How far ahead it plans.
const HORIZON_SECONDS: f32 = 0.7;
/// The longest time over which it treats a projectile's flight as straight.
const MAX_SLICE_SECONDS: f32 = 0.125;
const MIN_SEGMENTS: usize = 2;
const MAX_SEGMENTS: usize = 12;
const CELL_FRACTION: f32 = 0.25;
const BEAM_WIDTH: usize = 32;

/// The limits of a human player, which a [`Dodger`] plays within.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// Its reaction time, from 0 to 5 seconds. It acts on what it saw this long ago, and predicts
    /// the present from how things were moving.
    pub reaction: f32,
    /// The distance from itself within which it sees.
    pub sight: f32,
    /// How many times a second it can change its move, from 0.5 to 60.
    pub turns: f32,
}

/// A ready-made set of [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// Plays like a beginner.
    Weak,
    /// Plays like a regular player.
    Fair,
    /// Plays like an expert.
    Strong,
}

impl Strength {
    /// Every strength, weakest first.
    pub const ALL: [Self; 3] = [Self::Weak, Self::Fair, Self::Strong];

    /// Returns its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weak => "weak",
            Self::Fair => "fair",
            Self::Strong => "strong",
        }
    }

    /// Returns its limits. It sees a fixed fraction of `field_height`.
    pub fn limits(self, field_height: f32) -> Limits {
        match self {
            Self::Weak => Limits {
                reaction: 0.38,
                sight: 0.2 * field_height,
                turns: 4.0,
            },
            Self::Fair => Limits {
                reaction: 0.28,
                sight: 0.24 * field_height,
                turns: 6.0,
            },
            Self::Strong => Limits {
                reaction: 0.15,
                sight: 0.4 * field_height,
                turns: 12.0,
            },
        }
    }
}

/// A circle to avoid that is not a projectile, such as an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// The position of its centre.
    pub position: Vec2,
    /// Its velocity, in units per second.
    pub velocity: Vec2,
    /// Its radius.
    pub radius: f32,
}

/// What the dodger saw at one tick.
#[derive(Clone, Debug, Default)]
struct Observation {
    tick: u64,
    threats: Vec<Threat<2>>,
    obstacles: Vec<Obstacle>,
    beams: Vec<Hazard>,
    walls: Walls,
}

impl Observation {
    /// Adds the hazards that it predicts between two times, in seconds after it was made.
    fn predict(&self, from: f32, to: f32, slice: &mut TimeSlice) {
        for threat in &self.threats {
            if let Some(hazard) = Hazard::predict(threat, from, to) {
                slice.add(hazard);
            }
        }
        for &beam in &self.beams {
            slice.add(beam);
        }
        for obstacle in &self.obstacles {
            let start = obstacle.position + obstacle.velocity * from;
            let end = obstacle.position + obstacle.velocity * to;
            slice.add(Hazard::circle(start, end, obstacle.radius));
        }
    }
}

/// A computer player that dodges projectiles.
///
/// It only reads the world, and the same worlds give the same moves on every CPU. For rollback,
/// clone it with the world. The [module's example](super) shows it in use.
#[derive(Clone, Debug)]
pub struct Dodger {
    avatar: Avatar,
    limits: Limits,
    /// Those that it has not yet reacted to, oldest first.
    observations: VecDeque<Observation>,
    /// The number of times that it has been asked to steer.
    tick: u64,
    held_move: Move,
    clearance: f32,
}

impl Dodger {
    /// Creates a dodger that moves as `avatar` does, within `limits`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a field of either is out of range.
    pub fn new(avatar: Avatar, limits: Limits) -> Result<Self, Error> {
        avatar.check()?;
        check::range("reaction", limits.reaction, 0.0, 5.0)?;
        check::not_negative("sight", limits.sight)?;
        check::range("turns", limits.turns, 0.5, 60.0)?;
        Ok(Self {
            avatar,
            limits,
            observations: VecDeque::new(),
            tick: 0,
            held_move: Move::STILL,
            clearance: avatar.safe_clearance(),
        })
    }

    /// Returns the move to hold in the next tick. Call it once before each tick.
    ///
    /// It dodges the projectiles and beams that can hurt `body`, keeps out of walls, and drifts
    /// toward `goal` where that is safe.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if the body has been removed. [`Error::Invalid`] if `goal` is out of range.
    pub fn steer(
        &mut self,
        world: &World2,
        body: BodyHandle,
        goal: Option<Vec2>,
    ) -> Result<Move, Error> {
        self.steer_among(world, body, goal, &[])
    }

    /// Does the same as [`steer`](Self::steer), and also avoids `obstacles`.
    ///
    /// # Errors
    ///
    /// Those of [`steer`](Self::steer), and [`Error::Invalid`] if a field of an obstacle is out of
    /// range.
    pub fn steer_among(
        &mut self,
        world: &World2,
        body: BodyHandle,
        goal: Option<Vec2>,
        obstacles: &[Obstacle],
    ) -> Result<Move, Error> {
        if let Some(goal) = goal {
            check::vector("goal", goal)?;
        }
        for obstacle in obstacles {
            check::vector("position", obstacle.position)?;
            check::vector("velocity", obstacle.velocity)?;
            check::not_negative("radius", obstacle.radius)?;
        }
        let position = world.body(body)?.position;
        let tick_rate = world.settings().tick_rate as f32;
        let ticks_per_move = (tick_rate / self.limits.turns).ceil() as u64;
        let reaction_ticks = (tick_rate * self.limits.reaction).round() as u64;

        if self.tick.is_multiple_of(ticks_per_move) {
            let observation = self.observe(world, body, obstacles)?;
            self.observations.push_back(observation);
        }
        let is_due = |observation: &mut Observation| observation.tick + reaction_ticks <= self.tick;
        if let Some(observation) = self.observations.pop_front_if(is_due) {
            let delay = reaction_ticks as f32 / tick_rate;
            let segment_seconds = ticks_per_move as f32 / tick_rate;
            self.replan(observation, position, goal, delay, segment_seconds);
        }
        self.tick += 1;
        Ok(self.held_move)
    }

    /// Returns the narrowest gap that it expects between itself and a hitbox on its present plan.
    ///
    /// This is at most the distance that it moves in a sixteenth of a second. At 0 or below, it
    /// sees no way to avoid a hit.
    pub fn clearance(&self) -> f32 {
        self.clearance
    }

    fn observe(
        &self,
        world: &World2,
        body: BodyHandle,
        obstacles: &[Obstacle],
    ) -> Result<Observation, Error> {
        let position = world.body(body)?.position;
        let sight = self.limits.sight;
        let mut observation = Observation {
            tick: self.tick,
            walls: Walls::of(world),
            ..Observation::default()
        };
        Attacks::new(world, body, self.avatar.area).add_beams(world, &mut observation.beams)?;
        observation
            .beams
            .retain(|beam| beam.comes_within(sight, position));
        world.threats(body, sight, &mut observation.threats)?;
        for &obstacle in obstacles {
            if (obstacle.position - position).length() - obstacle.radius <= sight {
                observation.obstacles.push(obstacle);
            }
        }
        Ok(observation)
    }

    /// Chooses the next move, from an observation that is `delay` seconds old.
    fn replan(
        &mut self,
        mut observation: Observation,
        position: Vec2,
        goal: Option<Vec2>,
        delay: f32,
        segment_seconds: f32,
    ) {
        let segments = (HORIZON_SECONDS / segment_seconds).round() as usize;
        let segments = segments.clamp(MIN_SEGMENTS, MAX_SEGMENTS);
        let slices = (segment_seconds / MAX_SLICE_SECONDS).ceil() as usize;
        let slice_seconds = segment_seconds / slices as f32;

        // A threat that flies straight and stays out of reach need not be tested in each slice.
        let horizon = segment_seconds * segments as f32;
        let margin = self.avatar.radius + self.avatar.safe_clearance();
        let reach = self.avatar.speed * horizon + margin;
        observation.threats.retain(|threat| {
            if threat.turn_rate != 0.0 || threat.acceleration != 0.0 {
                return true;
            }
            let hazard = Hazard::predict(threat, delay, delay + horizon);
            hazard.is_some_and(|hazard| hazard.comes_within(reach, position))
        });

        let resolution = Resolution {
            slice_seconds,
            slices_per_segment: slices,
            cell_fraction: CELL_FRACTION,
            beam_width: BEAM_WIDTH,
        };
        let mut planner = Planner::new(self.avatar, std::mem::take(&mut observation.walls));
        planner.start(self.avatar.clamp_to_area(position), goal, resolution);
        let mut time = delay;
        for _ in 0..segments {
            for slice in planner.next_slices() {
                observation.predict(time, time + slice_seconds, slice);
                time += slice_seconds;
            }
            planner.extend();
        }
        self.held_move = planner.best_moves()[0];
        self.clearance = planner.best_clearance();
    }
}
