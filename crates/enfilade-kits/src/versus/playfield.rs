//! One player's field, and the order of things in its tick.

use std::sync::Arc;

use enfilade::{Error, EventKind as WorldEvent, Field, Target, Vec2, Wave, World2};

use super::burst::{Bursts, LEAST_RADIUS};
use super::crossing::Arrivals;
use super::enemies::Enemies;
use super::{
    Attack, Avatar, Burst, Cargo, Character, Crossing, Enemy, Event, EventKind, Input, PLAYER,
    Rules,
};
use crate::checksum;

/// The time that a clearing wave takes to reach its radius.
const CLEARING_SECONDS: f32 = 0.4;

/// One player's field: a world, and so a pool, of its own.
#[derive(Clone, Debug)]
pub struct Playfield {
    rules: Arc<Rules>,
    world: World2,
    pub(super) avatar: Avatar,
    enemies: Enemies,
    bursts: Bursts,
    arrivals: Arrivals,
    pub(super) score: u64,
    events: Vec<Event>,
    /// What is to cross from here, each with its place.
    pub(super) outgoing: Vec<(Cargo, Vec2)>,
}

impl Playfield {
    pub(super) fn new(
        rules: &Arc<Rules>,
        [character, opponent]: [&Arc<Character>; 2],
        lives: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut world = World2::new(&rules.arsenal, rules.settings(seed))?;
        Ok(Self {
            rules: rules.clone(),
            avatar: Avatar::new(&mut world, rules, character.clone(), lives)?,
            world,
            enemies: Enemies::new(seed),
            bursts: Bursts::default(),
            arrivals: Arrivals::new(opponent.clone(), checksum::of([seed])),
            score: 0,
            events: Vec::new(),
            outgoing: Vec::new(),
        })
    }

    /// Its bullets and shots, to draw or to dodge.
    pub fn world(&self) -> &World2 {
        &self.world
    }

    /// What its camera shows, which also converts between normalised places and the world's positions.
    pub fn frame(&self) -> Field<2> {
        self.rules.field
    }

    /// Its player.
    pub fn avatar(&self) -> &Avatar {
        &self.avatar
    }

