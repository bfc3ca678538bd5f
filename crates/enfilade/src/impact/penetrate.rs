//! Passing through a surface, at a cost in speed for each unit of its thickness.
//!
//! The cost is paid on the way in, for a straight line through. Inside, flight and collision go on,
//! and only the part that was entered is ignored.

use super::Impact;
use super::contact::ignore_after_hit;
use crate::collision::{Collider, ColliderHit, Line};
use crate::event::{Contact, EventKind, Target};
use crate::flight::Motion;
use crate::limits;
use crate::math::{Real, Vector};
use crate::projectile::{
    Penetration, ProjectileSystem, Segment, SegmentStart, host_margin, with_margin,
};

/// A projectile is inside at most this many things at once.
const MOST_NESTED: usize = 8;

/// A way through something that a projectile has the speed to take.
pub(super) struct Passage<const N: usize> {
    penetration: Penetration<N>,
    /// Just short of the surface, so that another which is flush with it is still to be met.
    position: Vector<N>,
    /// The fraction of its speed, and of its damage, that it has left.
    pub speed_kept: f32,
}

impl<const N: usize> Passage<N> {
    /// `cost` is the speed that is lost for each unit of thickness.
    pub fn plan(
        impact: &Impact<'_, N>,
        cost: f32,
        system: &ProjectileSystem<'_, N>,
    ) -> Option<Self> {
        let inside = &system.projectiles.cold(impact.slot).penetrations;
        if inside.len() >= MOST_NESTED || impact.segment.bounces + 1 >= limits::BOUNCES_PER_TICK {
            return None;
        }
        let queries = system.queries();
        let position = impact.clear_position(system);
        let motion = Motion {
            position,
            ..impact.motion
        };
        let hitbox = with_margin(impact.kind.hitbox(&motion, &motion));
        let velocity = motion.velocity() - impact.surface_velocity(&queries);
        let line = Line {
            origin: hitbox.centre_at(0.0),
            direction: velocity.unit_or(motion.heading).to_f64(),
        };

        let mut penetration = Penetration {
            target: impact.contact.target,
            zone: None,
            surface: impact.contact.surface,
            is_inside_out: false,
            exit_point: Vector::ZERO,
            exit_normal: -impact.contact.normal,
        };
        let thickness = match impact.hit.collider {
            Collider::Host { thickness, .. } => {
                let entry = distance_to_host(impact, line);
                if is_in_other_collider(inside, line, entry) {
                    return None;
                }
                penetration.exit_point = line.at(entry + f64::from(thickness)).to_f32();
                thickness.into()
            }
            Collider::Wall { wall, .. } => {
                let layer = queries.layer(wall, penetration.surface)?.seen_along(line);
                penetration.is_inside_out = layer.is_inside_out;
                layer.thickness(&hitbox.convex_at(0.0), line, impact.kind.swing())
            }
            Collider::Body { zone, .. } => {
                let (shape, fraction) = impact.body_shape(&queries)?;
                penetration.zone = zone;
                line.length_inside(&shape.convex_at(fraction))
            }
            _ => return None,
        };
        let speed = motion.speed.abs();
        let loss = cost * thickness as f32;
        (loss < speed).then(|| Self {
            penetration,
            position,
            speed_kept: 1.0 - loss / speed,
        })
    }

    /// Slows the projectile, and sends it in.
    pub fn enter(&self, system: &mut ProjectileSystem<'_, N>, impact: &Impact<'_, N>) {
        let slot = impact.slot;
        let data = system.projectiles.data_mut(slot);
        data.damage_scale = (data.damage_scale * self.speed_kept).flush_to_zero();
        data.may_overlap = true;
        ignore_after_hit(system, impact);
        let cold = system.projectiles.cold_mut(slot);
        cold.penetrations.push(self.penetration);

        let motion = Motion {
            position: self.position,
            speed: impact.motion.speed * self.speed_kept,
            ..impact.motion
        };
        let next = SegmentStart {
            bounces: impact.segment.bounces + 1,
            ..impact.next
        };
        system.set_motion(slot, &motion, next.local_time);
        system.projectiles.note_redirection(slot);
        system.fly_on(slot, next);
    }
}

/// The distance along a line to the plane of a host's surface, which a wide hitbox reaches before
/// its centre does.
fn distance_to_host<const N: usize>(impact: &Impact<'_, N>, line: Line<N>) -> f64 {
    let entry = &impact.hit.cast;
    let distance = (entry.point - line.origin).dot(entry.normal) / line.direction.dot(entry.normal);
    if entry.initial_overlap || !distance.is_finite() {
        return 0.0;
    }
    let furthest = 16.0 * (f64::from(impact.kind.bounding_radius) + impact.gap());
    distance.clamp(0.0, furthest)
}

/// Whether a line is still well inside one of the host's colliders at a distance. A query can skip
/// only one collider, so inside two the projectile would not see what else was there.
fn is_in_other_collider<const N: usize>(
    inside: &[Penetration<N>],
    line: Line<N>,
    distance: f64,
) -> bool {
    inside.iter().any(|other| {
        let exit = other.exit_point.to_f64();
        matches!(other.target, Target::Host(_))
            && (exit - line.origin).dot(line.direction) > distance + 2.0 * host_margin(exit)
    })
}

/// Reports that a projectile has come out of the thing at `index` in its list, and sends it on.
pub(super) fn exit<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    segment: &Segment<N>,
    hit: &ColliderHit<N>,
    index: u32,
) {
    let slot = segment.slot;
    let fraction = hit.cast.fraction;
    let next = segment.continuation(fraction);
    let mut motion = system.motion_at(segment, fraction);
    // Rounding must not carry it through a surface that it is about to meet.
    let [from, to] = [segment.from, segment.to].map(|motion| motion.position.to_f64());
    let exact = from.lerp(to, fraction);
    if !system
        .obstacles(slot)
        .is_clear(exact, motion.position.to_f64(), next.time)
    {
        motion.position = (exact + (exact - motion.position.to_f64()) * 4.0).to_f32();
    }

    let penetrations = &mut system.projectiles.cold_mut(slot).penetrations;
    let penetration = penetrations.remove(index as usize);
    let target_user = match penetration.target {
        Target::Body(body) => system.collision.bodies.find(body).map(|body| body.user),
        Target::Wall(wall) => system.collision.walls.find(wall).map(|wall| wall.wall.user),
        Target::Host(id) => Some(id),
        Target::Projectile(_) => None,
    };
    let contact = Contact {
        target: penetration.target,
        target_user: target_user.unwrap_or(0),
        point: hit.cast.point.to_f32(),
        normal: hit.cast.normal.to_f32(),
        zone: None,
        surface: penetration.surface,
    };
    system.emit(EventKind::Exited {
        projectile: system.identify(slot),
        contact,
    });
    system.set_motion(slot, &motion, next.local_time);
    system.fly_on(slot, next);
}
