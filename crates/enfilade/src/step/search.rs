//! Finds the first thing that a leg touches.

use super::leg::Leg;
use crate::geometry::{BallCast, CastHit, Convex, MovingShape, RoundedBox, slop, stop_short};
use crate::level::{BodyState, Role};
use crate::math::DVector;
use crate::projectile::{Extra, Kind, Mode, Motion, Spine};
use crate::{BodyHandle, Contact, Query, Response, Tag, Target, Vector, WallHandle, World};

#[derive(Clone, Copy, Debug)]
pub(super) struct Found<const N: usize> {
    pub touch: CastHit<N>,
    pub struck: Struck,
    pub surface: Option<Tag>,
}

/// In the order that settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Struck {
    Graze(BodyHandle),
    Sensor(BodyHandle),
    /// With the number of the zone.
    Body(BodyHandle, Option<u32>),
    /// Near enough for a proximity fuse.
    Near(BodyHandle),
    /// With the number of the facet.
    Wall(WallHandle, u32),
    Host {
        id: u64,
        thickness: f32,
    },
    /// The host has had all its rounds, and has not been asked about this leg.
    Unanswered,
}

impl Struck {
    /// Of one body's shapes, a zone comes before the main one.
    fn precedence(self) -> Self {
        if let Self::Body(body, None) = self {
            Self::Body(body, Some(u32::MAX))
        } else {
            self
        }
    }

    pub fn body(self) -> Option<BodyHandle> {
        match self {
            Self::Graze(body) | Self::Sensor(body) | Self::Body(body, _) | Self::Near(body) => {
                Some(body)
            }
            _ => None,
        }
    }
}

/// The earliest of the contacts that it is offered, whatever their order.
#[derive(Default)]
struct First<const N: usize>(Option<Found<N>>);

impl<const N: usize> First<N> {
    #[inline]
    fn offer(&mut self, touch: Option<CastHit<N>>, struck: Struck, surface: Option<Tag>) {
        if let Some(touch) = touch
            && self.0.is_none_or(|first| {
                (touch.fraction, struck.precedence())
                    < (first.touch.fraction, first.struck.precedence())
            })
        {
            self.0 = Some(Found {
                touch,
                struck,
                surface,
            });
        }
    }

    #[inline]
    fn limit(&self) -> f64 {
        self.0.map_or(1.0, |first| first.touch.fraction)
    }
}

/// A sweep for a projectile that was put against a wall, and so may overlap it a little without being inside. It
/// touches at once if it is heading further in; otherwise only its centre can.
#[inline]
fn forgive<const N: usize>(
    touch: Option<CastHit<N>>,
    delta: DVector<N>,
    sweep_centre: impl FnOnce() -> Option<CastHit<N>>,
) -> Option<CastHit<N>> {
    let Some(overlap) = touch.filter(|touch| touch.initial_overlap) else {
        return touch;
    };
    let centre = sweep_centre();
    let is_closing =
        delta.dot(overlap.normal) < 0.0 && centre.is_none_or(|centre| !centre.initial_overlap);
    if is_closing {
        Some(CastHit {
            initial_overlap: false,
            ..overlap
        })
    } else {
        centre
    }
}

impl<const N: usize> World<N> {
    #[inline]
    pub(super) fn first_contact(&self, leg: &Leg<N>) -> Option<Found<N>> {
        if leg.group.mode == Mode::Waiting {
            return None;
        }
        let (kind, mut first) = (&**self.catalog.kind(leg.group.kind), First::default());
        if leg.near_bodies {
            self.near_leg(leg, kind, |hitbox, slot| {
                self.sweep_body(leg, kind, hitbox, slot, &mut first);
                first.limit()
            });
        }
        self.or_wall(leg, kind, first.0)
    }

