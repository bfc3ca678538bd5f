//! One player's field, and the order of things in its tick.

use std::sync::Arc;

use enfilade::{Error, EventKind as WorldEvent, Field, Target, Vec2, Wave, World2};

use super::burst::{Bursts, MIN_RADIUS};
use super::crossing::Incoming;
use super::enemies::Enemies;
use super::{
    Attack, Avatar, Burst, Cargo, Character, Crossing, Enemy, Event, EventKind, Input, PLAYER,
    Rules,
};
use crate::checksum::Checksum;
use crate::random::derive_seed;

/// The time that a wave which clears bullets takes to reach its radius.
const CLEARING_SECONDS: f32 = 0.4;

/// Something that is to cross to the other field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outgoing {
    cargo: Cargo,
    /// Normalised.
    place: Vec2,
}

/// One player's field. It has a world of its own, and so a projectile pool of its own.
#[derive(Clone, Debug)]
pub struct Playfield {
    rules: Arc<Rules>,
    world: World2,
    avatar: Avatar,
    enemies: Enemies,
    bursts: Bursts,
    incoming: Incoming,
    pub(super) outgoing: Vec<Outgoing>,
    pub(super) score: u64,
    events: Vec<Event>,
}

impl Playfield {
    pub(super) fn new(
        rules: &Arc<Rules>,
        character: &Arc<Character>,
        opponent: &Arc<Character>,
        lives: u32,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut world = World2::new(&rules.arsenal, rules.settings(seed))?;
        let avatar = Avatar::new(&mut world, rules, character.clone(), lives)?;
        Ok(Self {
            rules: rules.clone(),
            world,
            avatar,
            enemies: Enemies::new(seed),
            bursts: Bursts::default(),
            incoming: Incoming::new(opponent.clone(), derive_seed(&[seed])),
            outgoing: Vec::new(),
            score: 0,
            events: Vec::new(),
        })
    }

    /// Returns the field's world, which holds the bullets and shots to draw or to dodge.
    pub fn world(&self) -> &World2 {
        &self.world
    }

    /// Returns the area that the field's camera shows. It also converts between normalised places
    /// and positions in the world.
    pub fn frame(&self) -> Field<2> {
        self.rules.field
    }

    /// Returns the player's avatar.
    pub fn avatar(&self) -> &Avatar {
        &self.avatar
    }

