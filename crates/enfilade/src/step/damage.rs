//! Hurting things: hits, splashes and detonations.

use super::impact::Arrival;
use super::leg::Cursor;
use super::search::Struck;
use crate::geometry::{slop, stop_short};
use crate::handle::Handle;
use crate::level::Role;
use crate::math::{DVector, Random};
use crate::projectile::{Extra, Kind, Motion};
use crate::{
    BodyHandle, Clock, Cue, EffectStage, EventKind, ProjectileRef, Tag, Vector, World, limits,
};

/// What is needed of a projectile for its splash and its children, which may come after it has ended.
pub(super) struct Blow<const N: usize> {
    pub projectile: ProjectileRef,
    pub extra: Extra<N>,
    pub clock: Clock,
}

impl<const N: usize> World<N> {
    pub(super) fn blow(&self, slot: u32) -> Blow<N> {
        Blow {
            projectile: self.identify(slot),
            extra: *self.pool.extra(slot),
            clock: self.pool.group(slot).clock,
        }
    }

    /// Reports a hit and deals its damage. `lost` is the velocity that a physical projectile hands on.
    pub(super) fn strike(&mut self, arrival: &Arrival<N>, lost: Vector<N>) -> Blow<N> {
        let (def, contact, blow) = (
            &arrival.kind.def,
            arrival.contact,
            self.blow(arrival.leg.slot),
        );
        let body = arrival.found.struck.body();
        let critical = def.critical.filter(|critical| {
            let shot = Random::new(
                self.settings.seed,
                Tag::new("critical").to_bits(),
                blow.projectile.key,
            )
            .next_u64();
            let again = def.rehit.map_or(0, |_| (self.time() * 1e3) as u64);
            Random::new(shot, body.map_or(0, BodyHandle::to_bits), again).next_f32()
                < critical.chance
        });
        let mut damage =
            def.damage * blow.extra.power * critical.map_or(1.0, |critical| critical.multiplier);
        if let Some(falloff) = def.falloff {
            damage *= falloff.at((arrival.motion.position - blow.extra.origin).length());
        }
        if let Struck::Body(handle, zone) = arrival.found.struck
            && let Some(body) = self.bodies.slots.find(handle)
        {
            damage *= body.multiplier_of(zone) * body.vulnerability(def.damage_type);
        }
        let impulse = self.hand_on(arrival, lost);
        self.emit(EventKind::Hit {
            projectile: blow.projectile,
            contact,
            damage,
            critical: critical.is_some(),
            impulse,
        });
        self.show(
            arrival.kind,
            EffectStage::Hit,
            blow.projectile,
            contact.point,
            contact.normal,
        );
        if let Some(body) = body {
            self.hurt(body, damage, blow.projectile.owner);
        }
        blow
    }

    /// The impulse from the velocity that a projectile loses, which a body with a mass also takes on.
    pub(super) fn hand_on(&mut self, arrival: &Arrival<N>, lost: Vector<N>) -> Vector<N> {
        let Some(physical) = arrival.kind.def.physical else {
            return Vector::ZERO;
        };
        if let Some(body) = arrival.found.struck.body() {
            self.shove(body, lost * physical.mass);
        }
        lost * physical.mass
    }

    fn shove(&mut self, body: BodyHandle, impulse: Vector<N>) {
        if let Some(mass) = self.bodies.slots.find(body).and_then(|body| body.mass) {
            let (velocity, most) = (
                &mut self.bodies.tracks[body.slot()].velocity,
                limits::MAGNITUDE as f32,
            );
            *velocity = (*velocity + impulse / mass).map(|value| value.clamp(-most, most));
        }
    }

    pub(crate) fn hurt(&mut self, handle: BodyHandle, damage: f32, by: Option<BodyHandle>) {
        let Some(body) = self
            .bodies
            .slots
            .find_mut(handle)
            .filter(|body| body.health > 0.0)
        else {
            return;
        };
        body.health = if damage < body.health {
            body.health - damage
        } else {
            0.0
        };
        if body.health > 0.0 {
            return;
        }
        let (target, target_user, projectile) = (body.target(handle), body.user, body.proxy_of);
        let (position, rotation) = self.bodies.pose(handle, self.timing.share());
        self.bodies.halt(handle, position, rotation);
        self.emit(EventKind::Destroyed {
            target,
            target_user,
            by,
        });
        if let Some(slot) = projectile.and_then(|projectile| self.pool.find(projectile).ok()) {
            self.end_at(slot, position);
        }
    }