    /// Visits, perhaps more than once, the slot of each body that a leg may touch, with the hitbox that may touch it.
    /// `visit` returns the share of the leg beyond which nothing matters.
    #[inline(always)]
    pub(super) fn near_leg(
        &self,
        leg: &Leg<N>,
        kind: &Kind<N>,
        mut visit: impl FnMut(&MovingShape<N>, u32) -> f64,
    ) {
        let bodies = self.stage(leg.span.start).1;
        let mut try_body = |slot: u32| visit(&kind.hitbox(&leg.from, &leg.to), slot);
        let travel = || (leg.to.position - leg.from.position).length();
        if let Some(Spine {
            middle,
            half_length,
            girth,
        }) = kind.spine
            && travel() < half_length
            && self.scratch.uses_caches
        {
            let Motion {
                position, heading, ..
            } = leg.from;
            // The share of its reach allows for the error of a turning sweep, and for rounding.
            let swing = kind.reach * ((leg.to.heading - heading).length() + 0.03)
                + 1e-6 * position.max_abs();
            let [tail, tip] = [middle - half_length, middle + half_length]
                .map(|ahead| position + heading * ahead);
            bodies.along(tail, tip, girth + swing + travel(), |slot| {
                try_body(slot);
                1.0
            });
        } else {
            bodies.along(leg.from.position, leg.to.position, kind.sense, try_body);
        }
        if kind.def.trail.is_some() {
            let points = self
                .pool
                .story(leg.slot)
                .trail
                .iter()
                .map(|&(point, _)| point);
            let around = crate::Bounds::from_points(points.chain([leg.from.position]));
            let mut is_near = false;
            bodies.around(
                around.min.lerp(around.max, 0.5),
                around.size().length() / 2.0 + kind.reach,
                |_| is_near = true,
            );
            for (from, to) in self
                .pool
                .story(leg.slot)
                .stretches()
                .take_while(|_| is_near)
            {
                bodies.along(from, to, kind.reach, |slot| {
                    visit(&MovingShape::capsule_between(from, to, kind.reach), slot);
                    1.0
                });
            }
        }
    }

    /// A leg's first contact with the body in a slot.
    pub(super) fn first_on_body(
        &self,
        leg: &Leg<N>,
        kind: &Kind<N>,
        slot: u32,
    ) -> Option<Found<N>> {
        let mut first = First::default();
        self.sweep_body(
            leg,
            kind,
            &kind.hitbox(&leg.from, &leg.to),
            slot,
            &mut first,
        );
        for (from, to) in self.pool.story(leg.slot).stretches() {
            self.sweep_body(
                leg,
                kind,
                &MovingShape::capsule_between(from, to, kind.reach),
                slot,
                &mut first,
            );
        }
        first.0
    }

    /// A leg's first contact with a body, or with a wall if that comes sooner.
    #[inline]
    pub(super) fn or_wall(
        &self,
        leg: &Leg<N>,
        kind: &Kind<N>,
        body: Option<Found<N>>,
    ) -> Option<Found<N>> {
        if !leg.near_walls || kind.def.through_walls || leg.group.mode == Mode::Resting {
            return body;
        }
        let Some(wall) = self.first_wall(leg, kind) else {
            return body;
        };
        // A body wins a tie with a wall, and surfaces that the same numbers describe tie to within rounding.
        let length = f64::from((leg.to.position - leg.from.position).length());
        let ties = |body: &Found<N>| {
            (body.touch.fraction - wall.touch.fraction) * length <= slop(wall.touch.point) / 4.0
        };
        body.filter(ties).or(Some(wall))
    }

    /// Whether a projectile may hurt a body.
    #[inline]
    pub(crate) fn is_hostile(
        kind: &Kind<N>,
        extra: &Extra<N>,
        handle: BodyHandle,
        body: &BodyState<N>,
    ) -> bool {
        if body.layers & kind.def.mask == 0 || extra.proxy == Some(handle) {
            false
        } else if extra.source.owner == Some(handle) {
            kind.def.self_hits
        } else {
            kind.def.friendly_fire || body.team.is_none() || body.team != extra.source.team
        }
    }

