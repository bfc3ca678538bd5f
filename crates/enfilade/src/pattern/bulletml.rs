//! BulletML's way of moving and firing.
//!
//! It counts in whole frames of 1/60 s, with directions in degrees clockwise from up. The kernel
//! flies a bullet's ramps as a change at the end of each frame, so its script sleeps through them.

use serde::Serialize;

use super::interpreter::Interpreter;
use super::runner::Runner;
use super::script::NewScriptOwner;
use super::{Patterns, ScriptHost};
use crate::defs::pattern::program::{Quantity, ValueType};
use crate::event::Fault;
use crate::flight::{FlightMode, Motion, Steering};
use crate::handle::EmitterHandle;
use crate::limits;
use crate::math::{Rotation, Vector, cos_sin};
use crate::store::Key;
use crate::tag::Tag;
use crate::tick::{Edit, Item, Queue, Rank, Spawn, Timing};
use crate::time::Time;

const FRAMES_PER_SECOND: f64 = 60.0;

// Indexes in `ScriptState::bulletml_motion`.
const DIRECTION: usize = Quantity::Direction as usize;
const SPEED: usize = Quantity::Speed as usize;
const DRIFT_RIGHT: usize = Quantity::DriftRight as usize;
const DRIFT_DOWN: usize = Quantity::DriftDown as usize;

/// An emitter starts out facing down.
pub(super) const EMITTER_MOTION: [f64; 4] = [180.0, 0.0, 0.0, 0.0];

/// A bullet that has been fired, and appears at the end of its frame.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct PendingBullet<const N: usize> {
    pub spawn: Spawn<N>,
    #[serde(skip)]
    pub script: Option<Key>,
    /// The name of its pattern, if another bullet fired it.
    pub parent_pattern: Option<Tag>,
}

impl<const N: usize> PendingBullet<N> {
    /// Queues it, if it appears in this tick.
    fn schedule(&self, index: usize, timing: &Timing, queue: &mut Queue) {
        let Spawn {
            clock, local_time, ..
        } = self.spawn;
        if local_time <= timing.tick_on(clock).end {
            let time = timing.world_time(clock, local_time);
            queue.push(Item {
                time,
                rank: Rank::Launch,
                serial: index as u64,
                index: index as u32,
            });
        }
    }
}

impl<const N: usize> Patterns<N> {
    pub(super) fn schedule_pending(&self, timing: &Timing, queue: &mut Queue) {
        for (index, pending) in self.pending.iter().enumerate() {
            pending.schedule(index, timing, queue);
        }
    }

    /// Forgets the pending bullets that have appeared in this tick.
    pub fn end_tick(&mut self, timing: &Timing) {
        self.pending
            .retain(|pending| pending.spawn.local_time > timing.tick_on(pending.spawn.clock).end);
    }

    /// Drops the bullets that an emitter has fired and that have not yet appeared.
    pub fn drop_pending_from(&mut self, emitter: EmitterHandle) {
        for pending in self
            .pending
            .extract_if(.., |it| it.spawn.source.emitter == Some(emitter))
        {
            if let Some(script) = pending.script {
                self.scripts.remove(script);
            }
        }
    }
}

/// A steady change of one quantity: `<changeDirection>`, `<changeSpeed>` or half of an `<accel>`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Ramp {
    /// The index of the thread that started it.
    pub thread: u32,
    pub quantity: Quantity,
    pub from: f64,
    pub to: f64,
    /// By its thread's clock, which can be behind the frame in which it was started.
    pub start: Time,
    pub end: Time,
}

impl Ramp {
    #[inline]
    fn at(&self, time: Time) -> f64 {
        if time >= self.end {
            return self.to;
        }
        if time == self.start {
            return self.from;
        }
        let elapsed = (time - self.start).0 as f64;
        self.from + (self.to - self.from) * elapsed / (self.end - self.start).0 as f64
    }
}

/// Into the range from 0 to 360, with both ends kept.
#[inline]
fn wrap(degrees: f64) -> f64 {
    if (0.0..=360.0).contains(&degrees) {
        return degrees;
    }
    let rest = libm::fmod(degrees, 360.0);
    if rest < 0.0 || (rest == 0.0 && degrees > 0.0) {
        rest + 360.0
    } else {
        rest
    }
}

fn direction_of<const N: usize>(vector: Vector<N>) -> f64 {
    wrap(libm::atan2(vector[0].into(), vector[1].into()).to_degrees())
}

#[inline(always)]
fn motion_of<const N: usize>(position: Vector<N>, direction: f64, speed: f64) -> Motion<N> {
    let (cos, sin) = cos_sin(wrap(direction) as f32);
    let speed = (speed * FRAMES_PER_SECOND).clamp(-limits::MAGNITUDE, limits::MAGNITUDE) as f32;
    Motion {
        position,
        heading: Vector([sin, cos]).resize(),
        speed,
    }
}

