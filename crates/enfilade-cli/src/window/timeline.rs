//! A run of a scene that can seek to any tick. It keeps copies of the world as keyframes, and steps
//! on from the nearest.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;
use enfilade::{Origin, ProjectileRef, Scene, World};

use super::moves::BodyMoves;
use super::trails::{TRAIL_SECONDS, Trails};
use crate::terminal::fault_messages;

/// Past either of these, every other keyframe is dropped.
const MAX_KEYFRAMES: usize = 128;
const MAX_PROJECTILES_IN_KEYFRAMES: usize = 1_500_000;
const MAX_ANCESTORS: usize = 24;

/// What the plots show of one tick.
#[derive(Clone, Copy, Default)]
pub struct TickStats {
    pub projectiles: f32,
    pub milliseconds: f32,
}

pub struct Ancestor {
    pub projectile: ProjectileRef,
    /// What fired it, if that was a pattern's step or a `children` entry.
    pub origin: Option<Origin>,
}

pub struct Timeline<const N: usize> {
    pub scene: Scene<N>,
    /// The moment that is shown.
    pub world: World<N>,
    /// The trails up to that moment, if they are wanted.
    pub trails: Option<Trails<N>>,
    pub history: History<N>,
    /// Runs ahead in spare time, so that the plots are whole and a jump is quick.
    look_ahead: Option<World<N>>,
}

/// What is kept of every tick that has been run.
pub struct History<const N: usize> {
    /// One for each tick, from 0.
    pub stats: Vec<TickStats>,
    /// The message of each `Fault` event.
    pub faults: BTreeSet<String>,
    /// One for each multiple of `ticks_per_keyframe`.
    keyframes: Vec<World<N>>,
    ticks_per_keyframe: u64,
}

impl<const N: usize> History<N> {
    fn new(world: &World<N>) -> Self {
        Self {
            stats: vec![TickStats {
                projectiles: world.projectile_count() as f32,
                milliseconds: 0.0,
            }],
            faults: BTreeSet::new(),
            keyframes: vec![world.clone()],
            ticks_per_keyframe: (world.settings().tick_rate / 2.0).ceil() as u64,
        }
    }

    fn has_tick(&self, tick: u64) -> bool {
        tick < self.stats.len() as u64
    }

    /// The index of the last keyframe that is not after a tick.
    fn keyframe_before(&self, tick: u64) -> usize {
        ((tick / self.ticks_per_keyframe) as usize).min(self.keyframes.len() - 1)
    }

    /// Runs a world's next tick, and keeps it if it is new.
    fn step(&mut self, scene: &Scene<N>, world: &mut World<N>, moves: &BodyMoves) {
        moves.apply_next_tick(scene, world);
        let started = Instant::now();
        world.step();
        let milliseconds = started.elapsed().as_secs_f32() * 1e3;
        if self.has_tick(world.tick()) {
            return;
        }
        self.stats.push(TickStats {
            projectiles: world.projectile_count() as f32,
            milliseconds,
        });
        self.faults.extend(fault_messages(scene, world));
        if world.tick().is_multiple_of(self.ticks_per_keyframe) {
            self.add_keyframe(world);
        }
    }

    fn add_keyframe(&mut self, world: &World<N>) {
        self.keyframes.push(world.clone());
        let projectiles: usize = self.keyframes.iter().map(World::projectile_count).sum();
        if self.keyframes.len() > MAX_KEYFRAMES || projectiles > MAX_PROJECTILES_IN_KEYFRAMES {
            self.ticks_per_keyframe *= 2;
            self.keyframes
                .retain(|keyframe| keyframe.tick().is_multiple_of(self.ticks_per_keyframe));
        }
    }
}

impl<const N: usize> Timeline<N> {
    pub fn new(mut scene: Scene<N>, has_trails: bool) -> Result<Self> {
        scene.settings.report_launches = has_trails;
        scene.settings.report_expiries = has_trails;
        let world = scene.world()?;
        Ok(Self {
            trails: has_trails.then(|| Trails::new(&world)),
            history: History::new(&world),
            look_ahead: None,
            world,
            scene,
        })
    }

    /// Moves toward a tick until a deadline, and says whether it got there.
    pub fn seek(&mut self, tick: u64, moves: &BodyMoves, deadline: Instant) -> bool {
        // Trails must be started early enough to reach their full length.
        let trail_ticks = match self.trails {
            Some(_) => (TRAIL_SECONDS * self.scene.settings.tick_rate) as u64,
            None => 0,
        };
        let start = tick.saturating_sub(trail_ticks);
        let keyframe = &self.history.keyframes[self.history.keyframe_before(start)];
        let is_on_the_way = (keyframe.tick()..=tick).contains(&self.world.tick());
        if !is_on_the_way {
            self.world.clone_from(keyframe);
            if let Some(trails) = &mut self.trails {
                *trails = Trails::new(keyframe);
            }
        }
        while self.world.tick() < tick && Instant::now() < deadline {
            self.history.step(&self.scene, &mut self.world, moves);
            if let Some(trails) = &mut self.trails {
                trails.add_tick(&self.world);
            }
        }
        self.world.tick() == tick
    }

    /// Extends the history toward a tick until a deadline, and says whether it got there.
    pub fn run_ahead(&mut self, tick: u64, moves: &BodyMoves, deadline: Instant) -> bool {
        while !self.history.has_tick(tick) {
            if Instant::now() >= deadline {
                return false;
            }
            let last = &self.history.keyframes[self.history.keyframes.len() - 1];
            let world = match &mut self.look_ahead {
                Some(world) if world.tick() >= last.tick() => world,
                behind => behind.insert(last.clone()),
            };
            self.history.step(&self.scene, world, moves);
        }
        self.look_ahead = None;
        true
    }