    fn is_forgiven(&self, leg: &Leg<N>, kind: &Kind<N>) -> bool {
        // A hitbox that is not round can turn into a wall between two sweeps.
        let may_turn_in = kind.def.bounce.is_some() && kind.reach != kind.form.radius;
        self.pool.extra(leg.slot).forgiven
            || (may_turn_in && leg.local.start > self.pool.slot(leg.slot).born)
    }

    fn sweep_body(
        &self,
        leg: &Leg<N>,
        kind: &Kind<N>,
        hitbox: &MovingShape<N>,
        slot: u32,
        first: &mut First<N>,
    ) {
        let (tick, bodies) = self.stage(leg.span.start);
        let is_still_here = |&(handle, _): &(BodyHandle, _)| {
            tick == self.timing.tick || self.bodies.is_present(handle)
        };
        let Some((handle, body)) = bodies.present_at(slot).filter(is_still_here) else {
            return;
        };
        let extra = self.pool.extra(leg.slot);
        let is_sensor = body.role == Role::Sensor;
        if !(if is_sensor {
            body.layers & kind.def.mask != 0
        } else {
            Self::is_hostile(kind, extra, handle, body)
        }) {
            return;
        }
        let start = match self.pool.story(leg.slot).spared_until(handle) {
            Some(until) if until > leg.local.end => return,
            Some(until) => leg.local.fraction(until),
            None => 0.0,
        };
        let late = |touch: CastHit<N>| CastHit {
            fraction: start + (1.0 - start) * touch.fraction,
            ..touch
        };
        let hitbox = hitbox.interval(start, 1.0);
        let may_graze =
            body.graze > 0.0 && !extra.stuck && !self.pool.story(leg.slot).has_grazed(handle);
        let is_owner = extra.source.owner == Some(handle);
        let proximity = kind
            .def
            .fuse
            .and_then(|fuse| fuse.proximity)
            .filter(|_| body.role == Role::Plain && !is_owner);

        for (zone, part) in bodies.parts(handle, body) {
            let part = part.interval(
                tick.fraction(leg.span.at(start)),
                tick.fraction(leg.span.end),
            );
            if may_graze && !is_owner {
                let halo = MovingShape {
                    shape: RoundedBox {
                        radius: part.shape.radius + body.graze,
                        ..part.shape
                    },
                    ..part
                };
                first.offer(hitbox.sweep(&halo).map(late), Struck::Graze(handle), None);
            }
            if let Some(distance) = proximity {
                let sensing = MovingShape::linear(
                    RoundedBox::ball(distance),
                    hitbox.pivot[0],
                    hitbox.pivot[1],
                );
                first.offer(sensing.sweep(&part).map(late), Struck::Near(handle), None);
            }
            let Some(mut touch) = hitbox.sweep(&part).filter(|_| !extra.stuck) else {
                continue;
            };
            let surface = body.surface_of(zone);
            if touch.initial_overlap && !is_sensor {
                let bounces = body.role == Role::Solid
                    || kind.def.bounce.is_some_and(|bounce| bounce.bodies)
                    || surface.and_then(|tag| kind.def.surfaces.get(&tag))
                        == Some(&Response::Bounce);
                if is_owner {
                    continue;
                } else if bounces && self.is_forgiven(leg, kind) {
                    let delta =
                        hitbox.pivot[1] - hitbox.pivot[0] - part.point_velocity(touch.point, 0.0);
                    let centre = || {
                        MovingShape {
                            shape: RoundedBox::ball(0.0),
                            ..hitbox
                        }
                        .sweep(&part)
                    };
                    let Some(forgiven) = forgive(Some(touch), delta, centre) else {
                        continue;
                    };
                    touch = forgiven;
                }
            }
            let struck = if is_sensor {
                Struck::Sensor(handle)
            } else {
                Struck::Body(handle, zone)
            };
            first.offer(Some(late(touch)), struck, surface);
        }
    }