    /// Its enemies, the guardian among them.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies.present
    }

    /// The bursts that are growing.
    pub fn bursts(&self) -> &[Burst] {
        &self.bursts.growing
    }

    /// The links in the present chain.
    pub fn chain(&self) -> u32 {
        self.bursts.chain
    }

    /// What is on its way here from the other field.
    pub fn incoming(&self) -> &[Crossing] {
        &self.arrivals.on_the_way
    }

    /// The opponent's patterns that are running here.
    pub fn attacks(&self) -> &[Attack] {
        &self.arrivals.attacks
    }

    /// Its player's points, over the whole match.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn step(&mut self, input: Input) -> Result<(), Error> {
        self.events.clear();
        self.control(input)?;
        self.enemies
            .advance(&mut self.world, &self.rules, self.avatar.body())?;
        self.arrivals
            .advance(&mut self.world, &self.rules, self.avatar.body())?;
        let caught =
            self.bursts
                .spread(&mut self.world, &self.enemies.present, &self.rules.chain)?;
        self.world.step();
        let is_shot = self.read_world(caught);
        self.burst_the_destroyed()?;

        let (position, hitbox) = (self.avatar.position(), self.avatar.character().hitbox);
        let is_hit = is_shot
            || self
                .enemies()
                .iter()
                .any(|enemy| enemy.touches(position, hitbox));
        if is_hit && self.avatar.hurt(&mut self.world, &self.rules)? {
            self.report(EventKind::Hit, position);
            self.clear(self.rules.hit_clears)?;
        }
        Ok(())
    }

    fn control(&mut self, input: Input) -> Result<(), Error> {
        let charged = self.avatar.charge() as usize;
        let (released, position) = (
            self.avatar.obey(&mut self.world, input)?,
            self.avatar.position(),
        );
        if let Some(level) = released {
            self.report(EventKind::Released { level }, position);
            self.send(Cargo::Attack { level }, position);
            self.clear(self.avatar.character().levels[level - 1].clears)?;
        } else if self.avatar.charge() as usize > charged {
            self.report(EventKind::Charged, position);
        }
        Ok(())
    }

    /// Acts on the world's events, and says whether a bullet hit the avatar. Bursts cancel before the step and waves
    /// within it, so the first `caught` cancellations are the bullets that cross.
    fn read_world(&mut self, mut caught: usize) -> bool {
        let mut is_shot = false;
        for index in 0..self.world.events().len() {
            match self.world.events()[index].kind {
                WorldEvent::Hit { contact, .. }
                    if contact.target == Target::Body(self.avatar.body()) =>
                {
                    is_shot = true;
                }
                WorldEvent::Splashed { target, .. }
                    if target == Target::Body(self.avatar.body()) =>
                {
                    is_shot = true
                }
                WorldEvent::Hit { contact, .. } => self.report(EventKind::Struck, contact.point),
                WorldEvent::Grazed { contact, .. } => {
                    self.avatar.earn(self.rules.graze_gauge);
                    self.score = self.score.saturating_add(self.rules.graze_score.into());
                    self.report(EventKind::Grazed, contact.point);
                }
                WorldEvent::Cancelled {
                    projectile,
                    position,
                } if caught > 0 => {
                    caught -= 1;
                    self.send(
                        Cargo::Bullet {
                            crossings: projectile.user,
                        },
                        position,
                    );
                }
                WorldEvent::Cancelled { position, .. } => self.report(EventKind::Cleared, position),
                _ => {}
            }
        }
        is_shot
    }

    fn burst_the_destroyed(&mut self) -> Result<(), Error> {
        for enemy in self.enemies.take_destroyed(&mut self.world)? {
            self.bursts.add(
                &enemy,
                self.avatar.character().burst_scale,
                &self.rules.chain,
            );
            let link = self.chain();
            self.score = self
                .score
                .saturating_add(u64::from(enemy.kind.score) * u64::from(link));
            self.avatar.earn(self.rules.chain.gauge);
            self.report(EventKind::Burst { link }, enemy.position);
            if link.is_multiple_of(self.rules.chain.sends_every) {
                self.send(Cargo::Bullet { crossings: 0 }, enemy.position);
            }
        }
        Ok(())
    }

    /// Clears the bullets round the avatar.
    fn clear(&mut self, radius: f32) -> Result<(), Error> {
        let wave = Wave::new(self.avatar.position(), radius / CLEARING_SECONDS, radius);
        if radius < LEAST_RADIUS {
            Ok(())
        } else {
            self.world.add_wave(Wave {
                sparing: Some(PLAYER),
                ..wave
            })
        }
    }

    fn report(&mut self, kind: EventKind, position: Vec2) {
        self.events.push(Event {
            kind,
            place: self.frame().normalise(position),
        });
    }

    fn send(&mut self, cargo: Cargo, position: Vec2) {
        self.outgoing
            .push((cargo, self.frame().normalise(position)));
    }

    pub(super) fn receive(&mut self, sent: impl IntoIterator<Item = (Cargo, Vec2)>) {
        sent.into_iter()
            .for_each(|(cargo, from)| self.arrivals.expect(&self.rules, cargo, from));
    }

    pub(super) fn begin_waves(&mut self) {
        self.enemies.begin_waves(self.world.tick());
    }

    /// From now on nothing can hit the avatar, and the patterns that arrive are its own.
    pub(super) fn begin_rehearsal(&mut self) -> Result<(), Error> {
        self.arrivals = Arrivals::new(self.avatar.character.clone(), 0);
        self.begin_waves();
        self.avatar.retire(&mut self.world)
    }

    pub(super) fn summon_guardian(&mut self) {
        self.enemies
            .send(&self.rules, &self.rules.guardian, false, self.world.tick());
    }

    pub(super) fn set_rank(&mut self, rank: f64) -> Result<(), Error> {
        self.world.set_rank(rank)
    }

    /// Ends the round here: the field empties, and nothing more can happen to the avatar.
    pub(super) fn wind_down(&mut self) -> Result<(), Error> {
        self.bursts.growing.clear();
        self.avatar.retire(&mut self.world)?;
        self.enemies.dismiss(&mut self.world)?;
        self.arrivals.dismiss(&mut self.world)?;
        self.clear((self.frame().max - self.frame().min).length())
    }

    pub(super) fn checksum(&self) -> u64 {
        let parts = self
            .avatar
            .words()
            .into_iter()
            .chain(self.enemies.words())
            .chain(self.bursts.words());
        checksum::of(
            parts
                .chain(self.arrivals.words())
                .chain([self.world.checksum(), self.score]),
        )
    }
}
