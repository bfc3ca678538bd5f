//! Patterns written in Rust.

use super::runner::{Actor, Outcome};
use super::script::Core;
use crate::handle::Key;
use crate::projectile::Source;
use crate::step::{Cursor, Spawn};
use crate::time::Time;
use crate::{
    EmitterHandle, Fault, ProjectileId, Rotation, Shot, Tag, Vector, World, check, limits,
};

/// A pattern in code. What it does must follow from its [`Firing`] alone, or rollback and replays break.
///
/// ```
/// use enfilade::{Firing, ProjectileId};
///
/// fn spiral(firing: &mut Firing<2>) -> Option<f64> {
///     let angle = 7.0 * firing.count as f32;
///     firing.straight(ProjectileId::from("rice"), firing.position, angle, 120.0, 0.0);
///     (firing.count < 119).then_some(0.05)
/// }
/// # enfilade::World2::new(&Default::default(), Default::default())?.register_pattern("spiral", spiral);
/// # Ok::<(), enfilade::Error>(())
/// ```
pub trait Pattern<const N: usize>: Send + Sync {
    /// Fires what is due, and gives the seconds until it should run again, or `None` when it has finished.
    fn run(&self, firing: &mut Firing<'_, N>) -> Option<f64>;
}

impl<const N: usize, F: Fn(&mut Firing<'_, N>) -> Option<f64> + Send + Sync> Pattern<N> for F {
    fn run(&self, firing: &mut Firing<'_, N>) -> Option<f64> {
        self(firing)
    }
}

/// One run of a [`Pattern`]. A shot with a bad value, or of an unknown projectile, stops the pattern with a
/// [`Fault`].
#[non_exhaustive]
pub struct Firing<'a, const N: usize> {
    /// Where the emitter is at this moment.
    pub position: Vector<N>,
    /// The unit vector that the emitter faces along.
    pub direction: Vector<N>,
    /// Where its target is.
    pub target: Option<Vector<N>>,
    /// The times that it has run before.
    pub count: u64,
    /// The seconds since it began.
    pub age: f64,
    /// The world's difficulty.
    pub rank: f64,
    /// Yours, kept from run to run and saved with the world. It starts empty.
    pub state: &'a mut Vec<u8>,
    world: &'a mut World<N>,
    actor: Actor<N>,
    name: Tag,
    core: Core<N>,
    fault: Option<Fault>,
}

impl<const N: usize> Firing<'_, N> {
    /// Fires a shot that flies straight. The angle is from +x: anticlockwise in 2D, and about +y in 3D.
    pub fn straight(
        &mut self,
        projectile: ProjectileId,
        position: impl Into<Vector<N>>,
        angle: f32,
        speed: f32,
        acceleration: f32,
    ) {
        self.curved(projectile, position, angle, speed, acceleration, 0.0);
    }

    /// As [`straight`](Self::straight), with a turn rate in degrees a second.
    pub fn curved(
        &mut self,
        projectile: ProjectileId,
        position: impl Into<Vector<N>>,
        angle: f32,
        speed: f32,
        acceleration: f32,
        turn_rate: f32,
    ) {
        let heading = Rotation::yaw(angle).apply(Vector::X);
        self.fire(
            Shot {
                heading: Some(heading),
                ..Shot::new(projectile, position, heading * speed)
            }
            .acceleration(acceleration)
            .turn_rate(turn_rate),
        );
    }

    /// Fires any shot. It runs on the emitter's clock, and takes from the emitter what it does not set.
    pub fn fire(&mut self, shot: Shot<N>) {
        let Actor {
            source,
            target,
            clock,
            now,
            ..
        } = self.actor;
        let spawn = self
            .world
            .check_shot(&shot)
            .map(|kind| self.world.spawn_of(&shot, kind));
        match spawn.ok().filter(|_| self.fault.is_none()) {
            None => _ = self.fault.get_or_insert(Fault::BadNumber),
            Some(_) if !self.world.may_launch(self.name) => {
                self.fault = Some(Fault::TooManyLaunches)
            }
            Some(spawn) => {
                let (owner, team, user) = (
                    shot.owner.or(source.owner),
                    spawn.source.team.or(source.team),
                    if shot.user == 0 {
                        source.user
                    } else {
                        shot.user
                    },
                );
                let spawn = Spawn {
                    source: Source {
                        owner,
                        team,
                        user,
                        ..source
                    },
                    lineage: self.core.next_lineage(),
                    target: shot.target.or(target),
                    clock,
                    local: now,
                    ..spawn
                };
                if let Some(slot) = self.world.spawn(&spawn) {
                    self.world
                        .fly_on(slot, Cursor::at(self.world.timing.now, now));
                }
            }
        }
    }

    /// A random number from 0 up to 1, the same on every CPU.
    pub fn random(&mut self) -> f32 {
        self.world
            .settings
            .fixed_random
            .map_or_else(|| self.core.random.next_f32(), |fixed| fixed as f32)
    }

    /// A variable that the host has set.
    pub fn variable(&self, name: impl Into<Tag>) -> Option<f64> {
        self.world
            .patterns
            .variable(self.actor.source.emitter, name.into())
    }
}

impl<const N: usize> World<N> {
    pub(super) fn run_code(&mut self, handle: EmitterHandle, key: Key, actor: Actor<N>) -> Outcome {
        let Some(emitter) = self.patterns.emitters.find_mut(handle) else {
            return Outcome::Finished;
        };
        let (id, count, mut state) = (
            emitter.mount.pattern,
            emitter.mount.runs.unwrap_or(0),
            std::mem::take(&mut emitter.state),
        );
        let (pattern, core) = (
            self.extensions.patterns.get(&id).cloned(),
            self.patterns.scripts[key].core,
        );
        let mut firing = Firing {
            position: actor.motion.position,
            direction: actor.motion.heading,
            target: actor
                .target
                .filter(|&target| self.bodies.is_alive(target))
                .map(|target| self.centre_now(target)),
            count,
            age: (actor.now - core.started).seconds(),
            rank: self.settings.rank,
            state: &mut state,
            world: self,
            actor,
            name: id.0,
            core,
            fault: None,
        };
        let wait = pattern.and_then(|pattern| pattern.run(&mut firing));
        let (drawn, mut fault) = (firing.core, firing.fault);
        if let Some(emitter) = self.patterns.emitters.find_mut(handle) {
            (emitter.state, emitter.mount.runs) = (state, Some(count + 1));
        }
        let core = &mut self.patterns.scripts[key].core;
        *core = drawn;
        let spent = if core.spent.0 == self.timing.ticks {
            core.spent.1
        } else {
            0
        } + 16;
        (core.spent, core.wake) = (
            (self.timing.ticks, spent),
            actor.now + Time::from_seconds(wait.unwrap_or(0.0)),
        );
        fault = fault.or(check::seconds("", wait.unwrap_or(0.0))
            .err()
            .map(|_| Fault::BadNumber));
        fault = fault.or((spent > limits::OPERATIONS).then_some(Fault::Endless));
        fault.into_iter().for_each(|fault| self.report(id.0, fault));
        if wait.is_some() && fault.is_none() {
            Outcome::Waiting
        } else {
            Outcome::Finished
        }
    }
}