    /// Drops all that comes after the moment that is shown, as the moves from there have changed.
    pub fn forget_future(&mut self) {
        let tick = self.world.tick();
        let history = &mut self.history;
        history
            .keyframes
            .truncate(history.keyframe_before(tick) + 1);
        history.stats.truncate(tick as usize + 1);
        self.look_ahead = None;
    }

    /// A projectile of the moment that is shown, and then each of its parents. The ticks in which
    /// they were fired are run again with tracing, so this costs nothing until it is called.
    pub fn ancestry(&self, projectile: ProjectileRef, moves: &BodyMoves) -> Vec<Ancestor> {
        let keyframes = &self.history.keyframes;
        // The keyframe from which `origins` were traced. It only ever moves back.
        let mut traced = self.history.keyframe_before(self.world.tick()) + 1;
        let mut origins: Vec<Origin> = Vec::new();
        let mut ancestors = Vec::new();
        let mut next = Some(projectile);
        while let Some(projectile) = next
            && ancestors.len() < MAX_ANCESTORS
        {
            let is_its_origin = |origin: &Origin| origin.key == projectile.key;
            let lacks_it = |keyframe: &World<N>| keyframe.projectile(projectile.handle).is_err();
            // BulletML fires a frame before its bullet appears, so it can take two tries.
            for _ in 0..2 {
                if origins.iter().any(is_its_origin) {
                    break;
                }
                if let Some(earlier) = keyframes[..traced].iter().rposition(lacks_it) {
                    traced = earlier;
                    origins = self.trace_from(&keyframes[earlier], moves);
                }
            }
            let origin = origins.iter().find(|origin| is_its_origin(origin)).cloned();
            next = origin.as_ref().and_then(|origin| origin.parent);
            ancestors.push(Ancestor { projectile, origin });
        }
        ancestors
    }

    /// The origins of all that is fired from a keyframe to the next, or to the moment shown.
    fn trace_from(&self, keyframe: &World<N>, moves: &BodyMoves) -> Vec<Origin> {
        let next_keyframe = keyframe.tick() + self.history.ticks_per_keyframe;
        let end = next_keyframe.min(self.world.tick());
        let mut world = keyframe.clone();
        let mut origins = Vec::new();
        while world.tick() < end {
            moves.apply_next_tick(&self.scene, &mut world);
            world.step_traced(&mut origins);
        }
        origins
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    const SCENE: &str = "
        body = [{ name = 'you', position = [0, -90], shape = { circle = 1 } }]
        emitter = [{ pattern = 'boss', target = 'you' }]
        projectile.spark = { lifetime = 2 }
        projectile.shell = { lifetime = 1.3, children = [{ projectile = 'spark', on = 'expiry', speed = 9 }] }
        projectile.seed = { lifetime = 3 }
        pattern.boss.steps = [{ repeat = 'forever', every = 0.4, steps = [
            { fire = 'seed', aim = true, speed = '9 * rand', timeline = [{ wait = 2.1 },
                { fire = 'shell', speed = 3 },
            ] },
        ] }]";

    fn checksum_at(timeline: &mut Timeline<2>, tick: u64, moves: &BodyMoves) -> u64 {
        assert!(timeline.seek(tick, moves, Instant::now() + Duration::from_secs(600)));
        timeline.world.checksum()
    }

    fn timeline() -> Timeline<2> {
        Timeline::new(Scene::from_toml(SCENE).unwrap(), true).unwrap()
    }

    #[test]
    fn scrubbing_either_way_shows_what_a_straight_run_does() {
        let (mut scrubbed, mut moves) = (timeline(), BodyMoves::default());
        assert!(scrubbed.run_ahead(5000, &moves, Instant::now() + Duration::from_secs(600)));
        assert!(scrubbed.history.keyframes.len() <= MAX_KEYFRAMES);
        let unsteered = checksum_at(&mut scrubbed, 700, &moves);
        checksum_at(&mut scrubbed, 400, &moves);
        moves.record("you", scrubbed.world.time(), [50.0, 0.0, 0.0].into());
        scrubbed.forget_future();
        for tick in [4321, 401, 400, 0, 700, 699, 1500] {
            assert_eq!(
                checksum_at(&mut scrubbed, tick, &moves),
                checksum_at(&mut timeline(), tick, &moves),
                "{tick}"
            );
        }
        assert_ne!(checksum_at(&mut scrubbed, 700, &moves), unsteered);
    }

    #[test]
    fn every_projectile_is_traced_through_its_parents_to_their_lines() {
        let (mut timeline, moves) = (timeline(), BodyMoves::default());
        checksum_at(&mut timeline, 333, &moves);
        let lines = |projectile| {
            let origins = timeline
                .ancestry(projectile, &moves)
                .into_iter()
                .map(|ancestor| ancestor.origin.unwrap());
            origins
                .map(|origin| timeline.scene.locate(&origin.path).unwrap().line)
                .collect::<Vec<_>>()
        };
        let chains: BTreeSet<_> = timeline
            .world
            .projectiles()
            .map(|projectile| lines(projectile.identity))
            .collect();
        assert_eq!(chains, [vec![8], vec![9, 8], vec![5, 9, 8]].into());
    }
}