    /// Against walls a hitbox keeps the rotation that it starts the leg with.
    fn first_wall(&self, leg: &Leg<N>, kind: &Kind<N>) -> Option<Found<N>> {
        if leg.group.mode == Mode::Attached && self.pool.story(leg.slot).rests_on.is_some() {
            return None;
        }
        let hitbox = kind.hitbox(&leg.from, &leg.to);
        let (from, shape) = (hitbox.centre_at(0.0), hitbox.convex_at(0.0));
        let delta = hitbox.centre_at(1.0) - from;
        let passing = if leg.group.mode == Mode::Passing {
            self.pool.story(leg.slot).passage
        } else {
            None
        };
        let passing = passing.map(|passage| passage.through);

        let mut first = First::default();
        let cast = BallCast {
            from,
            delta,
            radius: kind.form.bounding_radius().into(),
        };
        self.walls.cast(
            self.instruction_set(),
            cast,
            kind.def.mask,
            |wall, number, facet| {
                let mut touch = shape
                    .sweep(delta, facet)
                    .filter(|_| passing != Some(Target::Wall(wall)));
                if touch.is_some_and(|touch| touch.initial_overlap) && self.is_forgiven(leg, kind) {
                    touch = forgive(touch, delta, || Convex::ball(from, 0.0).sweep(delta, facet));
                }
                first.offer(touch, Struck::Wall(wall, number), None);
                first.limit()
            },
        );
        if let Some(Found {
            struck: Struck::Wall(wall, facet),
            surface,
            ..
        }) = &mut first.0
        {
            *surface = self
                .walls
                .slots
                .find(*wall)
                .and_then(|wall| wall.surface(*facet));
        }

        if self.scratch.host.is_open {
            let ignore = if let Some(Target::Host(id)) = passing {
                Some(id)
            } else {
                None
            };
            let (from, to) = (from.to_f32(), (from + delta).to_f32());
            let query = Query {
                from,
                to,
                shape: kind.form.to_shape(),
                rotation: hitbox.rotation[0],
                mask: kind.def.mask,
                ignore,
            };
            if let Some(mut found) = self.ask_host(query) {
                let mut touch = Some(found.touch);
                if self.is_forgiven(leg, kind) {
                    touch = forgive(touch, delta, || {
                        let centre = self.ask_host(Query {
                            shape: crate::Shape::Point,
                            ..query
                        })?;
                        found = centre;
                        Some(centre.touch)
                    });
                }
                first.offer(touch, found.struck, found.surface);
            }
        }
        first.0
    }

    fn ask_host(&self, query: Query<N>) -> Option<Found<N>> {
        if !self.scratch.host.is_open {
            return None;
        }
        let backward = (query.from - query.to).unit_or(Vector::Y);
        let Ok(answer) = self.scratch.host.ask(query) else {
            let touch = CastHit {
                fraction: 0.0,
                point: query.from.to_f64(),
                normal: backward.to_f64(),
                initial_overlap: false,
            };
            return Some(Found {
                touch,
                struck: Struck::Unanswered,
                surface: None,
            });
        };
        answer.map(|answer| {
            let (point, normal) = (
                answer.point.to_f64(),
                answer.normal.unit_or(backward).to_f64(),
            );
            let touch = CastHit {
                fraction: answer.share.into(),
                point,
                normal,
                initial_overlap: answer.share == 0.0,
            };
            Found {
                touch,
                struck: Struck::Host {
                    id: answer.id,
                    thickness: answer.thickness,
                },
                surface: answer.surface,
            }
        })
    }