impl<H: ScriptHost<N>, const N: usize> Interpreter<'_, '_, H, N> {
    /// With no target, an emitter aims where it faces, and a bullet where it is going.
    fn aimed_direction(&self) -> f64 {
        let actor = &self.runner.actor;
        direction_of(
            self.runner
                .vector_to(actor.target)
                .unwrap_or(actor.motion.heading),
        )
    }

    fn resolve_direction(&self, value_type: ValueType, value: f64) -> f64 {
        wrap(match (value_type, self.thread.registers.last_direction) {
            (ValueType::Absolute, _) => value,
            (ValueType::Relative, _) => value + self.runner.state.bulletml_motion[DIRECTION],
            (ValueType::Sequence, Some(last)) => value + last,
            (ValueType::Sequence, None) => self.aimed_direction(),
            (ValueType::Aim, _) => value + self.aimed_direction(),
        })
    }

    /// Begins a `<fire>`.
    pub fn begin_shot(&mut self) {
        self.thread.registers.has_direction = false;
        self.thread.registers.has_speed = false;
        if self.runner.host.output().tracer.is_none() {
            return;
        }
        let path = self.current_path().unwrap_or_default();
        if let Some(tracer) = &mut self.runner.host.output().tracer {
            tracer.fire_path = path;
        }
    }

    pub fn set_shot_direction(&mut self, value_type: ValueType, value: f64) {
        self.thread.registers.last_direction = Some(self.resolve_direction(value_type, value));
        self.thread.registers.has_direction = true;
    }

    pub fn set_shot_speed(&mut self, value_type: ValueType, value: f64) {
        let registers = &mut self.thread.registers;
        registers.last_speed = Some(match value_type {
            ValueType::Relative => value + self.runner.state.bulletml_motion[SPEED],
            ValueType::Sequence => registers.last_speed.map_or(1.0, |last| last + value),
            ValueType::Absolute | ValueType::Aim => value,
        });
        registers.has_speed = true;
    }

    /// The bullet is launched as this frame ends, from where its parent is now.
    pub fn shoot(&mut self, kind: u32, entry: Option<u32>, arguments: u32) -> Result<(), Fault> {
        if !self.thread.registers.has_direction {
            self.set_shot_direction(ValueType::Aim, 0.0);
        }
        if !self.thread.registers.has_speed {
            self.set_shot_speed(ValueType::Absolute, 1.0);
        }
        let direction = self.thread.registers.last_direction.unwrap_or_default();
        let speed = self.thread.registers.last_speed.unwrap_or_default();
        let mut spawn = self.prepare_spawn(
            kind,
            motion_of(self.runner.actor.motion.position, direction, speed),
        )?;
        spawn.local_time += Time::FRAME;
        spawn.is_scripted = entry.is_some();

        let index = self.runner.pending.len();
        if let Some(entry) = entry {
            let born = spawn.local_time + self.runner.cx.catalog.kind(kind).delay;
            let mut state = self.child_state(born.round_up(Time::FRAME));
            state.bulletml_motion = [direction, speed, 0.0, 0.0];
            self.request_script(
                NewScriptOwner::PendingBullet(index),
                state,
                entry,
                arguments as usize,
                &[],
            );
        }
        let runner = &mut *self.runner;
        let parent_pattern = runner.actor.slot.map(|_| runner.name());
        let pending = PendingBullet {
            spawn,
            script: None,
            parent_pattern,
        };
        pending.schedule(index, runner.cx.timing, &mut runner.host.output().queue);
        runner.pending.push(pending);
        Ok(())
    }

    pub fn start_ramp(
        &mut self,
        quantity: Quantity,
        value_type: ValueType,
        value: f64,
        frames: i64,
    ) {
        let from = self.runner.state.bulletml_motion[quantity as usize];
        let to = match (quantity, value_type) {
            (_, ValueType::Sequence) => from + value * frames as f64,
            (Quantity::Direction, _) => {
                let one_way = self.resolve_direction(value_type, value) - from;
                let other_way = if one_way > 0.0 {
                    one_way - 360.0
                } else {
                    one_way + 360.0
                };
                from + if one_way.abs() < other_way.abs() {
                    one_way
                } else {
                    other_way
                }
            }
            (_, ValueType::Relative) => from + value,
            _ => value,
        };
        if quantity == Quantity::Speed && value_type != ValueType::Sequence {
            self.thread.registers.last_speed = Some(to);
        }

        let start = self.thread.registers.clock;
        let ramp = Ramp {
            thread: self.thread_index,
            quantity,
            from,
            to: to.clamp(-limits::MAGNITUDE, limits::MAGNITUDE),
            start,
            end: start + Time(Time::FRAME.0 * frames.max(0)),
        };
        let ramps = &mut *self.runner.ramps;
        match ramps
            .iter_mut()
            .find(|old| old.thread == ramp.thread && old.quantity == quantity)
        {
            Some(old) => *old = ramp,
            None => ramps.push(ramp),
        }
    }
}