    /// Returns the enemies in the field, including the guardian.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies.active
    }

    /// Returns the bursts that are growing.
    pub fn bursts(&self) -> &[Burst] {
        &self.bursts.active
    }

    /// Returns the number of bursts in the present chain, or 0 if there is no chain.
    pub fn chain(&self) -> u32 {
        self.bursts.chain_length
    }

    /// Returns what is on its way here from the other field.
    pub fn incoming(&self) -> &[Crossing] {
        &self.incoming.crossings
    }

    /// Returns the opponent's patterns that are running here.
    pub fn attacks(&self) -> &[Attack] {
        &self.incoming.attacks
    }

    /// Returns the player's score over the whole match.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// Returns what happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(super) fn step(&mut self, input: Input) -> Result<(), Error> {
        self.events.clear();
        self.apply_input(input)?;
        let world = &mut self.world;
        self.enemies
            .update(world, &self.rules, self.avatar.body())?;
        self.incoming
            .update(world, &self.rules, self.avatar.body())?;
        let caught = self
            .bursts
            .update(world, &self.enemies.active, &self.rules.chain)?;
        world.step();
        let is_shot = self.handle_world_events(caught);
        self.burst_destroyed_enemies()?;

        let is_hit = is_shot || self.avatar_touches_enemy();
        if is_hit && !self.avatar.is_invulnerable() {
            self.avatar.lose_life(&mut self.world, &self.rules)?;
            self.report(EventKind::Hit, self.avatar.position());
            self.clear_bullets(self.rules.hit_clears)?;
        }
        Ok(())
    }

    fn apply_input(&mut self, input: Input) -> Result<(), Error> {
        let level_before = self.avatar.charge() as usize;
        let released = self.avatar.apply_input(&mut self.world, input)?;
        let position = self.avatar.position();
        if let Some(level) = released {
            self.report(EventKind::Released { level }, position);
            self.send(Cargo::Attack { level }, position);
            self.clear_bullets(self.avatar.character().levels[level - 1].clears)?;
        } else if self.avatar.charge() as usize > level_before {
            self.report(EventKind::Charged, position);
        }
        Ok(())
    }

    /// Returns whether a bullet hit the avatar.
    ///
    /// Bursts cancel bullets before the step and clearing waves during it, so the first `caught`
    /// cancellations are the bullets that cross.
    fn handle_world_events(&mut self, mut caught: usize) -> bool {
        let avatar = Target::Body(self.avatar.body());
        let mut is_shot = false;
        for index in 0..self.world.events().len() {
            match self.world.events()[index].kind {
                WorldEvent::Hit { contact, .. } if contact.target == avatar => is_shot = true,
                WorldEvent::Splashed { target, .. } if target == avatar => is_shot = true,
                WorldEvent::Hit { contact, .. } => self.report(EventKind::Struck, contact.point),
                WorldEvent::Grazed { contact, .. } => {
                    self.avatar.add_gauge(self.rules.graze_gauge);
                    self.add_score(self.rules.graze_score.into());
                    self.report(EventKind::Grazed, contact.point);
                }
                WorldEvent::Cancelled {
                    projectile,
                    position,
                } if caught > 0 => {
                    caught -= 1;
                    let crossings = projectile.user;
                    self.send(Cargo::Bullet { crossings }, position);
                }
                WorldEvent::Cancelled { position, .. } => self.report(EventKind::Cleared, position),
                _ => {}
            }
        }
        is_shot
    }

    fn burst_destroyed_enemies(&mut self) -> Result<(), Error> {
        let scale = self.avatar.character().burst_scale;
        let rules = self.rules.chain;
        for enemy in self.enemies.take_destroyed(&mut self.world)? {
            self.bursts.add(&enemy, scale, &rules);
            let link = self.chain();
            self.add_score(u64::from(enemy.kind.score) * u64::from(link));
            self.avatar.add_gauge(rules.gauge);
            self.report(EventKind::Burst { link }, enemy.position);
            if link.is_multiple_of(rules.sends_every) {
                self.send(Cargo::Bullet { crossings: 0 }, enemy.position);
            }
        }
        Ok(())
    }

    fn avatar_touches_enemy(&self) -> bool {
        let position = self.avatar.position();
        let radius = self.avatar.character().hitbox;
        self.enemies()
            .iter()
            .any(|enemy| enemy.touches(position, radius))
    }

    /// Starts a wave that clears the hostile bullets within `radius` of the avatar.
    fn clear_bullets(&mut self, radius: f32) -> Result<(), Error> {
        if radius < MIN_RADIUS {
            return Ok(());
        }
        let mut wave = Wave::new(self.avatar.position(), radius / CLEARING_SECONDS, radius);
        wave.sparing = Some(PLAYER);
        self.world.add_wave(wave)
    }

    fn add_score(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    fn report(&mut self, kind: EventKind, position: Vec2) {
        let place = self.frame().normalise(position);
        self.events.push(Event { kind, place });
    }

    fn send(&mut self, cargo: Cargo, position: Vec2) {
        let place = self.frame().normalise(position);
        self.outgoing.push(Outgoing { cargo, place });
    }

    /// Takes everything that the other field has sent.
    pub(super) fn receive_from(&mut self, other: &mut Self) {
        for Outgoing { cargo, place } in other.outgoing.drain(..) {
            self.incoming.add(&self.rules, cargo, place);
        }
    }

    pub(super) fn begin_waves(&mut self) {
        self.enemies.begin_waves(self.world.tick());
    }

    pub(super) fn send_guardian(&mut self) {
        self.enemies.send_guardian(&self.rules, self.world.tick());
    }

    pub(super) fn set_rank(&mut self, rank: f64) -> Result<(), Error> {
        self.world.set_rank(rank)
    }

    /// Empties the field, and makes the avatar invulnerable.
    pub(super) fn end_round(&mut self) -> Result<(), Error> {
        self.bursts.active.clear();
        self.avatar.leave_combat(&mut self.world)?;
        self.enemies.clear(&mut self.world)?;
        self.incoming.clear(&mut self.world)?;
        self.clear_bullets(self.rules.field_size().length())
    }

    /// From now on nothing can hit the avatar, and the attacks that arrive are its own.
    pub(super) fn begin_preview(&mut self) -> Result<(), Error> {
        self.incoming = Incoming::new(self.avatar.character.clone(), 0);
        self.begin_waves();
        self.avatar.leave_combat(&mut self.world)
    }

    /// Sends an attack from the avatar into its own field.
    pub(super) fn preview_attack(&mut self, level: usize) {
        let place = self.frame().normalise(self.avatar.position());
        self.incoming
            .add(&self.rules, Cargo::Attack { level }, place);
    }

    pub(super) fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        self.avatar.add_to(&mut checksum);
        self.enemies.add_to(&mut checksum);
        self.bursts.add_to(&mut checksum);
        self.incoming.add_to(&mut checksum);
        checksum.add(self.world.checksum());
        checksum.add(self.score);
        checksum.finish()
    }
}
