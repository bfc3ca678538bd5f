//! A field's enemies: sending waves, and moving each enemy along its path.

use std::sync::Arc;

use enfilade::{Body, BodyHandle, Emitter, EmitterHandle, Error, Field, Vec2, World2};

use super::{EnemyKind, EnemyWave, HOSTILE, Rules, lerp, to_ticks};
use crate::checksum::Checksum;

/// The most control points in a path.
pub(super) const MAX_PATH_POINTS: usize = 16;
/// The target set that holds the enemies with health, for homing shots to seek.
const PREY: &str = "prey";

/// An enemy in a field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enemy {
    /// The kind of enemy that it is.
    pub kind: Arc<EnemyKind>,
    /// Its body in the field's world.
    pub body: BodyHandle,
    /// Its position in the field's world.
    pub position: Vec2,
    /// How far it moved in the last tick.
    pub stride: Vec2,
    path: Path,
    emitter: Option<EmitterHandle>,
}

impl Enemy {
    fn spawn(
        world: &mut World2,
        pending: PendingEnemy,
        field: &Field<2>,
        avatar: BodyHandle,
    ) -> Result<Self, Error> {
        let PendingEnemy { kind, path } = pending;
        let position = path.position_at(path.start_tick, field);
        let mut body = Body::circle(kind.radius).at(position).team(HOSTILE);
        if let Some(health) = kind.health {
            body = body.health(health).in_set(PREY);
        }
        let body = world.add_body(body)?;
        let emitter = match &kind.pattern {
            Some(pattern) => {
                let emitter = Emitter::new(pattern.as_str().into())
                    .carrier(body)
                    .direction(-Vec2::Y)
                    .target(avatar);
                Some(world.add_emitter(emitter)?)
            }
            None => None,
        };
        Ok(Self {
            kind,
            body,
            position,
            stride: Vec2::ZERO,
            path,
            emitter,
        })
    }

    fn despawn(&self, world: &mut World2) -> Result<(), Error> {
        if let Some(emitter) = self.emitter {
            world.stop_emitter(emitter)?;
        }
        world.remove_body(self.body)
    }

    pub(super) fn touches(&self, centre: Vec2, radius: f32) -> bool {
        (self.position - centre).length() <= self.kind.radius + radius
    }
}

/// One enemy's journey along its wave's curve.
#[derive(Clone, Debug)]
struct Path {
    wave: Arc<EnemyWave>,
    is_mirrored: bool,
    start_tick: u64,
}

impl Path {
    /// The fraction of the journey that has been made. It goes on past 1.
    fn progress(&self, tick: u64) -> f32 {
        (tick - self.start_tick) as f32 / to_ticks(self.wave.seconds) as f32
    }

    fn has_left(&self, tick: u64) -> bool {
        !self.wave.stays && self.progress(tick) > 1.0
    }

    fn position_at(&self, tick: u64, field: &Field<2>) -> Vec2 {
        let mut place = bezier(&self.wave.path, self.progress(tick).min(1.0));
        if self.is_mirrored {
            place[0] = 1.0 - place[0];
        }
        field.point(place)
    }
}

/// A point on a Bézier curve, by de Casteljau's algorithm.
fn bezier(control_points: &[Vec2], fraction: f32) -> Vec2 {
    let mut points = [Vec2::ZERO; MAX_PATH_POINTS];
    points[..control_points.len()].copy_from_slice(control_points);
    for count in (1..control_points.len()).rev() {
        for index in 0..count {
            points[index] = points[index].lerp(points[index + 1], fraction);
        }
    }
    points[0]
}

/// An enemy whose wave has been sent, but whose turn to enter has not come.
#[derive(Clone, Debug)]
struct PendingEnemy {
    kind: Arc<EnemyKind>,
    path: Path,
}

#[derive(Clone, Debug)]
pub(super) struct Enemies {
    pub active: Vec<Enemy>,
    pending: Vec<PendingEnemy>,
    /// Used only to choose waves, so that both fields get the same ones.
    random: fastrand::Rng,
    /// `None` while waves are stopped.
    next_wave_tick: Option<u64>,
}

impl Enemies {
    pub fn new(seed: u64) -> Self {
        Self {
            active: Vec::new(),
            pending: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            next_wave_tick: None,
        }
    }

    pub fn begin_waves(&mut self, tick: u64) {
        self.next_wave_tick = Some(tick);
    }

    pub fn send_guardian(&mut self, rules: &Rules, tick: u64) {
        self.send_wave(rules, &rules.guardian, false, tick);
    }

    fn send_wave(&mut self, rules: &Rules, wave: &Arc<EnemyWave>, is_mirrored: bool, tick: u64) {
        for (index, name) in wave.enemies.iter().enumerate() {
            let path = Path {
                wave: wave.clone(),
                is_mirrored,
                start_tick: tick + to_ticks(wave.every * index as f32),
            };
            let kind = rules.enemies[name].clone();
            self.pending.push(PendingEnemy { kind, path });
        }
    }

    fn send_random_wave(&mut self, rules: &Rules, rank: f32, tick: u64) {
        let index = self.random.u32(..rules.waves.len() as u32);
        let is_mirrored = self.random.bool();
        self.send_wave(rules, &rules.waves[index as usize], is_mirrored, tick);
        self.next_wave_tick = Some(tick + to_ticks(lerp(rules.wave_interval, rank)));
    }

    /// Runs one tick, before the world steps. Enemies aim at `avatar`.
    pub fn update(
        &mut self,
        world: &mut World2,
        rules: &Rules,
        avatar: BodyHandle,
    ) -> Result<(), Error> {
        let tick = world.tick();
        if self.next_wave_tick == Some(tick) && !rules.waves.is_empty() {
            self.send_random_wave(rules, world.settings().rank as f32, tick);
        }
        let is_due = |pending: &mut PendingEnemy| pending.path.start_tick <= tick;
        for pending in self.pending.extract_if(.., is_due) {
            self.active
                .push(Enemy::spawn(world, pending, &rules.field, avatar)?);
        }
        let has_left = |enemy: &mut Enemy| enemy.path.has_left(tick + 1);
        for enemy in self.active.extract_if(.., has_left) {
            enemy.despawn(world)?;
        }
        for enemy in &mut self.active {
            let next = enemy.path.position_at(tick + 1, &rules.field);
            enemy.stride = next - enemy.position;
            enemy.position = next;
            world.move_body(enemy.body, next)?;
        }
        Ok(())
    }

    /// Removes and returns the enemies that have no health left.
    pub fn take_destroyed(&mut self, world: &mut World2) -> Result<Vec<Enemy>, Error> {
        let is_destroyed = |enemy: &mut Enemy| {
            world
                .body(enemy.body)
                .is_ok_and(|body| body.health == Some(0.0))
        };
        let destroyed: Vec<Enemy> = self.active.extract_if(.., is_destroyed).collect();
        for enemy in &destroyed {
            enemy.despawn(world)?;
        }
        Ok(destroyed)
    }

    /// Removes every enemy, and stops the waves.
    pub fn clear(&mut self, world: &mut World2) -> Result<(), Error> {
        self.pending.clear();
        self.next_wave_tick = None;
        for enemy in self.active.drain(..) {
            enemy.despawn(world)?;
        }
        Ok(())
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.random.get_seed());
        checksum.add(self.next_wave_tick.unwrap_or(0));
        for pending in &self.pending {
            checksum.add(pending.path.start_tick);
        }
        for enemy in &self.active {
            checksum.add_position(enemy.position);
        }
    }
}
