//! Bouncing, sliding and coming to rest.

use super::impact::Arrival;
use super::leg::{Cursor, Leg};
use super::search::Struck;
use crate::geometry::slop;
use crate::math::{DVector, cos_sin};
use crate::projectile::{Frame, Mode, Motion};
use crate::{Bounce, EventKind, Rotation, Vector, World, limits};

/// A projectile that lands no faster than it would fall in this many seconds has stopped hopping. It is more than a
/// tick at any usual rate, so that the same bounces are counted at all of them.
const LAST_HOP: f32 = 0.075;

/// What is left of a velocity along a surface after friction has taken `loss` from its speed.
fn rubbed<const N: usize>(velocity: Vector<N>, loss: f32) -> Vector<N> {
    let speed = velocity.length();
    if loss < speed {
        velocity * (1.0 - loss / speed)
    } else {
        Vector::ZERO
    }
}

impl<const N: usize> Leg<N> {
    /// Keeps the leg out of the surface that it slides along, and takes friction for the push of that surface.
    pub(super) fn slide(&mut self, (normal, carried, friction): (Vector<N>, Vector<N>, f32)) {
        let (before, after) = (self.from.velocity() - carried, self.to.velocity() - carried);
        let pressed = -after.dot(normal);
        if pressed > 0.0 {
            let (before, unchecked) = (
                before.reject_from_unit(normal),
                after.reject_from_unit(normal),
            );
            let after = rubbed(unchecked, friction * pressed);
            self.to.position = self.from.position
                + ((before + after) * 0.5 + carried) * self.local.length().seconds() as f32;
            self.to.set_velocity(after + carried);
        }
    }
}

impl<const N: usize> World<N> {
    /// Bounces, slides or comes to rest. False if the contact is a hit instead.
    pub(super) fn bounce(&mut self, arrival: &Arrival<N>, bounce: Bounce) -> bool {
        let (Arrival { leg, contact, .. }, slot) = (arrival, arrival.leg.slot);
        let (normal, carried) = (contact.normal, self.surface_velocity(arrival));
        let is_framed = leg.group.mode == Mode::Framed;
        let drift = if is_framed {
            self.pool.steering(slot).push
        } else {
            Vector::ZERO
        };
        let incoming = arrival.motion.velocity() + drift - carried;
        let (closing, along) = (
            (-incoming.dot(normal)).max(0.0),
            incoming.reject_from_unit(normal),
        );

        let gravity = if leg.is_hitscan() {
            Vector::ZERO
        } else {
            self.dynamics(leg.group).gravity
        };
        let weight = (-gravity.dot(normal)).max(0.0);
        let hop = LAST_HOP.max(1.5 * self.timing.on(leg.group.clock).length().seconds() as f32);
        let slow = weight * hop + 1e-4 * (incoming.length() + carried.length());
        let bounces = self.pool.extra(slot).bounces;
        let is_quiet =
            bounce.count > 0 && closing <= slow && (bounces > 0 || incoming.length() <= 2.0 * slow);
        let is_too_steep = closing > cos_sin(bounce.max_angle).1 * incoming.length() * 1.000_001;
        if arrival.found.touch.initial_overlap
            || (!is_quiet && (bounces >= bounce.count || is_too_steep))
        {
            return false;
        }

        let rebound = if is_quiet {
            0.0
        } else {
            closing * bounce.restitution
        };
        let along = rubbed(along, bounce.friction * (closing + rebound));
        let holds = gravity.reject_from_unit(normal).length() <= (bounce.friction + 1e-3) * weight;
        let mut motion = arrival.motion;
        if is_quiet
            && holds
            && along.length() <= slow / 4.0
            && carried == Vector::ZERO
            && !leg.is_hitscan()
        {
            self.settle(arrival, self.clear_of(arrival));
            return true;
        }
        motion.set_velocity(along + normal * rebound + carried - drift);
        motion = motion.capped();
        motion.position = self.position_for(arrival, self.clear_centre(arrival), motion.heading);
        if !is_quiet {
            let impulse = self.hand_on(arrival, arrival.motion.velocity() - motion.velocity());
            self.emit(EventKind::Bounced {
                projectile: self.identify(slot),
                contact: *contact,
                impulse,
            });
        }
        let extra = self.pool.extra_mut(slot);
        (extra.forgiven, extra.bounces) = (
            true,
            bounces.saturating_add((!is_quiet).into()).min(u32::MAX - 1),
        );
        self.place(slot, &motion, arrival.cursor.local);
        self.redirected(slot);

        let support = (rebound == 0.0).then_some((normal, carried, bounce.friction));
        if leg.bounces + 1 < limits::BOUNCES_PER_TICK {
            self.fly_on(
                slot,
                Cursor {
                    bounces: leg.bounces + 1,
                    support,
                    ..arrival.cursor
                },
            );
        } else if leg.is_hitscan() {
            self.expire(slot, motion.position);
        }
        true
    }

