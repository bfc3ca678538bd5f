//! The enemy manager: it sends waves, and moves each enemy along its path.

use std::sync::Arc;

use enfilade::{Body, BodyHandle, Emitter, EmitterHandle, Error, Field, Vec2, World2};

use super::rules::PATH_POINTS;
use super::{EnemyKind, EnemyWave, HOSTILE, Rules, between, ticks, word};

/// An enemy in a field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enemy {
    /// What it is.
    pub kind: Arc<EnemyKind>,
    /// Its body in the field's world.
    pub body: BodyHandle,
    /// Where it is in that world.
    pub position: Vec2,
    /// How far it moved in the last tick.
    pub stride: Vec2,
    route: Route,
    emitter: Option<EmitterHandle>,
}

#[derive(Clone, Debug)]
struct Route {
    wave: Arc<EnemyWave>,
    is_mirrored: bool,
    /// The tick at which it enters.
    start: u64,
}

impl Route {
    /// Its point at a tick, or `None` once it has left.
    fn at(&self, tick: u64, field: &Field<2>) -> Option<Vec2> {
        let (share, path) = (
            (tick - self.start) as f32 / ticks(self.wave.seconds) as f32,
            &self.wave.path,
        );
        let mut points = [Vec2::ZERO; PATH_POINTS];
        points[..path.len()].copy_from_slice(path);
        for left in (1..path.len()).rev() {
            (0..left).for_each(|index| {
                points[index] = points[index].lerp(points[index + 1], share.min(1.0))
            });
        }
        let [x, y] = points[0].0;
        (share <= 1.0 || self.wave.stays)
            .then(|| field.point([if self.is_mirrored { 1.0 - x } else { x }, y]))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Enemies {
    pub present: Vec<Enemy>,
    waiting: Vec<(Arc<EnemyKind>, Route)>,
    /// Used for nothing else, so that both fields get the same waves.
    random: fastrand::Rng,
    /// The tick of the next wave, if there is to be one.
    next_wave: Option<u64>,
}

impl Enemies {
    pub fn new(seed: u64) -> Self {
        Self {
            present: Vec::new(),
            waiting: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
            next_wave: None,
        }
    }

    pub fn begin_waves(&mut self, tick: u64) {
        self.next_wave = Some(tick);
    }

    pub fn send(&mut self, rules: &Rules, wave: &Arc<EnemyWave>, is_mirrored: bool, tick: u64) {
        self.waiting
            .extend(wave.enemies.iter().zip(0..).map(|(name, number)| {
                let start = tick + ticks(wave.every * number as f32);
                (
                    rules.enemies[name].clone(),
                    Route {
                        wave: wave.clone(),
                        is_mirrored,
                        start,
                    },
                )
            }));
    }

    /// Prepares the world's next step. Enemies aim at `avatar`.
    pub fn advance(
        &mut self,
        world: &mut World2,
        rules: &Rules,
        avatar: BodyHandle,
    ) -> Result<(), Error> {
        let tick = world.tick();
        if self.next_wave == Some(tick) && !rules.waves.is_empty() {
            let (wave, is_mirrored) = (
                self.random.u32(..rules.waves.len() as u32),
                self.random.bool(),
            );
            self.send(rules, &rules.waves[wave as usize], is_mirrored, tick);
            self.next_wave =
                Some(tick + ticks(between(rules.wave_interval, world.settings().rank as f32)));
        }
        for (kind, route) in self
            .waiting
            .extract_if(.., |(_, route)| route.start <= tick)
        {
            let position = route.at(route.start, &rules.field).unwrap_or_default();
            let body = Body {
                health: kind.health,
                ..Body::circle(kind.radius).at(position).team(HOSTILE)
            };
            let body = world.add_body(if kind.health.is_some() {
                body.in_set("prey")
            } else {
                body
            })?;
            let arm = |name: &str| {
                Emitter::new(name.into())
                    .carrier(body)
                    .direction(-Vec2::Y)
                    .target(avatar)
            };
            let emitter = kind
                .pattern
                .as_deref()
                .map(|name| world.add_emitter(arm(name)))
                .transpose()?;
            self.present.push(Enemy {
                kind,
                body,
                position,
                stride: Vec2::ZERO,
                route,
                emitter,
            });
        }
        for enemy in self
            .present
            .extract_if(.., |enemy| enemy.route.at(tick + 1, &rules.field).is_none())
        {
            enemy.leave(world)?;
        }
        for enemy in &mut self.present {
            let next = enemy
                .route
                .at(tick + 1, &rules.field)
                .unwrap_or(enemy.position);
            (enemy.stride, enemy.position) = (next - enemy.position, next);
            world.move_body(enemy.body, next)?;
        }
        Ok(())
    }

    /// Takes out those that have no health left.
    pub fn take_destroyed(&mut self, world: &mut World2) -> Result<Vec<Enemy>, Error> {
        let is_destroyed = |enemy: &mut Enemy| {
            world
                .body(enemy.body)
                .is_ok_and(|body| body.health == Some(0.0))
        };
        let destroyed: Vec<Enemy> = self.present.extract_if(.., is_destroyed).collect();
        destroyed.iter().try_for_each(|enemy| enemy.leave(world))?;
        Ok(destroyed)
    }

    /// Takes them all away, and sends no more.
    pub fn dismiss(&mut self, world: &mut World2) -> Result<(), Error> {
        self.waiting.clear();
        self.next_wave = None;
        self.present
            .drain(..)
            .try_for_each(|enemy| enemy.leave(world))
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        let waiting = self.waiting.iter().map(|(_, route)| route.start);
        let present = self.present.iter().map(|enemy| word(enemy.position));
        [self.random.get_seed(), self.next_wave.unwrap_or(0)]
            .into_iter()
            .chain(waiting)
            .chain(present)
    }
}

impl Enemy {
    pub(super) fn touches(&self, centre: Vec2, radius: f32) -> bool {
        (self.position - centre).length() <= self.kind.radius + radius
    }

    fn leave(&self, world: &mut World2) -> Result<(), Error> {
        self.emitter
            .into_iter()
            .try_for_each(|emitter| world.stop_emitter(emitter))?;
        world.remove_body(self.body)
    }
}
