//! A run of a scene that can be at any tick: it keeps copies of the world, and steps on from the nearest.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;
use enfilade::{Origin, ProjectileRef, Scene, World};

use super::paths::{self, Paths};
use super::steering::Routes;
use crate::words;

/// Past either of these, every other keyframe is dropped.
const MOST_KEYFRAMES: usize = 128;
const MOST_KEPT_PROJECTILES: usize = 1_500_000;
/// The most parents that are looked for.
const LONGEST_CHAIN: usize = 24;

/// What one tick was like.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub projectiles: f32,
    pub milliseconds: f32,
}

pub struct Timeline<const N: usize> {
    pub scene: Scene<N>,
    /// The moment on show.
    pub world: World<N>,
    /// Those that led to it, if they are wanted.
    pub paths: Option<Paths<N>>,
    /// By tick, from 0 to the furthest that has been run.
    pub samples: Vec<Sample>,
    /// The definitions that have run away, and how.
    pub faults: BTreeSet<String>,
    /// At each multiple of `spacing` ticks among those.
    keyframes: Vec<World<N>>,
    spacing: u64,
    /// Runs ahead in spare time, so that the plot is whole and a jump is quick.
    scout: Option<World<N>>,
}

impl<const N: usize> Timeline<N> {
    pub fn new(mut scene: Scene<N>, has_paths: bool) -> Result<Self> {
        (
            scene.settings.report_launches,
            scene.settings.report_expiries,
        ) = (has_paths, has_paths);
        let world = scene.world()?;
        Ok(Self {
            paths: has_paths.then(|| Paths::from(&world)),
            samples: vec![Sample {
                projectiles: world.projectile_count() as f32,
                milliseconds: 0.0,
            }],
            faults: BTreeSet::new(),
            keyframes: vec![world.clone()],
            spacing: (scene.settings.tick_rate / 2.0).ceil() as u64,
            scout: None,
            world,
            scene,
        })
    }

    /// Moves toward a tick until a deadline, and says whether it is there.
    pub fn seek(&mut self, tick: u64, routes: &Routes, deadline: Instant) -> bool {
        let run_up = self.paths.as_ref().map_or(0, |_| {
            (paths::SECONDS * self.scene.settings.tick_rate) as u64
        });
        let keyframe = &self.keyframes[self.keyframe_before(tick.saturating_sub(run_up))];
        if !(keyframe.tick()..=tick).contains(&self.world.tick()) {
            self.world.clone_from(keyframe);
            self.paths
                .iter_mut()
                .for_each(|paths| *paths = Paths::from(keyframe));
        }
        while self.world.tick() < tick && Instant::now() < deadline {
            self.step(false, routes);
            self.paths
                .iter_mut()
                .for_each(|paths| paths.extend(&self.world));
        }
        self.world.tick() == tick
    }

    /// Runs ahead toward a tick until a deadline, and says whether it is there.
    pub fn scout(&mut self, tick: u64, routes: &Routes, deadline: Instant) -> bool {
        while self.samples.len() as u64 <= tick && Instant::now() < deadline {
            let last = &self.keyframes[self.keyframes.len() - 1];
            if self
                .scout
                .as_ref()
                .is_none_or(|scout| scout.tick() < last.tick())
            {
                self.scout = Some(last.clone());
            }
            self.step(true, routes);
        }
        self.scout.take_if(|_| self.samples.len() as u64 > tick);
        self.samples.len() as u64 > tick
    }

    /// The routes have changed from the moment on show.
    pub fn forget_future(&mut self) {
        self.keyframes
            .truncate(self.keyframe_before(self.world.tick()) + 1);
        self.samples.truncate(self.world.tick() as usize + 1);
        self.scout = None;
    }

    fn keyframe_before(&self, tick: u64) -> usize {
        ((tick / self.spacing) as usize).min(self.keyframes.len() - 1)
    }

