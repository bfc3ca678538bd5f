//! Passing through a surface, at a cost in speed for each unit of its thickness.

use super::Impact;
use super::contact::ignore_after_hit;
use crate::collision::{Collider, Queries, WallState};
use crate::event::{Contact, EventKind, Target};
use crate::flight::{FlightMode, Motion};
use crate::geometry::{BallCast, CastHit, Convex, slop};
use crate::limits;
use crate::math::{DVector, InstructionSet, Real};
use crate::projectile::{Penetration, ProjectileSystem, SegmentStart};
use crate::time::Time;

/// A line through what was hit, from the centre of the hitbox.
#[derive(Clone, Copy)]
struct Line<const N: usize> {
    origin: DVector<N>,
    direction: DVector<N>,
}

/// Where a [`Line`] comes out.
struct FarSide<const N: usize> {
    /// The length of the line that is inside.
    thickness: f64,
    /// From the line's origin.
    distance: f64,
    normal: DVector<N>,
}

/// A way through something that a projectile has the speed to take.
pub(super) struct Passage<const N: usize> {
    line: Line<N>,
    far_side: FarSide<N>,
    /// The fraction of its speed, and of its damage, that it has left.
    pub speed_kept: f32,
}

impl<const N: usize> Passage<N> {
    /// `cost` is the speed that is lost for each unit of thickness.
    pub fn plan(impact: &Impact<'_, N>, cost: f32, queries: &Queries<'_, N>) -> Option<Self> {
        let motion = &impact.motion;
        let line = Line {
            origin: impact.hitbox().centre_at(impact.hit.cast.fraction),
            direction: motion.velocity().unit_or(motion.heading).to_f64(),
        };
        // A hitbox that only brushes it is past once it has gone its own length.
        let far_side = line.far_side(impact, queries).unwrap_or(FarSide {
            thickness: 0.0,
            distance: 2.0 * f64::from(impact.kind.bounding_radius),
            normal: impact.hit.cast.normal,
        });
        let speed = motion.speed.abs();
        let loss = cost * far_side.thickness as f32;
        if loss >= speed || impact.segment.bounces >= limits::BOUNCES_PER_TICK {
            return None;
        }
        Some(Self {
            line,
            far_side,
            speed_kept: 1.0 - loss / speed,
        })
    }

    /// Slows the projectile, and sends it through.
    pub fn enter(&self, system: &mut ProjectileSystem<'_, N>, impact: &Impact<'_, N>) {
        let slot = impact.slot;
        let data = system.projectiles.data_mut(slot);
        data.damage_scale = (data.damage_scale * self.speed_kept).flush_to_zero();
        data.may_overlap = true;

        let mut motion = Motion {
            speed: impact.motion.speed * self.speed_kept,
            ..impact.motion
        };
        let mut next = SegmentStart {
            bounces: impact.segment.bounces + 1,
            ..impact.next
        };
        let exit_point = self.line.origin + self.line.direction * self.far_side.distance;
        let until_clear = self.far_side.distance + 2.0 * impact.gap().max(slop(exit_point));
        let duration = Time::from_seconds(until_clear / f64::from(motion.speed.abs()));
        let penetration = Penetration {
            target: impact.contact.target,
            surface: impact.contact.surface,
            exit_point: exit_point.to_f32(),
            exit_normal: self.far_side.normal.to_f32(),
            position_after: (motion.position.to_f64() + self.line.direction * until_clear).to_f32(),
            exit_time: next.local_time + duration.min(Time::from_seconds(limits::SECONDS)),
        };
        ignore_after_hit(system, impact, penetration.exit_time);
        // It can be inside only one thing at a time.
        finish_penetration(system, slot);
        system.projectiles.cold_mut(slot).penetration = Some(penetration);

        // A body is simply flown through, as the hit list keeps it from being hit again.
        let is_wall = impact.body().is_none();
        if let Some(range) = &mut next.range {
            // A hitscan is out again at once.
            finish_penetration(system, slot);
            if is_wall {
                motion.position = penetration.position_after;
                *range = (*range - until_clear as f32).max(0.0);
            }
        } else if is_wall {
            system.set_mode(slot, FlightMode::Penetrating);
        }
        system.set_motion(slot, &motion, next.local_time);
        system.projectiles.note_redirection(slot);
        system.fly_on(slot, next);
    }
}

