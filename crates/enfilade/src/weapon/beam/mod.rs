//! Beams. A beam's time is cut into burns, in each of which it is on one thing.

mod sweep;

use serde::Serialize;

use self::sweep::BeamSweep;
use super::Command;
use super::aim::MountPose;
use super::fire::Turn;
use crate::collision::Collider;
use crate::defs::{Beam, GunState};
use crate::event::{Contact, EventKind};
use crate::handle::BodyHandle;
use crate::math::{Rotation, Vec3, Vector};
use crate::time::Time;

/// A stretch of time that a beam has been on for, and whose damage and heat are still owed.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Burn<const N: usize> {
    /// On the gun's clock.
    pub since: Time,
    pub ends: [Vector<N>; 2],
    pub contact: Option<Contact<N>>,
    pub target: Option<BurnTarget>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct BurnTarget {
    pub body: BodyHandle,
    /// After its zone and its armour.
    pub damage_per_second: f32,
}

/// The turn from where a lit beam has been pointed back to where it was. It dies away over a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    axis: Vec3,
    degrees: f32,
}

impl<const N: usize> Turn<'_, '_, '_, N> {
    /// Makes a lit beam that the host has pointed elsewhere swing there in the course of the tick.
    pub fn swing_beam(&mut self, last_aim: Vector<N>) {
        let gun = &mut *self.gun;
        // A turret that is still turning sweeps the beam as it is.
        if gun.was_pointed && gun.tick.slew.ends <= self.now && gun.aim != last_aim {
            gun.tick.swing = Some(Swing {
                axis: gun.aim.cross(last_aim).unit_or(Rotation::<N>::YAW_AXIS),
                degrees: gun.aim.angle_between(last_aim),
            });
        }
    }

    /// Starts a burn. It lasts until the tick ends, the beam is on something else, its target is
    /// destroyed or the gun overheats.
    pub fn cast_beam(&mut self, mount: &MountPose<N>) {
        let Some(beam) = self.weapon.def.beam else {
            return;
        };
        let sweep = BeamSweep::new(self.aimer(mount), self.now);
        let first = sweep.first_cast();
        let target = first
            .collider
            .and_then(|collider| self.burn_target(&beam, collider));
        let latest = self.tick_end().min(self.now + self.time_to_overheat());
        let mut end = sweep.next_change(&first, latest);

        let muzzle = first.ray.origin + first.ray.direction * self.gun.spec.barrel;
        self.gun.aim = first.ray.direction;
        self.gun.burn = Some(Burn {
            since: self.now,
            ends: [muzzle, first.end],
            contact: first.contact,
            target,
        });
        if end > self.now {
            if let Some(target) = target {
                end = end.min(self.now + self.join_burn(target));
            }
            if let Some(carrier) = self.gun.spec.carrier
                && !std::mem::replace(&mut self.gun.tick.watches_carrier, true)
            {
                self.shared.watchers.watch(carrier, self.handle);
            }
        }
        self.enter(GunState::Fired, end - self.now);
    }

    fn burn_target(&self, beam: &Beam, collider: Collider) -> Option<BurnTarget> {
        let Collider::Body { body: handle, zone } = collider else {
            return None;
        };
        let body = self.context.queries.bodies.find(handle)?;
        let damage_per_second = beam.damage_per_second
            * body.multiplier_of(zone)
            * body.vulnerability(beam.damage_type);
        Some(BurnTarget {
            body: handle,
            damage_per_second,
        })
    }

    /// The seconds of its clock for each of the world's.
    fn clock_rate(&self) -> f64 {
        let timing = self.context.queries.cx.timing;
        timing.clock(self.gun.spec.clock).scale
    }

    /// Counts the beam among those on a body, and gives the time in which they all destroy it.
    fn join_burn(&mut self, target: BurnTarget) -> Time {
        let clock_rate = self.clock_rate();
        let watchers = &mut *self.shared.watchers;
        let tick = &mut self.gun.tick;
        if tick.last_victim.replace(target.body) != Some(target.body) {
            watchers.watch(target.body, self.handle);
        }
        let health = match self.context.queries.bodies.find(target.body) {
            Some(body) if body.health.is_finite() && target.damage_per_second > 0.0 => body.health,
            _ => return Time::NEVER,
        };
        tick.has_joined_burn = true;
        let own_rate = f64::from(target.damage_per_second) * clock_rate;
        let (rate, has_others) = watchers.add_beam(target.body, own_rate);
        if has_others && self.context.queries.cx.timing.fraction() > 0.0 {
            watchers.shared_victim = Some(target.body);
        }
        let seconds = f64::from(health) / rate.max(own_rate) * clock_rate;
        // A little over, so that rounding cannot leave a sliver of health.
        Time::from_seconds(seconds * 1.000_001) + Time::INSTANT
    }

    fn leave_burn(&mut self) {
        if std::mem::take(&mut self.gun.tick.has_joined_burn)
            && let Some(target) = self.gun.burn.and_then(|burn| burn.target)
        {
            let own_rate = f64::from(target.damage_per_second) * self.clock_rate();
            let has_others = self.shared.watchers.remove_beam(target.body, own_rate);
            if has_others && self.now < self.tick_end() {
                self.shared.watchers.shared_victim = Some(target.body);
            }
        }
    }

    fn time_to_overheat(&self) -> Time {
        match self.weapon.def.heat {
            Some(heat) if heat.per_shot > heat.cooling => {
                let seconds = (1.0 - self.gun.cycle.heat) / (heat.per_shot - heat.cooling);
                Time::from_seconds(seconds).max(Time::INSTANT)
            }
            _ => Time::NEVER,
        }
    }

    /// Deals the damage, and takes the heat, of the burn up to now.
    pub fn settle_burn(&mut self) {
        self.leave_burn();
        let def = &self.weapon.def;
        let is_tick_over = self.now >= self.tick_end();
        let gun = &mut *self.gun;
        let Some(burn) = gun.burn.as_mut().filter(|burn| burn.since < self.now) else {
            return;
        };
        let length = self.now - burn.since;
        let seconds = length.seconds();
        burn.since = self.now;
        let user = gun.spec.user;

        // Heat goes in and out together, so the cooling must not stop at zero first.
        gun.cycle.heat -= def.heat.map_or(0.0, |heat| heat.cooling * seconds);
        gun.cycle.updated_at = self.now;
        // One press of the trigger is good for the rest of the tick.
        gun.cycle.is_pressed &= !is_tick_over;
        if gun.cycle.add_heat(def, seconds, self.now) {
            gun.cycle.is_pressed = false;
            self.context.emit(EventKind::Overheated {
                gun: self.handle,
                user,
            });
        }

        let Some(contact) = burn.contact else {
            return;
        };
        let bodies = self.context.queries.bodies;
        let target = burn.target.filter(|it| bodies.is_hittable(it.body));
        if target.is_none() && length == Time::INSTANT {
            return;
        }
        let damage = target.map_or(0.0, |target| target.damage_per_second * seconds as f32);
        self.context.emit(EventKind::Burned {
            gun: self.handle,
            user,
            contact,
            damage,
        });
        if let Some(BurnTarget { body, .. }) = target {
            self.context.commands.push(Command::Damage {
                body,
                amount: damage,
                by: gun.spec.carrier,
            });
        }
    }

    /// Keeps a beam on for one idle instant, if it has just destroyed what it was on. That body is
    /// in the way until then.
    pub fn wait_out_kill(&mut self) -> bool {
        let bodies = self.context.queries.bodies;
        let is_dying = |it: BurnTarget| bodies.hittable(it.body).is_some_and(|it| it.health == 0.0);
        let can_go_on = self.gun.cycle.blocked_until <= self.now && self.now < self.tick_end();
        match &mut self.gun.burn {
            Some(burn) if can_go_on && burn.target.is_some_and(is_dying) => {
                burn.contact = None;
                burn.target = None;
                self.enter(GunState::Fired, Time::INSTANT);
                true
            }
            _ => false,
        }
    }

    /// Puts a beam out. One that is only waiting for its turret keeps its charge.
    pub fn douse_beam(&mut self) {
        self.gun.burn = None;
        let charge = Time::from_seconds(self.weapon.def.charge);
        let gun = &*self.gun;
        let is_turning = gun.tick.is_armed && gun.cycle.is_held && !self.may_fire();
        if is_turning && charge > Time::ZERO && gun.cycle.blocked_until <= self.now {
            let commands = &mut *self.context.commands;
            let start = self.now - charge;
            self.gun
                .enter(self.handle, GunState::Charging, start, charge, commands);
        } else {
            self.enter(GunState::Idle, Time::ZERO);
        }
    }
}