impl<H: ScriptHost<N>, const N: usize> Runner<'_, H, N> {
    /// Takes on a bounce, or a change by the host, in place of what the script had in mind.
    pub fn adopt_redirection(&mut self) {
        let Some(slot) = self.actor.slot.filter(|_| self.actor.was_redirected) else {
            return;
        };
        self.host.edit(slot, Edit::Redirected(false));
        self.state.bulletml_motion[DIRECTION] = direction_of(self.actor.motion.heading);
        self.state.bulletml_motion[SPEED] = f64::from(self.actor.motion.speed) / FRAMES_PER_SECOND;
        self.ramps
            .retain(|ramp| ramp.quantity != Quantity::Direction);
    }

    /// Brings one thread's ramps up to this frame, and drops those that are over.
    pub fn update_ramps(&mut self, thread: u32) {
        let now = self.actor.now;
        self.ramps.retain(|ramp| {
            if ramp.thread != thread {
                return true;
            }
            self.state.bulletml_motion[ramp.quantity as usize] = ramp.at(now);
            now < ramp.end
        });
    }

    /// Sets the bullet flying as its ramps have it. `due` is when a thread next runs, and this
    /// gives when the script must.
    pub fn drive_ramps(&mut self, mut due: Time) -> Time {
        let now = self.actor.now;
        let next_frame = now + Time::FRAME;
        let Some(slot) = self.actor.slot else {
            // An emitter's threads share its motion, and see each other's ramps frame by frame.
            return if self.ramps.is_empty() || due >= Time::NEVER {
                due
            } else {
                next_frame
            };
        };
        let motion = self.state.bulletml_motion;
        let mut rates = [0.0; 4];
        for ramp in self.ramps.iter() {
            let index = ramp.quantity as usize;
            rates[index] = (ramp.at(next_frame) - motion[index]) * FRAMES_PER_SECOND;
            // The kernel can turn and accelerate steadily, but it cannot change a drift.
            let is_steady = matches!(index, DIRECTION | SPEED)
                && ramp.end > now
                && motion[index] == ramp.at(now);
            due = due.min(if is_steady { ramp.end } else { next_frame });
        }
        self.set_flight(slot, rates);
        due
    }

    /// `rates` has the change of each quantity in a second.
    #[inline(always)]
    fn set_flight(&mut self, slot: u32, rates: [f64; 4]) {
        let motion = self.state.bulletml_motion;
        let drift = Vector([motion[DRIFT_RIGHT], -motion[DRIFT_DOWN]]);
        let drift = drift
            .map(|drift| (drift * FRAMES_PER_SECOND) as f32)
            .resize();
        let needs_frames = !self.ramps.is_empty() || drift != Vector::ZERO;

        let flight = self.host.flight(slot);
        let kind = self.cx.catalog.kind(flight.kind);
        let is_script_in_control = match flight.mode {
            FlightMode::WholeFrames => true,
            FlightMode::Coasting | FlightMode::Steered => needs_frames,
            _ => false,
        };
        if !is_script_in_control {
            // It flies by its definition, which may bend its path before the script next runs.
            if !kind.dynamics(flight.mode, self.cx.settings).is_steady() {
                self.host.edit(slot, Edit::Redirected(true));
            }
            return;
        }

        let exact = motion_of(self.actor.motion.position, motion[DIRECTION], motion[SPEED]);
        self.host.edit(slot, Edit::Motion(exact, self.actor.now));
        if !needs_frames {
            let steering = Steering {
                push: drift,
                ..kind.steering()
            };
            self.host.edit(slot, Edit::Mode(kind.free_mode(&steering)));
            self.host.edit(slot, Edit::Steering(steering));
            return;
        }
        if flight.mode != FlightMode::WholeFrames {
            self.host.edit(slot, Edit::Mode(FlightMode::WholeFrames));
        }
        let steering = Steering {
            turn_rate: (-rates[DIRECTION]).clamp(-limits::TURN_RATE, limits::TURN_RATE) as f32,
            axis: Rotation::<2>::YAW_AXIS,
            acceleration: (rates[SPEED] * FRAMES_PER_SECOND) as f32,
            push: drift,
        };
        self.host.edit(slot, Edit::Steering(steering));
    }
}