/// Reports that a projectile has come out of what it was passing through, if anything.
pub(super) fn finish_penetration<const N: usize>(system: &mut ProjectileSystem<'_, N>, slot: u32) {
    let Some(penetration) = system.projectiles.cold(slot).penetration else {
        return;
    };
    system.projectiles.cold_mut(slot).penetration = None;
    let target_user = match penetration.target {
        Target::Body(body) => system.collision.bodies.find(body).map(|body| body.user),
        Target::Wall(wall) => system.collision.walls.find(wall).map(|wall| wall.wall.user),
        Target::Host(id) => Some(id),
        Target::Projectile(_) => None,
    };
    let contact = Contact {
        target: penetration.target,
        target_user: target_user.unwrap_or(0),
        point: penetration.exit_point,
        normal: penetration.exit_normal,
        zone: None,
        surface: penetration.surface,
    };
    system.emit(EventKind::Exited {
        projectile: system.identify(slot),
        contact,
    });
}

impl<const N: usize> Line<N> {
    /// `None` if the line misses what the hitbox hit.
    fn far_side(self, impact: &Impact<'_, N>, queries: &Queries<'_, N>) -> Option<FarSide<N>> {
        let entry = &impact.hit.cast;
        // The distance to the plane of the surface, which a wide hitbox reaches before its centre.
        let to_plane =
            (entry.point - self.origin).dot(entry.normal) / self.direction.dot(entry.normal);
        let furthest = 16.0 * f64::from(impact.kind.bounding_radius);
        let to_plane = if to_plane.is_finite() {
            to_plane.clamp(0.0, furthest)
        } else {
            0.0
        };
        let slab = |thickness: f64, normal: DVector<N>| FarSide {
            thickness,
            distance: to_plane + thickness,
            normal,
        };
        match impact.hit.collider {
            Collider::Host { thickness, .. } => Some(slab(thickness.into(), -entry.normal)),
            Collider::Wall { wall, facet } => {
                let wall = queries.walls.find(wall)?;
                if wall.is_convex() {
                    return self.through_convex(&wall.facet(0));
                }
                let set = queries.cx.options.instruction_set;
                let (thickness, normal) = self
                    .back_face(wall, facet, to_plane, set)
                    .unwrap_or((0.0, -entry.normal));
                Some(slab(thickness, normal))
            }
            _ => {
                let (shape, fraction) = impact.body_shape(queries)?;
                self.through_convex(&shape.convex_at(fraction))
            }
        }
    }

    fn through_convex(self, convex: &Convex<N>) -> Option<FarSide<N>> {
        let range = 2.0 * (convex.bounding_radius_from(self.origin) + slop(self.origin));
        let exit = convex.exit_hit(self.origin, self.direction, range)?;
        let entry = Convex::ball(self.origin, 0.0).sweep(self.direction * range, convex);
        let to_entry = entry.map_or(0.0, |entry| entry.fraction * range);
        let distance = range * (1.0 - exit.fraction);
        Some(FarSide {
            thickness: (distance - to_entry).max(0.0),
            distance,
            normal: exit.normal,
        })
    }

    /// A mesh's thickness behind a facet, and its normal at the back. It has a thickness if the
    /// next facet on the line faces the other way and has the same surface.
    fn back_face(
        self,
        wall: &WallState<N>,
        front: u32,
        to_plane: f64,
        set: InstructionSet,
    ) -> Option<(f64, DVector<N>)> {
        let from = self.origin + self.direction * (to_plane + slop(self.origin));
        let delta = self.direction * f64::from(wall.bounds.size().length() * 1.01);
        let mut next: Option<(CastHit<N>, u32)> = None;
        wall.cast(
            set,
            BallCast {
                from,
                delta,
                radius: 0.0,
            },
            1.0,
            |facet, _| {
                if let Some(hit) = Convex::ball(from, 0.0).sweep(delta, &wall.facet(facet))
                    && next.is_none_or(|(first, number)| {
                        (hit.fraction, facet) < (first.fraction, number)
                    })
                {
                    next = Some((hit, facet));
                }
                next.map_or(1.0, |(first, _)| first.fraction)
            },
        );

        let (hit, back) = next?;
        let faces_away =
            |facet: u32| wall.facet(facet).core.winding_normal().dot(self.direction) > 0.0;
        if faces_away(back) == faces_away(front) || wall.surface(back) != wall.surface(front) {
            return None;
        }
        Some((
            hit.fraction * delta.length() + slop(self.origin),
            -hit.normal,
        ))
    }
}
