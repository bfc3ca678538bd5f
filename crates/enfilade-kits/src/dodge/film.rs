//! What really happens, taken from a copy of the world.

use enfilade::{BodyHandle, Error, Threat, Vec2, World2, limits};

use super::hazard::Hazard;
use super::{Avatar, Move};

/// A world, with a player in it.
#[derive(Clone)]
pub(super) struct Stage {
    pub world: World2,
    pub body: BodyHandle,
    pub avatar: Avatar,
}

/// The nearest that a player came to being hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Squeeze {
    /// Between its hitbox and a projectile's.
    pub clearance: f32,
    /// The world's time at the end of that tick.
    pub time: f64,
    /// Where it was then.
    pub position: Vec2,
}

/// What came of a list of moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    /// The number of the move in which the player was first hurt.
    pub hurt: Option<usize>,
    /// Before that.
    pub narrowest: Option<Squeeze>,
}

impl Stage {
    pub fn new(world: &World2, body: BodyHandle, avatar: Avatar) -> Result<Self, Error> {
        avatar.check()?;
        let is_inside = avatar.area.contains(world.body(body)?.position);
        enfilade::check::that("area", is_inside, "must hold the player at the start")?;
        Ok(Self {
            world: world.clone(),
            body,
            avatar,
        })
    }

    /// A copy, with the player somewhere else.
    pub fn moved_to(&self, position: Vec2) -> Result<Self, Error> {
        let mut stage = self.clone();
        stage
            .world
            .teleport_body(self.body, position, self.world.body(self.body)?.rotation)?;
        Ok(stage)
    }

    pub fn position(&self) -> Result<Vec2, Error> {
        Ok(self.world.body(self.body)?.position)
    }

    pub fn tick_seconds(&self) -> f32 {
        (1.0 / self.world.settings().tick_rate) as f32
    }

    /// The whole number of ticks nearest to a time, and at least one.
    pub fn ticks_in(&self, seconds: f32) -> usize {
        ((seconds / self.tick_seconds()).round() as usize).max(1)
    }

    pub fn play(&mut self, input: Move) -> Result<bool, Error> {
        self.avatar.play(&mut self.world, self.body, input)
    }

    fn threats(&self, found: &mut Vec<Threat<2>>) -> Result<(), Error> {
        self.world
            .threats(self.body, limits::MAGNITUDE as f32, found)
    }

    /// Plays moves until the player is hurt.
    pub fn trial(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<Outcome, Error> {
        let (mut threats, mut narrowest, seconds) =
            (Vec::new(), None::<Squeeze>, self.tick_seconds());
        for (index, input) in moves.into_iter().enumerate() {
            let from = self.position()?;
            if self.play(input)? {
                return Ok(Outcome {
                    hurt: Some(index),
                    narrowest,
                });
            }
            let position = self.position()?;
            self.threats(&mut threats)?;
            let hazards = threats
                .iter()
                .filter_map(|threat| Hazard::foreseen(threat, -seconds, 0.0));
            let so_far = narrowest.map_or(f32::INFINITY, |squeeze| {
                squeeze.clearance + self.avatar.radius
            });
            let distance =
                hazards.fold(so_far, |least, hazard| hazard.nearer(from, position, least));
            if distance < so_far {
                let clearance = (distance - self.avatar.radius).max(0.0);
                narrowest = Some(Squeeze {
                    clearance,
                    time: self.world.time(),
                    position,
                });
            }
        }
        Ok(Outcome {
            hurt: None,
            narrowest,
        })
    }
}

/// The hazards around a ghost: a player that is aimed at, but that projectiles pass through.
pub(super) struct Film {
    stage: Stage,
    threats: Vec<Threat<2>>,
    earlier: Vec<Threat<2>>,
    hazards: Vec<Hazard>,
}

impl Film {
    pub fn new(stage: Stage) -> Result<Self, Error> {
        let mut threats = Vec::new();
        stage.threats(&mut threats)?;
        Ok(Self {
            stage,
            threats,
            earlier: Vec::new(),
            hazards: Vec::new(),
        })
    }

    /// Plays a few moves, and gives the hazards of that time.
    pub fn frame(&mut self, moves: &[Move]) -> Result<&[Hazard], Error> {
        let Self {
            stage,
            threats,
            earlier,
            hazards,
        } = self;
        let (seconds, position) = (stage.tick_seconds() * moves.len() as f32, stage.position()?);
        // Guns and seekers pass over a disabled body, so it is disabled only while it might be hit.
        let reach = stage.avatar.radius + stage.avatar.speed * seconds + stage.avatar.comfort();
        let mut coming = threats
            .iter()
            .filter_map(|threat| Hazard::foreseen(threat, 0.0, seconds));
        stage.world.set_enabled(
            stage.body,
            coming.all(|hazard| hazard.nearer(position, position, reach) >= reach),
        )?;
        moves
            .iter()
            .try_for_each(|&input| stage.play(input).map(drop))?;

        std::mem::swap(threats, earlier);
        stage.threats(threats)?;
        let has_ended =
            |it: &&Threat<2>| it.lasts <= seconds || stage.world.projectile(it.projectile).is_err();
        hazards.clear();
        hazards.extend(
            threats
                .iter()
                .filter_map(|threat| Hazard::foreseen(threat, -seconds, 0.0)),
        );
        hazards.extend(
            earlier
                .iter()
                .filter(has_ended)
                .filter_map(|threat| Hazard::foreseen(threat, 0.0, seconds)),
        );
        Ok(hazards)
    }
}
