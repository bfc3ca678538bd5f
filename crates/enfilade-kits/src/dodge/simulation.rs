//! A copy of the world, in which moves can be tried.

use enfilade::{BodyHandle, Error, Threat, Vec2, World2, check, limits};

use super::hazard::Hazard;
use super::{Avatar, Move};

/// The nearest that a player came to being hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Squeeze {
    /// The gap between the player's hitbox and a projectile's.
    pub clearance: f32,
    /// The world's time at the end of that tick, in seconds.
    pub time: f64,
    /// The player's position at that time.
    pub position: Vec2,
}

/// The result of playing a list of moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trial {
    /// The index of the move in which the player was first hurt.
    pub hurt: Option<usize>,
    /// The nearest miss before that.
    pub narrowest: Option<Squeeze>,
}

/// A copy of the world, and the player in it.
#[derive(Clone)]
pub(super) struct Simulation {
    pub world: World2,
    pub body: BodyHandle,
    pub avatar: Avatar,
}

impl Simulation {
    pub fn new(world: &World2, body: BodyHandle, avatar: Avatar) -> Result<Self, Error> {
        avatar.check()?;
        let is_inside = avatar.area.contains(world.body(body)?.position);
        check::that("area", is_inside, "must hold the player at the start")?;
        Ok(Self {
            world: world.clone(),
            body,
            avatar,
        })
    }

    pub fn with_player_at(&self, position: Vec2) -> Result<Self, Error> {
        let rotation = self.world.body(self.body)?.rotation;
        let mut copy = self.clone();
        copy.world.teleport_body(self.body, position, rotation)?;
        Ok(copy)
    }

    pub fn player_position(&self) -> Result<Vec2, Error> {
        Ok(self.world.body(self.body)?.position)
    }

    pub fn tick_seconds(&self) -> f32 {
        (1.0 / self.world.settings().tick_rate) as f32
    }

    /// The whole number of ticks nearest to a time, and at least one.
    pub fn ticks_in(&self, seconds: f32) -> usize {
        ((seconds / self.tick_seconds()).round() as usize).max(1)
    }

    /// Fills `threats` with everything that can hurt the player, at any distance.
    pub fn find_threats(&self, threats: &mut Vec<Threat<2>>) -> Result<(), Error> {
        self.world
            .threats(self.body, limits::MAGNITUDE as f32, threats)
    }

    /// Plays every move, whether or not the player is hurt.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        for &input in moves {
            self.avatar.play(&mut self.world, self.body, input)?;
        }
        Ok(())
    }

    /// Plays moves until the player is hurt.
    pub fn play_until_hurt(&mut self, moves: &[Move]) -> Result<Trial, Error> {
        let radius = self.avatar.radius;
        let tick_seconds = self.tick_seconds();
        let mut threats = Vec::new();
        let mut trial = Trial::default();
        for (index, &input) in moves.iter().enumerate() {
            let from = self.player_position()?;
            let is_hurt = self.avatar.play(&mut self.world, self.body, input)?;
            if is_hurt {
                trial.hurt = Some(index);
                break;
            }
            let to = self.player_position()?;
            self.find_threats(&mut threats)?;

            let nearest_so_far = match trial.narrowest {
                Some(squeeze) => squeeze.clearance + radius,
                None => f32::INFINITY,
            };
            let mut nearest = nearest_so_far;
            for threat in &threats {
                if let Some(hazard) = Hazard::predict(threat, -tick_seconds, 0.0) {
                    nearest = hazard.distance(from, to, nearest);
                }
            }
            if nearest < nearest_so_far {
                trial.narrowest = Some(Squeeze {
                    clearance: (nearest - radius).max(0.0),
                    time: self.world.time(),
                    position: to,
                });
            }
        }
        Ok(trial)
    }
}