    /// Distance runs from `centre`, and sight from `eye`. `struck` is reached whatever lies between.
    pub(super) fn splash(
        &mut self,
        kind: &Kind<N>,
        blow: &Blow<N>,
        centre: DVector<N>,
        eye: DVector<N>,
        struck: Option<BodyHandle>,
    ) {
        let Some(splash) = kind.def.splash else {
            return;
        };
        self.with_list(|world, slots| {
            world
                .bodies
                .around(centre.to_f32(), splash.radius, |slot| slots.push(slot));
            slots.extend(struck.map(|body| body.slot() as u32));
            slots.sort_unstable();
            slots.dedup();
            // All are judged first, so that a shield which this splash destroys still shields from it.
            slots.retain(|&slot| world.is_splashed(kind, blow, slot, centre, eye, struck));
            world.may_work(kind.id.0, slots.len() as u32);
            for &slot in &*slots {
                let share = world.timing.share();
                let Some((handle, body)) = world.bodies.present_at(slot) else {
                    continue;
                };
                let distance = world
                    .bodies
                    .nearest(handle, body, centre, share)
                    .filter(|_| struck != Some(handle));
                let strength = splash.falloff.at(
                    distance.map_or(0.0, |nearest| nearest.0 as f32),
                    splash.radius,
                );
                let damage = splash.damage
                    * strength
                    * blow.extra.power
                    * body.vulnerability(kind.def.damage_type);
                let outward =
                    (world.bodies.position(handle, share) - centre.to_f32()).unit_or(Vector::Y);
                let (target, target_user, impulse) = (
                    body.target(handle),
                    body.user,
                    outward * (splash.impulse * strength),
                );
                world.emit(EventKind::Splashed {
                    projectile: blow.projectile,
                    target,
                    target_user,
                    damage,
                    impulse,
                });
                world.shove(handle, impulse);
                world.hurt(handle, damage, blow.projectile.owner);
            }
        });
    }

    fn is_splashed(
        &self,
        kind: &Kind<N>,
        blow: &Blow<N>,
        slot: u32,
        centre: DVector<N>,
        eye: DVector<N>,
        struck: Option<BodyHandle>,
    ) -> bool {
        let Some((handle, body)) = self.bodies.present_at(slot) else {
            return false;
        };
        if body.role == Role::Sensor || !Self::is_hostile(kind, &blow.extra, handle, body) {
            return false;
        }
        let (share, radius) = (
            self.timing.share(),
            kind.def.splash.map_or(0.0, |splash| splash.radius),
        );
        let Some((distance, nearest)) = self.bodies.nearest(handle, body, centre, share) else {
            return false;
        };
        let sees = |point: DVector<N>| {
            self.wall_between(eye, stop_short(eye, point), kind.def.mask)
                .is_none()
                && self.is_clear_of_others(eye, point, kind.def.mask, |other, _| other != handle)
        };
        // A body that only rests against the far side of a thin wall is behind it.
        let middle = self.bodies.position(handle, share).to_f64();
        let just_inside =
            nearest + (middle - nearest).unit_or(DVector::default()) * (16.0 * slop(nearest));
        struck == Some(handle) || (distance <= radius.into() && (sees(just_inside) || sees(middle)))
    }

    pub(super) fn detonate(&mut self, slot: u32, motion: &Motion<N>, cursor: Cursor<N>) {
        let (kind, blow) = (
            self.catalog.kind(self.pool.group(slot).kind).clone(),
            self.blow(slot),
        );
        self.emit(EventKind::Detonated {
            projectile: blow.projectile,
            position: motion.position,
        });
        self.show(
            &kind,
            EffectStage::Hit,
            blow.projectile,
            motion.position,
            motion.heading,
        );
        self.end_at(slot, motion.position);
        self.splash(
            &kind,
            &blow,
            motion.position.to_f64(),
            motion.position.to_f64(),
            None,
        );
        self.bear(
            &kind,
            &blow,
            |cue| cue == Cue::Detonation,
            motion,
            cursor,
            (None, None),
        );
    }
}
