//! BulletML's way of moving and firing: in whole frames of 1/60 s, with directions in degrees clockwise from up.
//!
//! A bullet's ramps are flown by the kernel as a change at the end of each frame, so its script sleeps through them.

use serde::{Deserialize, Serialize};

use super::runner::Runner;
use crate::math::cos_sin;
use crate::projectile::{Mode, Motion, Steering};
use crate::time::Time;
use crate::{Fault, Rotation, Vector, limits};

const FRAMES_A_SECOND: f64 = 60.0;

/// The `type` of a direction or speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reckoning {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Quantity {
    Direction,
    Speed,
    DriftRight,
    DriftDown,
}

/// By [`Quantity`], in pixels a frame. The direction is not wrapped, which turns depend on.
pub(super) type Pose = [f64; 4];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ramp {
    thread: u32,
    quantity: Quantity,
    from: f64,
    to: f64,
    /// By its thread's clock, which can be behind the frame in which it was started.
    start: Time,
    end: Time,
}

impl Ramp {
    #[inline]
    fn at(&self, time: Time) -> f64 {
        if time >= self.end {
            self.to
        } else if time == self.start {
            self.from
        } else {
            self.from
                + (self.to - self.from) * (time - self.start).0 as f64
                    / (self.end - self.start).0 as f64
        }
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

pub(super) fn direction_of<const N: usize>(way: Vector<N>) -> f64 {
    wrap(libm::atan2(way[0].into(), way[1].into()).to_degrees())
}

#[inline(always)]
fn motion_of<const N: usize>(position: Vector<N>, direction: f64, speed: f64) -> Motion<N> {
    let (cos, sin) = cos_sin(wrap(direction) as f32);
    let speed = (speed * FRAMES_A_SECOND).clamp(-limits::MAGNITUDE, limits::MAGNITUDE) as f32;
    Motion {
        position,
        heading: Vector([sin, cos]).resize(),
        speed,
    }
}

impl<const N: usize> Runner<'_, N> {
    /// With no target, an emitter aims where it faces, and a bullet where it is going.
    fn aim(&self) -> f64 {
        direction_of(
            self.way_to(self.actor.target)
                .unwrap_or(self.actor.motion.heading),
        )
    }

    fn reckon_direction(&self, reckoning: Reckoning, value: f64) -> f64 {
        wrap(match (reckoning, self.registers.previous[0]) {
            (Reckoning::Absolute, _) => value,
            (Reckoning::Relative, _) => value + self.script.core.pose[0],
            (Reckoning::Sequence, Some(previous)) => value + previous,
            (Reckoning::Sequence, None) => self.aim(),
            (Reckoning::Aim, _) => value + self.aim(),
        })
    }

    pub(super) fn set_shot_direction(&mut self, reckoning: Reckoning, value: f64) {
        (self.registers.previous[0], self.registers.given[0]) =
            (Some(self.reckon_direction(reckoning, value)), true);
    }

    pub(super) fn set_shot_speed(&mut self, reckoning: Reckoning, value: f64) {
        let speed = match reckoning {
            Reckoning::Relative => value + self.script.core.pose[1],
            Reckoning::Sequence => {
                self.registers.previous[1].map_or(1.0, |previous| previous + value)
            }
            _ => value,
        };
        (self.registers.previous[1], self.registers.given[1]) = (Some(speed), true);
    }

    /// The bullet is launched as this frame ends, from where its parent is now.
    pub(super) fn shoot(
        &mut self,
        kind: u32,
        entry: Option<u32>,
        arguments: u32,
    ) -> Result<(), Fault> {
        if !self.registers.given[0] {
            self.set_shot_direction(Reckoning::Aim, 0.0);
        }
        if !self.registers.given[1] {
            self.set_shot_speed(Reckoning::Absolute, 1.0);
        }
        let [direction, speed] = self.registers.previous.map(Option::unwrap_or_default);
        let mut spawn = self.spawn_for(
            kind,
            motion_of(self.actor.motion.position, direction, speed),
        )?;
        (spawn.local, spawn.is_scripted) = (self.actor.now + Time::FRAME, entry.is_some());
        let script = entry.map(|entry| {
            let start = (spawn.local + self.catalog.kind(kind).delay).round_up(Time::FRAME);
            let (key, script) = self.child_script(entry, start, arguments as usize);
            script.core.pose = [direction, speed, 0.0, 0.0];
            key
        });
        let parent = self
            .actor
            .slot
            .map(|_| self.catalog.program(self.script.core.program).name);
        self.world.launch_later(spawn, script, parent);
        Ok(())
    }

    pub(super) fn start_ramp(
        &mut self,
        quantity: Quantity,
        reckoning: Reckoning,
        value: f64,
        term: i64,
    ) {
        let from = self.script.core.pose[quantity as usize];
        let to = match (quantity, reckoning) {
            (_, Reckoning::Sequence) => from + value * term as f64,
            (Quantity::Direction, _) => {
                let one_way = self.reckon_direction(reckoning, value) - from;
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
            (_, Reckoning::Relative) => from + value,
            _ => value,
        };
        if quantity == Quantity::Speed && reckoning != Reckoning::Sequence {
            self.registers.previous[1] = Some(to);
        }
        let (thread, start, to) = (
            self.thread,
            self.registers.clock,
            to.clamp(-limits::MAGNITUDE, limits::MAGNITUDE),
        );
        let ramp = Ramp {
            thread,
            quantity,
            from,
            to,
            start,
            end: start + Time(Time::FRAME.0 * term.max(0)),
        };
        match self
            .script
            .ramps
            .iter_mut()
            .find(|other| (other.thread, other.quantity) == (thread, quantity))
        {
            Some(other) => *other = ramp,
            None => self.script.ramps.push(ramp),
        }
    }

    /// Takes on a bounce, or a change by the host, in place of what the script had in mind.
    pub(super) fn take_pose(&mut self) {
        if std::mem::take(&mut self.script.core.is_redirected) {
            let Motion { heading, speed, .. } = self.actor.motion;
            (self.script.core.pose[0], self.script.core.pose[1]) =
                (direction_of(heading), f64::from(speed) / FRAMES_A_SECOND);
            self.script
                .ramps
                .retain(|ramp| ramp.quantity != Quantity::Direction);
        }
    }

    /// Brings the running thread's ramps up to this frame.
    pub(super) fn apply_ramps(&mut self) {
        let (pose, thread, now) = (&mut self.script.core.pose, self.thread, self.actor.now);
        self.script.ramps.retain(|ramp| {
            if ramp.thread == thread {
                pose[ramp.quantity as usize] = ramp.at(now);
            }
            ramp.thread != thread || now < ramp.end
        });
    }

    /// Sets the bullet flying as its pose and ramps have it, and gives when the script must next run.
    pub(super) fn give_pose(&mut self, mut wake: Time) -> Time {
        let (pose, now) = (self.script.core.pose, self.actor.now);
        let Some(slot) = self.actor.slot else {
            // An emitter's threads share its pose, and see each other's ramps frame by frame.
            return if self.script.ramps.is_empty() || wake >= Time::NEVER {
                wake
            } else {
                now + Time::FRAME
            };
        };
        let mut rates = [0.0; 4];
        for ramp in &self.script.ramps {
            let (index, next) = (ramp.quantity as usize, now + Time::FRAME);
            rates[index] = (ramp.at(next) - pose[index]) * FRAMES_A_SECOND;
            let is_steady = index < 2 && ramp.end > now && pose[index] == ramp.at(now);
            wake = wake.min(if is_steady { ramp.end } else { next });
        }
        let group = self.world.pool.group(slot);
        let drift = Vector([pose[2], -pose[3]])
            .map(|drift| (drift * FRAMES_A_SECOND) as f32)
            .resize();
        let is_framed = group.mode == Mode::Framed || rates != [0.0; 4] || drift != Vector::ZERO;
        if !matches!(group.mode, Mode::Coasting | Mode::Steered | Mode::Framed)
            || !is_framed && self.script.ramps.is_empty()
        {
            self.script.core.is_redirected |= !self.world.is_plain(group);
            return wake;
        }
        self.world.place(
            slot,
            &motion_of(self.actor.motion.position, pose[0], pose[1]),
            now,
        );
        if rates[..2] == [0.0; 2] && drift == Vector::ZERO && self.script.ramps.is_empty() {
            let kind = self.catalog.kind(group.kind);
            let steering = Steering {
                turn_rate: kind.def.turn_rate,
                axis: kind.turn_axis,
                acceleration: kind.acceleration,
                push: drift,
            };
            self.world.set_mode(slot, kind.free_mode(&steering));
            self.world.pool.set_steering(slot, &steering);
            return wake;
        }
        if group.mode != Mode::Framed {
            self.world.set_mode(slot, Mode::Framed);
        }
        let turn_rate = (-rates[0]).clamp(-limits::TURN_RATE, limits::TURN_RATE) as f32;
        let steering = Steering {
            turn_rate,
            axis: Rotation::<2>::YAW_AXIS,
            acceleration: (rates[1] * FRAMES_A_SECOND) as f32,
            push: drift,
        };
        self.world.pool.set_steering(slot, &steering);
        wake
    }
}
