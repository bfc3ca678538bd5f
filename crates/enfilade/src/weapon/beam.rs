//! Beams. One is cast at the start of each tick, and again at the moment that it destroys its
//! target.

use serde::Serialize;

use super::Command;
use super::aim::MountPose;
use super::fire::Turn;
use crate::collision::{Area, Collider};
use crate::defs::{Beam, GunState};
use crate::event::{Contact, EventKind};
use crate::geometry::Shape;
use crate::handle::BodyHandle;
use crate::math::{Random, Vector};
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

impl<const N: usize> Turn<'_, '_, N> {
    /// Starts a burn, which lasts until the tick ends, its target is destroyed or the gun
    /// overheats.
    pub fn cast_beam(&mut self, mount: &MountPose<N>) {
        let Some(beam) = self.weapon.def.beam else {
            return;
        };
        let queries = self.context.queries;
        let aimer = self.aimer(mount);
        let mut random = Random::new(
            queries.cx.settings.seed,
            self.gun.random_key(),
            queries.cx.timing.ticks,
        );
        let (aim, _) = aimer.aim_now(&mut random);
        let far_end = mount.pivot + aim * self.weapon.ray_length();
        let hit = queries.cast(
            &Area::new(Shape::Point, mount.pivot),
            far_end,
            &aimer.filter(),
        );
        let contact = hit.and_then(|hit| queries.describe(&hit));
        let target = hit.and_then(|hit| self.burn_target(&beam, hit.collider));

        let muzzle = mount.pivot + aim * self.gun.spec.barrel;
        let ends = [muzzle, contact.map_or(far_end, |contact| contact.point)];
        self.gun.burn = Some(Burn {
            since: self.now,
            ends,
            contact,
            target,
        });
        let tick_left = queries.cx.timing.tick_on(self.gun.spec.clock).end - self.now;
        let until_destroyed = target.map_or(Time::NEVER, |target| self.time_to_destroy(target));
        self.enter(
            GunState::Fired,
            tick_left.min(until_destroyed).min(self.time_to_overheat()),
        );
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

    fn time_to_destroy(&self, target: BurnTarget) -> Time {
        match self.context.queries.bodies.find(target.body) {
            Some(body) if target.damage_per_second > 0.0 => {
                let seconds = f64::from(body.health) / f64::from(target.damage_per_second);
                // A little over, so that rounding cannot leave a sliver of health.
                Time::from_seconds(seconds * 1.000_001) + Time::INSTANT
            }
            _ => Time::NEVER,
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
        let def = &self.weapon.def;
        let gun = &mut *self.gun;
        let Some(burn) = gun.burn.as_mut().filter(|burn| burn.since < self.now) else {
            return;
        };
        let seconds = (self.now - burn.since).seconds();
        burn.since = self.now;
        let user = gun.spec.user;

        // Heat goes in and out together, so the cooling must not stop at zero first.
        gun.cycle.heat -= def.heat.map_or(0.0, |heat| heat.cooling * seconds);
        gun.cycle.updated_at = self.now;
        gun.cycle.is_pressed = false;
        if gun.cycle.add_heat(def, seconds, self.now) {
            self.context.emit(EventKind::Overheated {
                gun: self.handle,
                user,
            });
        }

        let Some(contact) = burn.contact else {
            return;
        };
        let bodies = self.context.queries.bodies;
        let carrier = gun.spec.carrier;
        let is_carrier_alive = carrier.is_none_or(|carrier| bodies.is_alive(carrier));
        let target = burn
            .target
            .filter(|target| is_carrier_alive && bodies.is_hittable(target.body));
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
                by: carrier,
            });
        }
    }
}
