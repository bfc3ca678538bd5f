//! Beams. One is cast at the start of each tick, and again at the moment that it destroys what it was on.

use serde::{Deserialize, Serialize};

use super::lead::Stance;
use super::{GunState, Weapon};
use crate::math::Random;
use crate::time::Time;
use crate::{BodyHandle, Contact, EventKind, GunHandle, Vector, World};

/// A stretch of a beam's burn that has not been paid for yet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Burning<const N: usize> {
    pub since: Time,
    pub ends: [Vector<N>; 2],
    contact: Option<Contact<N>>,
    /// With the damage that it takes each second.
    body: Option<(BodyHandle, f32)>,
}

impl<const N: usize> World<N> {
    pub(super) fn burn(
        &mut self,
        handle: GunHandle,
        weapon: &Weapon,
        stance: &Stance<N>,
        now: Time,
    ) -> Option<()> {
        let (gun, beam) = (self.guns.slots.find(handle)?, weapon.def.beam?);
        let mut random = Random::new(self.settings.seed, gun.random_key(), self.timing.ticks);
        let aim = self.aim_now((gun, weapon, stance), &mut random).0;
        let far = stance.pivot + aim * weapon.ray_length();
        let struck = self.cast_ray(stance.pivot, far, gun.spec.carrier, stance.team);

        let mut end = self.timing.on(gun.spec.clock).end;
        let body = struck
            .and_then(|(_, body)| body)
            .and_then(|(handle, multiplier)| {
                let body = self.bodies.slots.find(handle)?;
                let rate =
                    beam.damage_per_second * multiplier * body.vulnerability(beam.damage_type);
                if rate > 0.0 {
                    // A little over, so that rounding cannot leave a sliver of health.
                    end = end.min(
                        now + Time::from_seconds(
                            f64::from(body.health) / f64::from(rate) * 1.000_001,
                        ) + Time::INSTANT,
                    );
                }
                Some((handle, rate))
            });
        if let Some(heat) = weapon.def.heat.filter(|heat| heat.per_shot > heat.cooling) {
            end = end.min(
                now + Time::from_seconds((1.0 - gun.cycle.heat) / (heat.per_shot - heat.cooling))
                    .max(Time::INSTANT),
            );
        }
        let contact = struck.map(|(contact, _)| contact);
        let ends = [
            stance.pivot + aim * gun.spec.barrel,
            contact.map_or(far, |contact| contact.point),
        ];
        self.guns.slots.find_mut(handle)?.burning = Some(Burning {
            since: now,
            ends,
            contact,
            body,
        });
        self.enter(handle, GunState::Fired, now, end - now);
        Some(())
    }

    /// Deals the damage, and takes the heat, of a beam's burn up to `now`.
    pub(super) fn settle_burn(
        &mut self,
        handle: GunHandle,
        weapon: &Weapon,
        now: Time,
    ) -> Option<()> {
        let gun = self.guns.slots.find_mut(handle)?;
        let burning = gun.burning.as_mut().filter(|burning| burning.since < now)?;
        let seconds = (now - std::mem::replace(&mut burning.since, now)).seconds();
        let (Burning { contact, body, .. }, user, owner) =
            (*burning, gun.spec.user, gun.spec.carrier);
        // Heat in and heat out act together, so the cooling must not stop at zero first.
        let cooled = weapon.def.heat.map_or(0.0, |heat| heat.cooling * seconds);
        (gun.cycle.heat, gun.cycle.gauged, gun.cycle.is_pressed) =
            (gun.cycle.heat - cooled, now, false);
        if gun.cycle.warm(&weapon.def, seconds, now) {
            self.emit(EventKind::Overheated { gun: handle, user });
        }
        let is_manned = owner.is_none_or(|owner| self.bodies.is_alive(owner));
        let body = body.filter(|&(body, _)| is_manned && self.bodies.is_present(body));
        let damage = body.map_or(0.0, |(_, rate)| rate * seconds as f32);
        self.emit(EventKind::Burned {
            gun: handle,
            user,
            contact: contact?,
            damage,
        });
        self.hurt(body?.0, damage, owner);
        Some(())
    }
}
