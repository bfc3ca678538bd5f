//! Follows a beam through a tick, to find when it comes to be on something else.
//!
//! The beam and the bodies may all move and turn. For each body that is near, the beam is cast at
//! moments so close together that the body cannot get across it between two of them. A change is
//! then pinned down by bisection.

use crate::collision::{Area, BodyState, Collider, ColliderHit, Queries, Query};
use crate::event::Contact;
use crate::geometry::Shape;
use crate::handle::BodyHandle;
use crate::math::{Random, Rotation, Vector};
use crate::tick::Timing;
use crate::time::{Span, Time};
use crate::weapon::aim::{Aimer, MountPose};

/// Between two casts, a body moves across the beam by no more than this fraction of its thickness.
const STEP: f32 = 0.125;
/// However thin or fast a body is, it gets no more casts than this in one burn.
const MAX_CASTS: f64 = 2048.0;
const BISECTION_STEPS: u32 = 16;
/// The host is asked only as a burn starts. So while a moving beam has a body in line, its burns
/// are no longer than this many seconds.
const HOSTED_BURN: f64 = 1.0 / 240.0;

#[derive(Clone, Copy)]
pub(super) struct Ray<const N: usize> {
    pub origin: Vector<N>,
    pub direction: Vector<N>,
}

/// A beam as a burn starts.
pub(super) struct FirstCast<const N: usize> {
    pub ray: Ray<N>,
    pub end: Vector<N>,
    pub collider: Option<Collider>,
    pub contact: Option<Contact<N>>,
    /// What it would be on, were it not for the host's world.
    own: Option<ColliderHit<N>>,
}

/// How a beam moves in one burn.
struct Travel {
    /// On the gun's clock.
    span: Span,
    /// How far its origin goes.
    shift: f32,
    radians: f32,
    /// Of the part of the beam that matters.
    length: f32,
}

/// The part of a body that a beam is on. One wall is as good as another.
fn part_hit<const N: usize>(hit: Option<ColliderHit<N>>) -> Option<(BodyHandle, Option<u32>)> {
    match hit?.collider {
        Collider::Body { body, zone } => Some((body, zone)),
        _ => None,
    }
}

pub(super) struct BeamSweep<'a, const N: usize> {
    aimer: Aimer<'a, N>,
    /// On the gun's clock.
    now: Time,
    /// How long ago the bodies that it meets were where they are, in the world's time.
    rewind: Time,
    /// The tick that they are in.
    seen_tick: Span,
    /// The world with those bodies, and without the host.
    seen: Queries<'a, N>,
}

impl<'a, const N: usize> BeamSweep<'a, N> {
    pub fn new(aimer: Aimer<'a, N>, now: Time) -> Self {
        let queries = aimer.queries;
        let timing = queries.cx.timing;
        // The history reaches back to the same moment all through a tick.
        let longest = queries
            .history
            .start()
            .map_or(Time::ZERO, |start| timing.tick.start - start);
        let rewind = aimer.gun.rewind.min(longest);
        let (seen_tick, bodies) = queries.bodies_at(timing.now - rewind);
        Self {
            aimer,
            now,
            rewind,
            seen_tick,
            seen: Queries {
                bodies,
                host: None,
                ..*queries
            },
        }
    }

