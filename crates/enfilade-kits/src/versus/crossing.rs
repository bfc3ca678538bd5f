//! What one field sends to the other: caught bullets, and charged attacks.

use std::sync::Arc;

use enfilade::{BodyHandle, Emitter, EmitterHandle, Error, Shot, Vec2, Vector, World2};

use super::{Character, Crossings, HOSTILE, Rules, lerp, to_ticks};
use crate::checksum::Checksum;

const DOWN_DEGREES: f32 = -90.0;

/// What is sent from one field to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    /// A bullet that a burst caught, or that a chain earned.
    Bullet {
        /// How many times it has crossed before.
        crossings: u64,
    },
    /// One of the sender's patterns, from a released charge.
    Attack {
        /// The level of the charge, counting from 1.
        level: usize,
    },
}

/// Something on its way to a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Crossing {
    /// What is being sent.
    pub cargo: Cargo,
    /// The normalised place that it left in the sender's field.
    pub from: Vec2,
    /// The normalised place at which it will arrive in the receiver's field.
    pub to: Vec2,
    /// The fraction of the journey that it has made, from 0 to 1.
    pub progress: f32,
    age_ticks: u64,
}

/// An opponent's pattern that is running in a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attack {
    /// The level of the charge that sent it, counting from 1.
    pub level: usize,
    /// The normalised place at which it runs.
    pub place: Vec2,
    emitter: EmitterHandle,
}

/// Everything that has been sent to one field.
#[derive(Clone, Debug)]
pub(super) struct Incoming {
    pub crossings: Vec<Crossing>,
    pub attacks: Vec<Attack>,
    sender: Arc<Character>,
    random: fastrand::Rng,
}

impl Incoming {
    pub fn new(sender: Arc<Character>, seed: u64) -> Self {
        Self {
            crossings: Vec::new(),
            attacks: Vec::new(),
            sender,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Starts a crossing from a normalised place in the sender's field.
    pub fn add(&mut self, rules: &Rules, cargo: Cargo, from: Vec2) {
        let to = match cargo {
            Cargo::Bullet { .. } => {
                let x = self.random.f32();
                let y = lerp(rules.crossing.heights, self.random.f32());
                Vector([x, y])
            }
            Cargo::Attack { level } => self.sender.levels[level - 1].place,
        };
        self.crossings.push(Crossing {
            cargo,
            from,
            to,
            progress: 0.0,
            age_ticks: 0,
        });
    }

    /// Runs one tick, before the world steps. What arrives has `avatar` as its target.
    pub fn update(
        &mut self,
        world: &mut World2,
        rules: &Rules,
        avatar: BodyHandle,
    ) -> Result<(), Error> {
        self.remove_finished_attacks(world)?;
        let crossing_ticks = to_ticks(rules.crossing.seconds);
        for crossing in &mut self.crossings {
            crossing.age_ticks += 1;
            crossing.progress = crossing.age_ticks as f32 / crossing_ticks as f32;
        }
        let has_arrived = |crossing: &mut Crossing| crossing.progress >= 1.0;
        for crossing in self.crossings.extract_if(.., has_arrived) {
            let position = rules.field.point(crossing.to);
            match crossing.cargo {
                Cargo::Bullet { crossings } => {
                    let shot =
                        arriving_shot(&rules.crossing, crossings, position, &mut self.random);
                    // In a batch, a full pool drops the shot with no error.
                    world.launch_batch(&[shot.target(avatar)])?;
                }
                Cargo::Attack { level } => {
                    let pattern = self.sender.levels[level - 1].pattern.as_str();
                    let emitter = Emitter::new(pattern.into())
                        .at(position)
                        .direction(-Vec2::Y)
                        .team(HOSTILE)
                        .target(avatar);
                    let emitter = world.add_emitter(emitter)?;
                    self.attacks.push(Attack {
                        level,
                        place: crossing.to,
                        emitter,
                    });
                }
            }
        }
        Ok(())
    }

    fn remove_finished_attacks(&mut self, world: &mut World2) -> Result<(), Error> {
        for attack in std::mem::take(&mut self.attacks) {
            if world.is_emitting(attack.emitter)? {
                self.attacks.push(attack);
            } else {
                world.stop_emitter(attack.emitter)?;
            }
        }
        Ok(())
    }

    /// Drops what is on its way, and removes the running attacks with their bullets.
    pub fn clear(&mut self, world: &mut World2) -> Result<(), Error> {
        self.crossings.clear();
        for attack in self.attacks.drain(..) {
            world.clear_emitter(attack.emitter)?;
        }
        Ok(())
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        for crossing in &self.crossings {
            checksum.add(match crossing.cargo {
                Cargo::Bullet { crossings } => crossings,
                // Inverted, so that an attack and a bullet with the same number differ.
                Cargo::Attack { level } => !(level as u64),
            });
            checksum.add_position(crossing.to);
            checksum.add(crossing.age_ticks);
        }
        checksum.add(self.random.get_seed());
    }
}

/// A bullet that has crossed `crossings` times before. Its user value keeps the count.
fn arriving_shot(
    rules: &Crossings,
    crossings: u64,
    position: Vec2,
    random: &mut fastrand::Rng,
) -> Shot<2> {
    let last = rules.projectiles.len() as u64 - 1;
    let projectile = rules.projectiles[crossings.min(last) as usize].as_str();
    let angle = DOWN_DEGREES + rules.spread * (random.f32() - 0.5);
    let speed = lerp(rules.speeds, random.f32());
    let velocity = Vec2::from_angle(angle) * speed;
    Shot::new(projectile.into(), position, velocity)
        .team(HOSTILE)
        .user(crossings + 1)
}