    /// Stops a projectile on what it struck, and carries it along if that is a body.
    pub(super) fn settle(&mut self, arrival: &Arrival<N>, position: Vector<N>) {
        let slot = arrival.leg.slot;
        self.place(
            slot,
            &Motion {
                position,
                speed: 0.0,
                ..arrival.motion
            },
            arrival.cursor.local,
        );
        self.pool.extra_mut(slot).forgiven = true;
        let story = self.pool.story_mut(slot);
        (story.rests_on, story.frame) = (Some(arrival.contact.target), None);
        match arrival.found.struck.body() {
            Some(body) => self.attach(
                slot,
                Frame {
                    anchor: Some(body),
                    turns: true,
                    ..Frame::default()
                },
            ),
            None => self.set_mode(slot, Mode::Resting),
        }
        self.redirected(slot);
        self.fly_on(slot, arrival.cursor);
    }

    /// The gap to leave between a projectile and what it struck. Hosts' sweeps are less exact than ours.
    pub(super) fn gap(arrival: &Arrival<N>) -> f64 {
        slop(arrival.found.touch.point)
            * if matches!(arrival.found.struck, Struck::Host { .. }) {
                16.0
            } else {
                1.0
            }
    }

    /// A position just clear of what was struck, for a projectile that keeps its heading.
    pub(super) fn clear_of(&self, arrival: &Arrival<N>) -> Vector<N> {
        self.position_for(arrival, self.clear_centre(arrival), arrival.motion.heading)
    }

    fn position_for(
        &self,
        arrival: &Arrival<N>,
        centre: Vector<N>,
        heading: Vector<N>,
    ) -> Vector<N> {
        let offset = arrival.kind.offset;
        if offset == Vector::ZERO {
            centre
        } else {
            centre - Rotation::facing(heading).apply(offset)
        }
    }

    /// A place for the hitbox's centre, just off the surface, that rounding has not put through any wall.
    fn clear_centre(&self, arrival: &Arrival<N>) -> Vector<N> {
        let (Arrival { leg, kind, .. }, touch, gap) =
            (arrival, &arrival.found.touch, Self::gap(arrival));
        let hitbox = kind.hitbox(&leg.from, &leg.to);
        let (start, mut centre) = (hitbox.centre_at(0.0), hitbox.centre_at(touch.fraction));
        let travelled = (centre - start).length();
        let back = |by: f64| {
            if by < travelled {
                centre.lerp(start, by / travelled)
            } else {
                start
            }
        };
        let known_clear: DVector<N> = back(gap);
        let tries = [
            known_clear + touch.normal * gap,
            back(4.0 * gap),
            back(256.0 * gap),
        ];
        if let Some((part, share)) = self.struck_part(arrival) {
            // A body has moved since the leg began, so only its normal is sure to lead out of it.
            let sunk = -part.convex_at(share).nearest(centre, touch.normal).distance;
            centre += touch.normal
                * (2.0 * gap
                    + if touch.initial_overlap {
                        0.0
                    } else {
                        sunk.max(0.0)
                    });
        }
        let off_body = arrival.found.struck.body().map(|_| centre);
        let is_open = |place: &Vector<N>| {
            kind.def.through_walls
                || self
                    .wall_between(known_clear, place.to_f64(), kind.def.mask)
                    .is_none()
        };
        off_body
            .into_iter()
            .chain(tries)
            .map(DVector::to_f32)
            .find(is_open)
            .unwrap_or(start.to_f32())
    }
}