    /// The first thing on a straight way now, other than sensors, an owner and a team; and if it is a body, the
    /// multiplier of the zone that was struck.
    pub(crate) fn cast_ray(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        owner: Option<BodyHandle>,
        team: Option<Tag>,
    ) -> Option<(Contact<N>, Option<(BodyHandle, f32)>)> {
        let (point, delta) = (
            Convex::ball(from.to_f64(), 0.0),
            to.to_f64() - from.to_f64(),
        );
        let mut first = First::default();
        self.walls.cast(
            self.instruction_set(),
            BallCast {
                from: from.to_f64(),
                delta,
                radius: 0.0,
            },
            u32::MAX,
            |wall, number, facet| {
                first.offer(
                    point.sweep(delta, facet),
                    Struck::Wall(wall, number),
                    self.walls
                        .slots
                        .find(wall)
                        .and_then(|wall| wall.surface(number)),
                );
                first.limit()
            },
        );
        self.bodies.along(from, to, 0.0, |slot| {
            if let Some((handle, body)) = self.bodies.present_at(slot)
                && body.role != Role::Sensor
                && Some(handle) != owner
                && (team.is_none() || body.team != team)
            {
                for (zone, part) in self.bodies.parts(handle, body) {
                    first.offer(
                        point.sweep(delta, &part.convex_at(self.timing.share())),
                        Struck::Body(handle, zone),
                        body.surface_of(zone),
                    );
                }
            }
            first.limit()
        });
        if let Some(found) = self.ask_host(Query::ray(from, to, u32::MAX)) {
            first.offer(Some(found.touch), found.struck, found.surface);
        }
        let found = first.0?;
        let body = if let Struck::Body(handle, zone) = found.struck {
            Some((handle, self.bodies.slots.find(handle)?.multiplier_of(zone)))
        } else {
            None
        };
        Some((self.describe_contact(&found)?.0, body))
    }

    /// A facet of one of our own walls that lies between two points.
    pub(crate) fn wall_between(
        &self,
        from: DVector<N>,
        to: DVector<N>,
        mask: u32,
    ) -> Option<(WallHandle, u32)> {
        let (delta, mut blocker) = (to - from, None);
        self.walls.cast(
            self.instruction_set(),
            BallCast {
                from,
                delta,
                radius: 0.0,
            },
            mask,
            |wall, number, facet| {
                blocker = blocker.or_else(|| {
                    Convex::ball(from, 0.0)
                        .sweep(delta, facet)
                        .map(|_| (wall, number))
                });
                if blocker.is_some() { -1.0 } else { 1.0 }
            },
        );
        blocker
    }

    /// Whether nothing but our own walls can block a line.
    #[inline(always)]
    pub(crate) fn has_only_walls(&self) -> bool {
        self.bodies.solids == 0 && !self.scratch.host.is_open
    }

    /// Whether the host's world, and the solid bodies that `blocks` picks, leave a clear line now.
    #[inline(always)]
    pub(crate) fn is_clear_of_others(
        &self,
        from: DVector<N>,
        to: DVector<N>,
        mask: u32,
        blocks: impl Fn(BodyHandle, &BodyState<N>) -> bool,
    ) -> bool {
        self.has_only_walls() || self.finds_no_other(from, to, mask, &blocks)
    }

    #[inline(never)]
    fn finds_no_other(
        &self,
        from: DVector<N>,
        to: DVector<N>,
        mask: u32,
        blocks: &dyn Fn(BodyHandle, &BodyState<N>) -> bool,
    ) -> bool {
        let (to, mut clear) = (stop_short(from, to), true);
        if self.bodies.solids > 0 {
            let (point, share) = (Convex::ball(from, 0.0), self.timing.share());
            self.bodies.along(from.to_f32(), to.to_f32(), 0.0, |slot| {
                if let Some((handle, body)) = self.bodies.present_at(slot)
                    && body.role == Role::Solid
                    && body.layers & mask != 0
                    && blocks(handle, body)
                {
                    let mut parts = self.bodies.parts(handle, body);
                    clear &= parts
                        .all(|(_, part)| point.sweep(to - from, &part.convex_at(share)).is_none());
                }
                if clear { 1.0 } else { -1.0 }
            });
        }
        clear
            && self
                .ask_host(Query::ray(from.to_f32(), to.to_f32(), mask))
                .is_none()
    }
}