    fn step(&mut self, is_scout: bool, routes: &Routes) {
        let world = self
            .scout
            .as_mut()
            .filter(|_| is_scout)
            .unwrap_or(&mut self.world);
        routes.follow(&self.scene, world);
        let started = Instant::now();
        world.step();
        let milliseconds = started.elapsed().as_secs_f32() * 1e3;
        if world.tick() < self.samples.len() as u64 {
            return;
        }
        self.samples.push(Sample {
            projectiles: world.projectile_count() as f32,
            milliseconds,
        });
        self.faults.extend(words::faults(&self.scene, world));
        if world.tick().is_multiple_of(self.spacing) {
            self.keyframes.push(world.clone());
            let kept: usize = self.keyframes.iter().map(World::projectile_count).sum();
            if self.keyframes.len() > MOST_KEYFRAMES || kept > MOST_KEPT_PROJECTILES {
                self.spacing *= 2;
                self.keyframes
                    .retain(|keyframe| keyframe.tick().is_multiple_of(self.spacing));
            }
        }
    }

    /// A projectile of the moment on show and then each of its parents, with what fired it if that was a step or a
    /// `children` entry. The stretches in which they began are run again to find out, so it costs nothing until then.
    pub fn ancestry(
        &self,
        projectile: ProjectileRef,
        routes: &Routes,
    ) -> Vec<(ProjectileRef, Option<Origin>)> {
        let (mut chain, mut next) = (Vec::new(), Some(projectile));
        let (mut stretch, mut origins) = (self.keyframe_before(self.world.tick()) + 1, Vec::new());
        while let Some(projectile) = next.filter(|_| chain.len() < LONGEST_CHAIN) {
            let find = |origins: &[Origin]| {
                origins
                    .iter()
                    .find(|origin| origin.key == projectile.key)
                    .cloned()
            };
            // BulletML fires a frame before its bullet appears, which can be in the stretch before.
            for _ in 0..2 {
                let was_to_come =
                    |keyframe: &World<N>| keyframe.projectile(projectile.handle).is_err();
                let earlier = self.keyframes[..stretch].iter().rposition(was_to_come);
                if let Some(earlier) = earlier.filter(|_| find(&origins).is_none()) {
                    (stretch, origins) =
                        (earlier, self.origins_from(&self.keyframes[earlier], routes));
                }
            }
            let origin = find(&origins);
            next = origin.as_ref().and_then(|origin| origin.parent);
            chain.push((projectile, origin));
        }
        chain
    }

    fn origins_from(&self, keyframe: &World<N>, routes: &Routes) -> Vec<Origin> {
        let (mut world, mut origins) = (keyframe.clone(), Vec::new());
        while world.tick() < self.world.tick().min(keyframe.tick() + self.spacing) {
            routes.follow(&self.scene, &mut world);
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

    fn at(timeline: &mut Timeline<2>, tick: u64, routes: &Routes) -> u64 {
        assert!(timeline.seek(tick, routes, Instant::now() + Duration::from_secs(600)));
        timeline.world.checksum()
    }

    fn timeline() -> Timeline<2> {
        Timeline::new(Scene::from_toml(SCENE).unwrap(), true).unwrap()
    }

    #[test]
    fn scrubbing_either_way_shows_what_a_straight_run_does() {
        let (mut scrubbed, mut routes) = (timeline(), Routes::default());
        assert!(scrubbed.scout(5000, &routes, Instant::now() + Duration::from_secs(600)));
        assert!(scrubbed.keyframes.len() <= MOST_KEYFRAMES);
        let unsteered = at(&mut scrubbed, 700, &routes);
        at(&mut scrubbed, 400, &routes);
        routes.put("you", scrubbed.world.time(), [50.0, 0.0, 0.0].into());
        scrubbed.forget_future();
        for tick in [4321, 401, 400, 0, 700, 699, 1500] {
            assert_eq!(
                at(&mut scrubbed, tick, &routes),
                at(&mut timeline(), tick, &routes),
                "{tick}"
            );
        }
        assert_ne!(at(&mut scrubbed, 700, &routes), unsteered);
    }

    #[test]
    fn every_projectile_is_traced_through_its_parents_to_their_lines() {
        let (mut timeline, routes) = (timeline(), Routes::default());
        at(&mut timeline, 333, &routes);
        let lines = |projectile| {
            let origins = timeline
                .ancestry(projectile, &routes)
                .into_iter()
                .map(|(_, origin)| origin.unwrap());
            origins
                .map(|origin| timeline.scene.locate(&origin.path).unwrap().line)
                .collect::<Vec<_>>()
        };
        let chains: BTreeSet<_> = timeline
            .world
            .projectiles()
            .map(|it| lines(it.identity))
            .collect();
        assert_eq!(chains, [vec![8], vec![9, 8], vec![5, 9, 8]].into());
    }
}
