//! The operations that aim and fire.

use super::fire_point::{FirePoint, FormationPoint};
use super::interpreter::Interpreter;
use super::script::{NewScript, NewScriptOwner};
use super::{ScriptHost, ScriptState, TimelineOwner};
use crate::defs::pattern::program::{BaseDirection, Formation, Launch, Orientation};
use crate::event::{EventKind, Fault};
use crate::flight::Motion;
use crate::limits;
use crate::math::{Random, Rotation, Vector};
use crate::tick::{Home, Origin, Spawn};
use crate::time::Time;

/// A fire point that has its base direction, and the degrees that it has yet to turn from there.
pub(super) struct Aimed<const N: usize> {
    pub point: FirePoint<N>,
    pub angle: f32,
    pub pitch: f32,
}

impl<H: ScriptHost<N>, const N: usize> Interpreter<'_, '_, H, N> {
    /// The fire point at an index among the running call's values.
    fn fire_point(&self, index: u32) -> FirePoint<N> {
        let values = self
            .thread
            .frame()
            .get(index as usize..)
            .and_then(<[f64]>::first_chunk);
        values.map_or(FirePoint::AHEAD, FirePoint::from_values)
    }

    pub fn push_oriented(&mut self, from: u32, orientation: &Orientation) -> Result<(), Fault> {
        let Aimed {
            mut point,
            angle,
            pitch,
        } = self.aim(self.fire_point(from), orientation)?;
        if angle != 0.0 || pitch != 0.0 {
            point = point.turned(Rotation::euler(angle, pitch, 0.0));
        }
        self.thread.stack.extend(point.to_values());
        Ok(())
    }

    /// `count` is the index of a loop's count, which its counter follows.
    pub fn push_spread(
        &mut self,
        from: u32,
        count: u32,
        formation: Formation,
    ) -> Result<(), Fault> {
        let point = FormationPoint {
            kind: formation.kind,
            size: self.value(formation.size)? as f32,
            index: self.local(count + 1) as f32,
            count: self.local(count) as f32,
        };
        let heading = self.runner.actor.motion.heading;
        let point = self
            .fire_point(from)
            .spread(point, heading, || self.runner.random() as f32);
        self.thread.stack.extend(point.to_values());
        Ok(())
    }

    /// Moves a fire point, and gives it its base direction.
    pub fn aim(
        &mut self,
        mut point: FirePoint<N>,
        orientation: &Orientation,
    ) -> Result<Aimed<N>, Fault> {
        for (coordinate, &length) in point.offset.0.iter_mut().zip(&orientation.offset) {
            *coordinate += self.value(length)? as f32;
        }
        let runner = &*self.runner;
        let from_point = |from_actor: Vector<N>| from_actor - point.offset;
        let direction = match orientation.base {
            BaseDirection::Unchanged => None,
            BaseDirection::Absolute => Some(Vector::X),
            BaseDirection::Target => runner.vector_to(runner.actor.target).map(from_point),
            BaseDirection::Owner => {
                // With no owner, it aims back at where it was fired from.
                let home = runner.state.home;
                let to_home = home
                    .anchor
                    .is_none()
                    .then(|| home.position - runner.actor.motion.position);
                runner
                    .vector_to(runner.actor.source.owner)
                    .or(to_home)
                    .map(from_point)
            }
        };
        if let Some(direction) = direction
            && direction != Vector::ZERO
        {
            point.rotation = Rotation::facing(direction);
            point.is_absolute = true;
        }
        let angle = self.optional(orientation.angle)?.unwrap_or(0.0);
        let pitch = self.optional(orientation.pitch)?.unwrap_or(0.0);
        Ok(Aimed {
            point,
            angle,
            pitch,
        })
    }