    fn timing(&self) -> &'a Timing {
        self.aimer.queries.cx.timing
    }

    fn world_time(&self, time: Time) -> Time {
        self.timing().world_time(self.aimer.gun.spec.clock, time)
    }

    /// How far through their tick the bodies are that the beam meets at a moment.
    fn seen_fraction(&self, time: Time) -> f64 {
        self.seen_tick.fraction(self.world_time(time) - self.rewind)
    }

    fn ray_at(&self, time: Time) -> Ray<N> {
        let gun = self.aimer.gun;
        self.aimer.queries.at(self.world_time(time), |queries| {
            let mount = &MountPose::of(gun, queries).unwrap_or(*self.aimer.mount);
            let aimer = Aimer {
                mount,
                queries,
                present: queries,
                ..self.aimer
            };
            let timing = queries.cx.timing;
            let mut random = Random::new(queries.cx.settings.seed, gun.random_key(), timing.ticks);
            let (mut direction, _) = aimer.aim_at(time, &mut random);
            if let Some(swing) = gun.tick.swing {
                let degrees = swing.degrees * (1.0 - timing.fraction() as f32);
                direction = Rotation::about_unit_axis(swing.axis, degrees).apply(direction);
            }
            Ray {
                origin: mount.pivot,
                direction,
            }
        })
    }

    fn far_end(&self, ray: Ray<N>) -> Vector<N> {
        ray.origin + ray.direction * self.aimer.weapon.ray_length()
    }

    /// The first of our own walls and bodies that a ray meets at a moment.
    fn cast(&self, ray: Ray<N>, time: Time) -> Option<ColliderHit<N>> {
        let present = self.aimer.queries;
        self.seen.cast_among(
            &Area::new(Shape::Point, ray.origin),
            self.far_end(ray),
            &self.aimer.filter(),
            self.seen_fraction(time),
            |body| present.bodies.is_standing(body),
        )
    }

    pub fn first_cast(&self) -> FirstCast<N> {
        let ray = self.ray_at(self.now);
        let own = self.cast(ray, self.now);
        let far_end = self.far_end(ray);
        let query = Query::ray(ray.origin, far_end, self.aimer.weapon.mask);
        let hit = self.aimer.queries.or_host(own, query);
        let contact = hit.and_then(|hit| self.seen.describe(&hit));
        FirstCast {
            ray,
            end: contact.map_or(far_end, |contact| contact.point),
            collider: hit.map(|hit| hit.collider),
            contact,
            own,
        }
    }

    /// The first moment at which the beam is on something else, or else `latest`.
    pub fn next_change(&self, first: &FirstCast<N>, latest: Time) -> Time {
        let mut end = self.end_of_steady_motion(latest);
        if end <= self.now {
            return end;
        }
        let travel = self.travel(first, end);
        let is_on_body = part_hit(first.own).is_some();
        if self.aimer.queries.host.is_some() && is_on_body && travel.is_moving() {
            end = end.min(self.now.next_multiple(Time::from_seconds(HOSTED_BURN)));
        }

        let bodies = self.seen.bodies;
        let tip = first.ray.origin + first.ray.direction * travel.length;
        let width = travel.speed_at(travel.length);
        let filter = self.aimer.filter();
        // Each body is searched alone, as the order of these visits depends on the index.
        bodies.visit_along(first.ray.origin, tip, width, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot)
                && filter.accepts(handle, body)
                && let Some(change) = self.change_near(handle, body, first, &travel)
            {
                end = end.min(change);
            }
            1.0
        });
        end
    }

    fn travel(&self, first: &FirstCast<N>, end: Time) -> Travel {
        let Ray { origin, direction } = first.ray;
        let last_ray = self.ray_at(end);
        let mut travel = Travel {
            span: Span {
                start: self.now,
                end,
            },
            shift: (last_ray.origin - origin).length(),
            radians: direction.angle_between(last_ray.direction).to_radians(),
            length: self.aimer.weapon.ray_length(),
        };
        let Some(hit) = first.own else {
            return travel;
        };
        // Nothing matters behind the body that it is on, or behind a wall that it stays on.
        let to_hit = (hit.cast.point.to_f32() - origin).length();
        if let Some((body, _)) = part_hit(first.own) {
            let bodies = self.seen.bodies;
            let size = 2.0 * bodies.motion(body).bounding_radius;
            let past_body = to_hit + size + bodies.displacement(body).length() + travel.shift;
            travel.length = travel.length.min(past_body);
        } else if !travel.is_moving() {
            travel.length = to_hit;
        }
        travel
    }

    /// A burn ends where a turret stops, and where the bodies of a rewound beam go into their next
    /// tick.
    fn end_of_steady_motion(&self, latest: Time) -> Time {
        let gun = self.aimer.gun;
        let mut end = latest;
        if gun.tick.slew.ends > self.now {
            end = end.min(gun.tick.slew.ends);
        }
        let timing = self.timing();
        let seen_end = self.seen_tick.end + self.rewind;
        if seen_end < timing.tick.end {
            let local = timing.tick.map(seen_end, timing.tick_on(gun.spec.clock));
            end = end.min(local.max(self.now + Time::INSTANT));
        }
        end
    }

    /// The first change that comes while the beam is near one body.
    fn change_near(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        first: &FirstCast<N>,
        travel: &Travel,
    ) -> Option<Time> {
        let bodies = self.seen.bodies;
        let radius = bodies.motion(handle).bounding_radius;
        let [start_fraction, end_fraction] =
            [travel.span.start, travel.span.end].map(|time| self.seen_fraction(time));
        let mut thickness = f32::INFINITY;
        let mut own_speed: f32 = 0.0;
        for (_, part) in bodies.shapes(handle, body) {
            let shape = part.shape;
            let half_size = shape.half.0.into_iter().fold(f32::INFINITY, f32::min);
            thickness = thickness.min(2.0 * (half_size + shape.radius));
            let [from, to] = part.rotation;
            let turn = if from == to {
                0.0
            } else {
                from.angle_between(to).to_radians() * part.bounding_radius()
            };
            own_speed = own_speed.max((part.pivot[1] - part.pivot[0]).length() as f32 + turn);
        }
        let own_speed = own_speed * (end_fraction - start_fraction) as f32;
        let distance = (bodies.position(handle, start_fraction) - first.ray.origin).length();
        // In lengths for each whole span.
        let speed = own_speed + travel.speed_at(distance + radius + own_speed);
        if speed == 0.0 {
            return None;
        }
        let least_step = f64::from(STEP * thickness / speed).max(1.0 / MAX_CASTS);
        let gap_at = |ray: Ray<N>, time: Time| {
            let offset = bodies.position(handle, self.seen_fraction(time)) - ray.origin;
            let along = offset.dot(ray.direction).clamp(0.0, travel.length);
            (offset - ray.direction * along).length() - radius
        };

        let victim = part_hit(first.own);
        let is_victim = victim.is_some_and(|(body, _)| body == handle);
        let has_changed = |ray: Ray<N>, time: Time| part_hit(self.cast(ray, time)) != victim;
        let mut gap = gap_at(first.ray, self.now);
        let mut fraction = 0.0;
        let mut time = self.now;
        while time < travel.span.end {
            let mut before = time;
            fraction += f64::from(gap / speed).max(least_step);
            time = travel.span.at(fraction.min(1.0));
            let ray = self.ray_at(time);
            gap = gap_at(ray, time);
            if (gap <= 0.0 || is_victim) && has_changed(ray, time) {
                for _ in 0..BISECTION_STEPS {
                    let middle = before + Time(((time - before).0 + 1) / 2);
                    if has_changed(self.ray_at(middle), middle) {
                        time = middle;
                    } else {
                        before = middle;
                    }
                }
                return Some(time.max(self.now + Time::INSTANT));
            }
        }
        None
    }
}

impl Travel {
    fn is_moving(&self) -> bool {
        self.shift > 0.0 || self.radians > 0.0
    }

    /// The most that the beam moves in the whole span, at a distance from its origin. It allows for
    /// a move that is not even.
    fn speed_at(&self, distance: f32) -> f32 {
        1.5 * (self.shift + self.radians * (distance + self.shift))
    }
}
