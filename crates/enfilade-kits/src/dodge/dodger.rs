//! The computer player.

use std::collections::VecDeque;

use enfilade::{BodyHandle, Error, Threat, Vec2, World2, check};
use serde::{Deserialize, Serialize};

use super::hazard::Hazard;
use super::planner::{Grain, Planner};
use super::{Avatar, Move};

/// How far ahead it thinks, in seconds.
const HORIZON: f32 = 0.7;
/// The longest stretch of flight that it takes to be straight, in seconds.
const FRAME: f32 = 0.125;
/// The ways that it keeps in mind.
const WIDTH: usize = 32;

/// What holds a human player back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// The seconds by which what it sees is out of date. It guesses the rest from how things were moving.
    pub reaction: f32,
    /// How far from itself it sees.
    pub sight: f32,
    /// How many times a second it can change its move.
    pub turns: f32,
}

/// A ready-made set of [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// A beginner.
    Weak,
    /// A regular player.
    Fair,
    /// An expert.
    Strong,
}

impl Strength {
    /// From the weakest.
    pub const ALL: [Self; 3] = [Self::Weak, Self::Fair, Self::Strong];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weak => "weak",
            Self::Fair => "fair",
            Self::Strong => "strong",
        }
    }

    /// Its limits on a field of some height, which sets how far it sees.
    pub fn limits(self, field_height: f32) -> Limits {
        let (reaction, sight, turns) = match self {
            Self::Weak => (0.38, 0.2, 4.0),
            Self::Fair => (0.28, 0.24, 6.0),
            Self::Strong => (0.15, 0.4, 12.0),
        };
        Limits {
            reaction,
            sight: sight * field_height,
            turns,
        }
    }
}

/// Something round to keep off that is not a projectile, such as an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// Where it is.
    pub position: Vec2,
    /// How it is moving.
    pub velocity: Vec2,
    /// Its size.
    pub radius: f32,
}

/// What it saw at one tick.
#[derive(Clone, Debug, Default)]
struct Glance {
    tick: u64,
    threats: Vec<Threat<2>>,
    obstacles: Vec<Obstacle>,
}

/// A computer player. It only reads the world, and the same worlds give the same moves on every CPU. For rollback,
/// clone it with the world.
#[derive(Clone, Debug)]
pub struct Dodger {
    avatar: Avatar,
    limits: Limits,
    /// Those that it has yet to act on, the oldest first.
    glances: VecDeque<Glance>,
    /// The times that it has been asked to steer.
    ticks: u64,
    held: Move,
    clearance: f32,
}

impl Dodger {
    /// It fails if a number is out of range.
    pub fn new(avatar: Avatar, limits: Limits) -> Result<Self, Error> {
        avatar.check()?;
        check::range("reaction", limits.reaction, 0.0, 5.0)?;
        check::not_negative("sight", limits.sight)?;
        check::range("turns", limits.turns, 0.5, 60.0)?;
        Ok(Self {
            avatar,
            limits,
            glances: VecDeque::new(),
            ticks: 0,
            held: Move::STILL,
            clearance: avatar.comfort(),
        })
    }

    /// The move to hold in the next tick; call it once before each. It dodges the projectiles that can hurt `body`,
    /// and drifts toward `goal` where that is safe.
    pub fn steer(
        &mut self,
        world: &World2,
        body: BodyHandle,
        goal: Option<Vec2>,
    ) -> Result<Move, Error> {
        self.steer_among(world, body, goal, &[])
    }

    /// As [`steer`](Self::steer), and it also keeps off obstacles.
    pub fn steer_among(
        &mut self,
        world: &World2,
        body: BodyHandle,
        goal: Option<Vec2>,
        obstacles: &[Obstacle],
    ) -> Result<Move, Error> {
        goal.map_or(Ok(()), |goal| check::vector("goal", goal))?;
        obstacles
            .iter()
            .try_for_each(|obstacle| check::not_negative("radius", obstacle.radius))?;
        let (position, rate) = (
            world.body(body)?.position,
            world.settings().tick_rate as f32,
        );
        let (period, lag) = (
            (rate / self.limits.turns).ceil() as u64,
            (rate * self.limits.reaction).round() as u64,
        );
        if self.ticks.is_multiple_of(period) {
            let mut glance = Glance {
                tick: self.ticks,
                ..Glance::default()
            };
            world.threats(body, self.limits.sight, &mut glance.threats)?;
            let is_seen =
                |it: &&Obstacle| (it.position - position).length() - it.radius <= self.limits.sight;
            glance.obstacles.extend(obstacles.iter().filter(is_seen));
            self.glances.push_back(glance);
        }
        if let Some(glance) = self
            .glances
            .pop_front_if(|glance| glance.tick + lag <= self.ticks)
        {
            self.decide(
                glance,
                position,
                goal,
                lag as f32 / rate,
                period as f32 / rate,
            );
        }
        self.ticks += 1;
        Ok(self.held)
    }

    /// The narrowest clearance that it expects on its present plan, up to a sixteenth of its speed. At 0 or below it
    /// sees no way out.
    pub fn clearance(&self) -> f32 {
        self.clearance
    }

    fn decide(
        &mut self,
        mut glance: Glance,
        position: Vec2,
        goal: Option<Vec2>,
        lag: f32,
        leg: f32,
    ) {
        let (legs, frames) = (
            ((HORIZON / leg).round() as usize).clamp(2, 12),
            (leg / FRAME).ceil() as usize,
        );
        let seconds = leg / frames as f32;
        let (horizon, room) = (
            leg * legs as f32,
            self.avatar.radius + self.avatar.comfort(),
        );
        // What flies straight and stays out of reach need not be looked at again.
        glance.threats.retain(|threat| {
            let reach = self.avatar.speed * horizon + room;
            threat.turn_rate != 0.0
                || threat.acceleration != 0.0
                || Hazard::foreseen(threat, lag, lag + horizon)
                    .is_some_and(|hazard| hazard.nearer(position, position, reach) < reach)
        });

        let mut planner = Planner::new(self.avatar);
        planner.start(
            self.avatar.confine(position),
            goal,
            Grain {
                seconds,
                frames,
                cell: 0.25,
                width: WIDTH,
            },
        );
        let mut from = lag;
        for _ in 0..legs {
            for frame in planner.frames() {
                let to = from + seconds;
                glance
                    .threats
                    .iter()
                    .filter_map(|it| Hazard::foreseen(it, from, to))
                    .for_each(|it| frame.add(it));
                for it in &glance.obstacles {
                    frame.add(Hazard::ball(
                        it.position + it.velocity * from,
                        it.position + it.velocity * to,
                        it.radius,
                    ));
                }
                from = to;
            }
            planner.extend();
        }
        (self.held, self.clearance) = (planner.moves()[0], planner.clearance());
    }
}