    pub fn fire(&mut self, launch: &Launch) -> Result<(), Fault> {
        let point = self.fire_point(launch.fire_point);
        let actor_motion = self.runner.actor.motion;
        let speed = self.optional(launch.speed)?.unwrap_or(0.0);
        let motion = Motion {
            position: actor_motion.position + point.offset,
            heading: point
                .world_rotation(actor_motion.heading)
                .apply(Vector::X)
                .unit_or(Vector::X),
            speed: (speed + point.speed_gain) * point.speed_scale,
        };
        // Formulas draw random numbers, so their order counts.
        let acceleration = self.optional(launch.acceleration)?;
        let turn_rate = self.optional_turn_rate(launch.turn_rate)?;
        let delay = self.optional_duration(launch.delay)?;
        let colour = self.optional_colour(launch.colour)?;
        let has_own_timeline = self.runner.cx.catalog.kind(launch.kind).timeline.is_some();
        let spawn = Spawn {
            acceleration: acceleration.map(|acceleration| acceleration * point.speed_scale),
            turn_rate,
            delay,
            colour,
            is_scripted: launch.timeline.is_some(),
            home: has_own_timeline.then(|| self.home()),
            ..self.prepare_spawn(launch.kind, motion)?
        };

        let launched = self.runner.host.launch(&spawn);
        if let (Some(launched), Some(entry)) = (launched, launch.timeline) {
            let owner = TimelineOwner {
                slot: launched.slot,
                serial: launched.serial,
                clock: spawn.clock,
            };
            let state = self.child_state(launched.born);
            let own_point = FirePoint::<N>::AHEAD.to_values();
            self.request_script(
                NewScriptOwner::Projectile(owner),
                state,
                entry,
                usize::MAX,
                &own_point,
            );
        }
        Ok(())
    }

    /// A launch from the actor, paid for from the tick's budget.
    pub fn prepare_spawn(&mut self, kind: u32, motion: Motion<N>) -> Result<Spawn<N>, Fault> {
        let runner = &mut *self.runner;
        let actor = runner.actor;
        let timing = runner.cx.timing;
        // Bullets that fire bullets are stopped, or they would keep the pool full for ever.
        if actor.slot.is_some() && !runner.host.has_room(kind) {
            let definition = runner.cx.catalog.kind(kind).id;
            runner
                .host
                .output()
                .emit(timing, EventKind::Dropped { definition });
            return Err(Fault::FilledThePool);
        }
        let name = runner.name();
        if !runner.host.output().may_launch(timing, name) {
            return Err(Fault::TooManyLaunches);
        }
        let is_in_range = motion.position.max_abs() + motion.speed.abs() <= limits::EDGE_OF_SPACE;
        if !is_in_range || !motion.heading.is_finite() {
            return Err(Fault::BadNumber);
        }
        let key = runner.state.next_key();
        if runner.host.output().tracer.is_some() {
            self.trace(key);
        }
        Ok(Spawn {
            source: actor.source,
            key,
            target: actor.target,
            damage_scale: actor.damage_scale,
            barrel: actor.barrel,
            ..Spawn::new(kind, motion, actor.clock, actor.now)
        })
    }

    /// The path of the step that the last operation was compiled from, if it fires.
    pub fn current_path(&self) -> Option<std::sync::Arc<str>> {
        self.program
            .paths
            .get(&(self.thread.registers.next - 1))
            .cloned()
    }

    #[cold]
    fn trace(&mut self, key: u64) {
        let path = self.current_path();
        let runner = &mut *self.runner;
        let parent = runner.actor.slot.map(|slot| runner.host.identify(slot));
        let time = runner.cx.timing.now.seconds();
        if let Some(tracer) = &mut runner.host.output().tracer {
            let path = path.unwrap_or_else(|| tracer.fire_path.clone());
            tracer.origins.push(Origin {
                key,
                path,
                parent,
                time,
            });
        }
    }

    /// The first state of the script of something that the actor fires.
    pub fn child_state(&mut self, start: Time) -> ScriptState<N> {
        let random = Random::new(self.runner.state.random.next_u64(), 0, 0);
        ScriptState {
            home: self.home(),
            ..ScriptState::new(self.thread.registers.program, start, random)
        }
    }

    /// What the actor's shots circle: an emitter on its carrier, or a bullet.
    fn home(&self) -> Home<N> {
        let actor = &self.runner.actor;
        let host = &*self.runner.host;
        match actor.slot {
            Some(slot) => Home {
                anchor: None,
                position: actor.motion.position,
                parent: Some(host.identify(slot).handle),
            },
            None => host
                .queries()
                .home(actor.source.owner, actor.motion.position),
        }
    }

    /// Asks for a script whose stack starts with up to `inherited` of the running call's values,
    /// and then `own_values`.
    pub fn request_script(
        &mut self,
        owner: NewScriptOwner,
        state: ScriptState<N>,
        entry: u32,
        inherited: usize,
        own_values: &[f64],
    ) {
        let requests = &mut *self.runner.new_scripts;
        let frame = self.thread.frame();
        let first = requests.values.len();
        requests
            .values
            .extend_from_slice(&frame[..inherited.min(frame.len())]);
        requests.values.extend_from_slice(own_values);
        requests.scripts.push(NewScript {
            owner,
            state,
            entry,
            stack: first..requests.values.len(),
        });
    }
}
