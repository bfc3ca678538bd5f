//! Changes to how a projectile flies, and the trails and force fields that are seen to at the start of a tick.

use crate::projectile::{Group, Mode, Motion, Steering};
use crate::time::Time;
use crate::{BodyHandle, Sample, Tag, Vector, World, limits};

impl<const N: usize> World<N> {
    /// Changes a projectile's turn rate or acceleration.
    pub(crate) fn steer(&mut self, slot: u32, turn_rate: Option<f32>, acceleration: Option<f32>) {
        let group = self.pool.group(slot);
        let mut steering = self.pool.steering(slot);
        self.set_mode(
            slot,
            if group.mode == Mode::Coasting {
                Mode::Steered
            } else {
                group.mode
            },
        );
        if let Some(turn_rate) = turn_rate {
            (steering.turn_rate, steering.axis) =
                (turn_rate, self.catalog.kind(group.kind).turn_axis);
        }
        steering.acceleration = acceleration.unwrap_or(steering.acceleration);
        self.pool.set_steering(slot, &steering);
    }

    pub(crate) fn set_target(&mut self, slot: u32, target: Option<BodyHandle>) {
        let extra = self.pool.extra_mut(slot);
        let lost = std::mem::replace(&mut extra.target, target).is_some() && target.is_none();
        extra.opening = false;
        let def = &self.catalog.kind(self.pool.group(slot).kind).def;
        if lost && def.homing.is_some() {
            self.steer(slot, Some(def.turn_rate), None);
        }
    }

    pub(crate) fn set_projectile_team(&mut self, slot: u32, team: Option<Tag>) {
        let extra = self.pool.extra_mut(slot);
        extra.source.team = team;
        if let Some(proxy) = extra
            .proxy
            .and_then(|proxy| self.bodies.slots.find_mut(proxy))
        {
            proxy.team = team;
        }
    }

    /// To be called when something other than its own flight has changed a projectile's heading or speed.
    pub(crate) fn redirected(&mut self, slot: u32) {
        if let Some(script) = self.pool.extra(slot).script {
            self.patterns.scripts[script].note_redirection();
        }
    }

    /// Whether a group's heading and speed stay as they are.
    pub(crate) fn is_plain(&self, group: Group) -> bool {
        self.dynamics(group).is_steady()
    }

    /// Gives a projectile a new owner, target and motion, and frees it from its script and its past.
    pub(crate) fn take_over(
        &mut self,
        slot: u32,
        motion: &Motion<N>,
        owner: BodyHandle,
        target: Option<BodyHandle>,
    ) {
        self.set_free(slot);
        self.place(
            slot,
            motion,
            self.timing.now_on(self.pool.group(slot).clock),
        );
        let extra = self.pool.extra_mut(slot);
        (
            extra.source.owner,
            extra.source.gun,
            extra.source.emitter,
            extra.target,
        ) = (Some(owner), None, None, target);
        if let Some(script) = extra.script.take() {
            self.patterns.scripts.remove(script);
        }
        self.pool.story_mut(slot).met.clear();
        self.pool.set_steering(
            slot,
            &Steering {
                push: Vector::ZERO,
                ..self.pool.steering(slot)
            },
        );
        self.steer(slot, Some(0.0), Some(0.0));
    }

    /// Adds where each curvy laser is now to its trail, and drops what has grown too old.
    pub(super) fn extend_trails(&mut self) {
        self.for_each_projectile(
            |kind, _| kind.def.trail.is_some(),
            |world, slot| {
                let (group, position) = (world.pool.group(slot), world.pool.motion(slot).position);
                let (now, length) = (
                    world.timing.on(group.clock).start,
                    world.catalog.kind(group.kind).def.trail.unwrap_or_default(),
                );
                let trail = &mut world.pool.story_mut(slot).trail;
                if trail.back().is_none_or(|&(_, last)| last < now) {
                    trail.push_back((position, now));
                }
                while trail
                    .pop_front_if(|&mut (_, time)| time + Time::from_seconds(length.seconds) < now)
                    .is_some()
                {}
            },
        );
    }

    pub(crate) fn sample_forces(&mut self) {
        self.for_each_projectile(
            |kind, group| kind.def.physical.is_some() && group.mode != Mode::Framed,
            |world, slot| {
                let (group, motion) = (world.pool.group(slot), world.pool.motion(slot));
                let kind = world.catalog.kind(group.kind);
                let (half, mass) = (
                    world.timing.on(group.clock).length().seconds() / 2.0,
                    kind.def.physical.unwrap_or_default().mass,
                );
                let mut steering = world.pool.steering(slot);
                let sample = Sample {
                    projectile: kind.id,
                    position: motion.position + motion.velocity() * half as f32,
                    velocity: motion.velocity()
                        + (steering.push + world.dynamics(group).gravity) * half as f32,
                    mass,
                    time: world.timing.tick.at(0.5).seconds(),
                };
                let custom = |name: Tag| world.extensions.forces.get(&name).map(|field| &**field);
                let force = world.forces.iter().fold(Vector::ZERO, |sum, (_, force)| {
                    sum + force.at(&sample, custom)
                });
                let most = limits::MAGNITUDE as f32;
                steering.push = (force / mass).map(|value| value.clamp(-most, most));
                world.pool.set_steering(slot, &steering);
            },
        );
    }
}
