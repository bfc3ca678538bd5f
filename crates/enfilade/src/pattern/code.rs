//! Patterns written in Rust.

use super::runner::COST_OF_WAKING;
use super::{Actor, Patterns, RunResult, ScriptHost, ScriptState, Variables};
use crate::defs::Shot;
use crate::event::Fault;
use crate::handle::EmitterHandle;
use crate::math::{Rotation, Vector};
use crate::store::Key;
use crate::tag::{ProjectileId, Tag};
use crate::tick::{Context, Source, Spawn};
use crate::time::Time;
use crate::{check, limits};

/// A pattern written in code. Register it with
/// [`World::register_pattern`](crate::World::register_pattern).
///
/// What it does must follow from its [`Firing`] alone, or rollback and replays break.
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
    /// Fires what is due. Returns the seconds until it should run again, or `None` when it has
    /// finished.
    fn run(&self, firing: &mut Firing<'_, N>) -> Option<f64>;
}

impl<const N: usize, F: Fn(&mut Firing<'_, N>) -> Option<f64> + Send + Sync> Pattern<N> for F {
    fn run(&self, firing: &mut Firing<'_, N>) -> Option<f64> {
        self(firing)
    }
}

/// One run of a [`Pattern`]: what it can see, and the calls that fire.
///
/// A shot with a bad value, or of an unknown projectile, stops the pattern with a [`Fault`].
#[non_exhaustive]
pub struct Firing<'a, const N: usize> {
    /// Where the emitter is at this moment.
    pub position: Vector<N>,
    /// The unit vector that the emitter faces along.
    pub direction: Vector<N>,
    /// Where the emitter's target is, if it has one that is alive.
    pub target: Option<Vector<N>>,
    /// The number of times that the pattern has run before.
    pub count: u64,
    /// The seconds since the pattern began.
    pub age: f64,
    /// The world's difficulty, from 0 to 1.
    pub rank: f64,
    /// Bytes of your own, kept from run to run and saved with the world. They start empty.
    pub state: &'a mut Vec<u8>,
    cx: Context<'a, N>,
    host: &'a mut dyn ScriptHost<N>,
    actor: Actor<N>,
    name: Tag,
    script: &'a mut ScriptState<N>,
    /// The emitter's, and then the world's.
    variables: [&'a Variables; 2],
    fault: Option<Fault>,
}

impl<const N: usize> Firing<'_, N> {
    /// Fires a shot that flies straight. The angle is in degrees from +x: anticlockwise in 2D, and
    /// about +y in 3D.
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
        let shot = Shot {
            heading: Some(heading),
            ..Shot::new(projectile, position, heading * speed)
        };
        self.fire(shot.acceleration(acceleration).turn_rate(turn_rate));
    }

    /// Fires any shot. It runs on the emitter's clock, and takes from the emitter the owner, team,
    /// target and user value that it does not set.
    pub fn fire(&mut self, shot: Shot<N>) {
        if self.fault.is_some() {
            return;
        }
        let Ok(spawn) = self.host.spawn_for(&shot) else {
            self.fault = Some(Fault::BadNumber);
            return;
        };
        if !self.host.output().may_launch(self.cx.timing, self.name) {
            self.fault = Some(Fault::TooManyLaunches);
            return;
        }
        let inherited = self.actor.source;
        self.host.launch(&Spawn {
            source: Source {
                owner: shot.owner.or(inherited.owner),
                team: spawn.source.team.or(inherited.team),
                user: if shot.user == 0 {
                    inherited.user
                } else {
                    shot.user
                },
                ..inherited
            },
            key: self.script.next_key(),
            target: shot.target.or(self.actor.target),
            clock: self.actor.clock,
            local_time: self.actor.now,
            ..spawn
        });
    }

    /// A random number from 0 up to 1, which is the same on every CPU.
    pub fn random(&mut self) -> f32 {
        match self.cx.settings.fixed_random {
            Some(fixed) => fixed as f32,
            None => self.script.random.next_f32(),
        }
    }

    /// The value of a variable that the game has set, for this emitter or for all.
    pub fn variable(&self, name: impl Into<Tag>) -> Option<f64> {
        let name = name.into();
        self.variables
            .iter()
            .find_map(|variables| variables.get(name))
    }
}

impl<const N: usize> Patterns<N> {
    pub(super) fn run_code(
        &mut self,
        handle: EmitterHandle,
        script: Key,
        actor: Actor<N>,
        cx: Context<'_, N>,
        host: &mut dyn ScriptHost<N>,
    ) -> RunResult {
        let Some(emitter) = self.emitters.find_mut(handle) else {
            return RunResult::Finished;
        };
        host.output().counters.script_steps += 1;
        let name = emitter.pattern.0;
        let script = &mut self.scripts[script].state;
        let count = emitter.code_runs.unwrap_or(0);
        emitter.code_runs = Some(count + 1);
        let target = actor.target.and_then(|it| actor.sees(it, &host.queries()));
        let mut firing = Firing {
            position: actor.motion.position,
            direction: actor.motion.heading,
            target,
            count,
            age: (actor.now - script.started).seconds(),
            rank: cx.settings.rank,
            state: &mut emitter.code_state,
            cx,
            host,
            actor,
            name,
            script,
            variables: [&emitter.variables, &self.variables],
            fault: None,
        };
        let wait = self
            .code
            .get(&emitter.pattern)
            .and_then(|pattern| pattern.run(&mut firing));
        let mut fault = firing.fault;

        script.enter_tick(cx.timing.ticks);
        script.operations += COST_OF_WAKING;
        if check::seconds("", wait.unwrap_or(0.0)).is_err() {
            fault.get_or_insert(Fault::BadNumber);
        }
        if script.operations > limits::OPERATIONS {
            fault.get_or_insert(Fault::Endless);
        }
        if let Some(fault) = fault {
            host.output().report_fault(cx.timing, name, fault);
            return RunResult::Finished;
        }
        let Some(wait) = wait else {
            return RunResult::Finished;
        };
        script.due = actor.now + Time::from_seconds(wait);
        RunResult::Waiting(script.due)
    }
}
