//! Bouncing, sliding and coming to rest.

use super::Impact;
use super::damage::transfer_momentum;
use crate::defs::Bounce;
use crate::event::{EventKind, Target};
use crate::flight::{FlightMode, Motion};
use crate::limits;
use crate::math::{Vector, cos_sin};
use crate::projectile::{Attachment, ProjectileSystem, SegmentStart, Support, slowed};

/// A projectile that lands no faster than it would fall in this many seconds has stopped hopping.
/// It is more than a tick at any usual rate, so that the same bounces are counted at all of them.
const LAST_HOP: f32 = 0.075;

/// A projectile that is about to touch a surface.
pub(super) struct Approach<const N: usize> {
    /// Relative to the surface.
    pub velocity: Vector<N>,
    pub normal: Vector<N>,
    pub surface_speed: f32,
    pub gravity: Vector<N>,
    pub tick_seconds: f32,
    /// So far in its life.
    pub bounces: u32,
}

/// How a projectile leaves a surface.
#[derive(Debug, PartialEq)]
pub(super) struct Rebound<const N: usize> {
    /// Its velocity along the surface, and relative to it.
    pub tangent_velocity: Vector<N>,
    /// Its speed away from the surface. At 0 it slides.
    pub normal_speed: f32,
    /// False for a touch so gentle that it is neither counted nor reported.
    pub is_counted: bool,
    /// It is slow enough to stop, and friction would hold it there.
    pub can_rest: bool,
}

impl<const N: usize> Approach<N> {
    /// `None` if it has no bounces left, or comes in too steeply.
    pub fn rebound(&self, bounce: &Bounce) -> Option<Rebound<N>> {
        let speed = self.velocity.length();
        let closing_speed = (-self.velocity.dot(self.normal)).max(0.0);
        let weight = (-self.gravity.dot(self.normal)).max(0.0);
        let hop_seconds = LAST_HOP.max(1.5 * self.tick_seconds);
        let gentle_speed = weight * hop_seconds + 1e-4 * (speed + self.surface_speed);
        // The first touch of a fast shot counts, even if it only skims.
        let is_gentle = bounce.count > 0
            && closing_speed <= gentle_speed
            && (self.bounces > 0 || speed <= 2.0 * gentle_speed);
        let (_, max_sine) = cos_sin(bounce.max_angle);
        let is_too_steep = closing_speed > max_sine * speed * 1.000_001;
        if !is_gentle && (self.bounces >= bounce.count || is_too_steep) {
            return None;
        }

        let normal_speed = if is_gentle {
            0.0
        } else {
            closing_speed * bounce.restitution
        };
        let friction_loss = bounce.friction * (closing_speed + normal_speed);
        let tangent_velocity = slowed(self.velocity.reject_from_unit(self.normal), friction_loss);
        let downhill_pull = self.gravity.reject_from_unit(self.normal).length();
        let friction_holds = downhill_pull <= (bounce.friction + 1e-3) * weight;
        Some(Rebound {
            tangent_velocity,
            normal_speed,
            is_counted: !is_gentle,
            can_rest: is_gentle
                && friction_holds
                && tangent_velocity.length() <= gentle_speed / 4.0,
        })
    }
}

/// Bounces, slides or comes to rest. False if the contact is a hit instead.
pub(super) fn try_bounce<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    impact: &Impact<'_, N>,
    bounce: Bounce,
) -> bool {
    let &Impact {
        slot,
        segment,
        contact,
        ..
    } = impact;
    // One that has used up its bounces, and is touched as it waits, is being crushed.
    if impact.hit.cast.initial_overlap || segment.bounces >= limits::BOUNCES_PER_TICK {
        return false;
    }
    let mut surface_velocity = impact.surface_velocity(&system.queries());
    // Were each of two projectiles a moving wall to the other, both would gain speed for ever.
    if let Target::Projectile(other) = contact.target
        && let Ok(other) = system.projectiles.find(other)
        && system.kind_of(other).def.bounce.is_some_and(|it| it.bodies)
    {
        surface_velocity = (surface_velocity + impact.motion.velocity()) * 0.5;
    }
    let drift = system.projectiles.drift(slot);
    let is_hitscan = segment.is_hitscan();
    let approach = Approach {
        velocity: impact.motion.velocity() + drift - surface_velocity,
        normal: contact.normal,
        surface_speed: surface_velocity.length(),
        gravity: if is_hitscan {
            Vector::ZERO
        } else {
            segment.group.dynamics(system.cx).gravity
        },
        tick_seconds: system
            .cx
            .timing
            .tick_on(segment.group.clock)
            .length()
            .seconds() as f32,
        bounces: system.projectiles.data(slot).bounces,
    };
    let Some(rebound) = approach.rebound(&bounce) else {
        return false;
    };
    if rebound.can_rest && surface_velocity == Vector::ZERO && !is_hitscan {
        come_to_rest(system, impact);
        return true;
    }

    let relative_velocity = rebound.tangent_velocity + contact.normal * rebound.normal_speed;
    let mut motion = impact.motion;
    motion.set_velocity(relative_velocity + surface_velocity - drift);
    motion = motion.capped();
    motion.position = impact.clear_position(system);
    system.set_motion(slot, &motion, impact.next.local_time);
    if system.projectiles.cold(slot).rests_on.is_some() {
        system.release(slot);
    }
    if rebound.is_counted {
        let impulse =
            transfer_momentum(system, impact, impact.motion.velocity() - motion.velocity());
        system.emit(EventKind::Bounced {
            projectile: system.identify(slot),
            contact,
            impulse,
        });
    }
    let data = system.projectiles.data_mut(slot);
    data.may_overlap = true;
    // The count stays below `UNLIMITED`.
    data.bounces = data
        .bounces
        .saturating_add(rebound.is_counted.into())
        .min(u32::MAX - 1);
    system.projectiles.note_redirection(slot);

    let mut next = SegmentStart {
        bounces: segment.bounces + 1,
        ..impact.next
    };
    // At the limit it waits for the next tick, which a hitscan cannot.
    let must_wait = next.bounces >= limits::BOUNCES_PER_TICK;
    if rebound.normal_speed == 0.0 || must_wait {
        let friction = bounce.friction;
        next.support = Some(Support {
            normal: contact.normal,
            velocity: surface_velocity,
            friction,
        });
    }
    if must_wait && is_hitscan {
        system.expire(slot, motion.position);
    } else {
        system.fly_on(slot, next);
    }
    true
}

/// Stops a projectile on what it hit. If that is a body, it is carried along from then on.
pub(super) fn come_to_rest<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    impact: &Impact<'_, N>,
) {
    let slot = impact.slot;
    let position = impact.clear_position(system);
    system.set_motion(
        slot,
        &Motion {
            position,
            speed: 0.0,
            ..impact.motion
        },
        impact.next.local_time,
    );
    system.projectiles.data_mut(slot).may_overlap = true;
    let age = impact.next.local_time - system.projectiles.born(slot);
    let cold = system.projectiles.cold_mut(slot);
    cold.lifetime = cold.lifetime.or(impact.kind.lifetime.after_landing(age));
    cold.rests_on = Some(impact.contact.target);
    cold.attachment = None;
    match impact.body() {
        None => system.set_mode(slot, FlightMode::Resting),
        anchor => system.attach(
            slot,
            Attachment {
                anchor,
                turns: true,
                ..Attachment::default()
            },
        ),
    }
    system.projectiles.note_redirection(slot);
    let next = SegmentStart::at(impact.next.time, impact.next.local_time);
    system.fly_on(slot, next);
}
