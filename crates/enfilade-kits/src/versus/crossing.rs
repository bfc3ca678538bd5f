//! What one field sends to the other: caught bullets, and charges.

use std::sync::Arc;

use enfilade::{BodyHandle, Emitter, EmitterHandle, Error, Shot, Vec2, World2};

use super::{Character, HOSTILE, Level, Rules, between, ticks, word};

/// What crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    /// A bullet.
    Bullet {
        /// The times that it has crossed before.
        crossings: u64,
    },
    /// One of the sender's patterns.
    Attack {
        /// From 1.
        level: usize,
    },
}

/// Something on its way to a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Crossing {
    /// What it is.
    pub cargo: Cargo,
    /// Its normalised place in the field that it left.
    pub from: Vec2,
    /// Its normalised place in the field that it is going to.
    pub to: Vec2,
    /// How much of the way it has come, from 0 to 1.
    pub progress: f32,
    age: u64,
}

/// An opponent's pattern that is running in a field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attack {
    /// From 1.
    pub level: usize,
    /// Where it runs, normalised.
    pub place: Vec2,
    emitter: EmitterHandle,
}

/// All that has been sent to one field.
#[derive(Clone, Debug)]
pub(super) struct Arrivals {
    pub on_the_way: Vec<Crossing>,
    pub attacks: Vec<Attack>,
    sender: Arc<Character>,
    random: fastrand::Rng,
}

impl Arrivals {
    pub fn new(sender: Arc<Character>, seed: u64) -> Self {
        Self {
            on_the_way: Vec::new(),
            attacks: Vec::new(),
            sender,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn expect(&mut self, rules: &Rules, cargo: Cargo, from: Vec2) {
        let to = match cargo {
            Cargo::Bullet { .. } => [
                self.random.f32(),
                between(rules.crossing.heights, self.random.f32()),
            ]
            .into(),
            Cargo::Attack { level } => self.sender.levels[level - 1].place,
        };
        self.on_the_way.push(Crossing {
            cargo,
            from,
            to,
            progress: 0.0,
            age: 0,
        });
    }

    /// Prepares the world's next step. Patterns aim at `avatar`.
    pub fn advance(
        &mut self,
        world: &mut World2,
        rules: &Rules,
        avatar: BodyHandle,
    ) -> Result<(), Error> {
        for attack in std::mem::take(&mut self.attacks) {
            if world.is_emitting(attack.emitter)? {
                self.attacks.push(attack);
            } else {
                world.stop_emitter(attack.emitter)?;
            }
        }
        for crossing in &mut self.on_the_way {
            crossing.age += 1;
            crossing.progress = crossing.age as f32 / ticks(rules.crossing.seconds) as f32;
        }
        for Crossing { cargo, to, .. } in self
            .on_the_way
            .extract_if(.., |crossing| crossing.progress >= 1.0)
        {
            let position = rules.field.point(to);
            match cargo {
                Cargo::Bullet { crossings } => {
                    let (rules, names) = (&rules.crossing, &rules.crossing.projectiles);
                    let name = names[crossings.min(names.len() as u64 - 1) as usize].as_str();
                    let heading =
                        Vec2::from_angle(-90.0 + rules.spread * (self.random.f32() - 0.5));
                    let shot = Shot::new(
                        name.into(),
                        position,
                        heading * between(rules.speeds, self.random.f32()),
                    );
                    // In a batch, as a full pool is then no error.
                    world.launch_batch(&[shot.team(HOSTILE).target(avatar).user(crossings + 1)])?;
                }
                Cargo::Attack { level } => {
                    let Level { pattern, .. } = &self.sender.levels[level - 1];
                    let emitter = Emitter::new(pattern.as_str().into())
                        .at(position)
                        .direction(-Vec2::Y);
                    let emitter = world.add_emitter(emitter.team(HOSTILE).target(avatar))?;
                    self.attacks.push(Attack {
                        level,
                        place: to,
                        emitter,
                    });
                }
            }
        }
        Ok(())
    }

    pub fn dismiss(&mut self, world: &mut World2) -> Result<(), Error> {
        self.on_the_way.clear();
        self.attacks
            .drain(..)
            .try_for_each(|attack| world.clear_emitter(attack.emitter))
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        let cargo = |cargo: Cargo| match cargo {
            Cargo::Bullet { crossings } => crossings,
            Cargo::Attack { level } => !(level as u64),
        };
        let each =
            move |crossing: &Crossing| [cargo(crossing.cargo), word(crossing.to), crossing.age];
        self.on_the_way
            .iter()
            .flat_map(each)
            .chain([self.random.get_seed()])
    }
}
