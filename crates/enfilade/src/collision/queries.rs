//! Casts, overlaps and lines of sight. They only read, so any number can run at once.

use super::{
    Area, Bodies, BodyType, Collider, ColliderHit, Filter, FirstHit, History, Host, Layer, Pose,
    Query, Walls,
};
use crate::event::{Contact, Target};
use crate::geometry::{BallCast, CastHit, Convex};
use crate::handle::{BodyHandle, WallHandle};
use crate::math::{DVector, Vector};
use crate::tag::Tag;
use crate::tick::{Context, Home, Timing};
use crate::time::{Span, Time};

/// A view of everything that can be hit, at the present moment of the tick.
#[derive(Clone, Copy)]
pub(crate) struct Queries<'a, const N: usize> {
    pub cx: Context<'a, N>,
    pub bodies: &'a Bodies<N>,
    pub walls: &'a Walls<N>,
    pub history: &'a History<N>,
    pub host: Option<&'a Host<'a, N>>,
}

impl<'a, const N: usize> Queries<'a, N> {
    /// The tick that holds a moment, and its bodies. That is an earlier tick for a rewound shot.
    #[inline]
    pub fn bodies_at(&self, time: Time) -> (Span, &'a Bodies<N>) {
        if time < self.cx.timing.tick.start
            && let Some(past) = self.history.at(time)
        {
            return (past.tick, &past.bodies);
        }
        (self.cx.timing.tick, self.bodies)
    }

    /// Lets `read` see the bodies as they are at a moment of this tick or of the history.
    #[inline(always)]
    pub fn at<T>(&self, time: Time, read: impl FnOnce(&Queries<'_, N>) -> T) -> T {
        let (timing, then);
        let mut queries = self;
        if time != self.cx.timing.now {
            let (tick, bodies) = self.bodies_at(time);
            timing = Timing {
                tick,
                now: time,
                ..*self.cx.timing
            };
            let cx = Context {
                timing: &timing,
                ..self.cx
            };
            then = Queries {
                cx,
                bodies,
                ..*self
            };
            queries = &then;
        }
        read(queries)
    }

    /// The point of a body that is aimed at, as it is now.
    #[inline(always)]
    pub fn aim_point(&self, handle: BodyHandle) -> Vector<N> {
        let Some(body) = self.bodies.find(handle) else {
            return Vector::ZERO;
        };
        self.bodies
            .aim_point(handle, body, self.cx.timing.fraction())
    }

    /// How fast a body goes in this tick, whether by its own velocity or by the host's move.
    #[inline]
    pub fn velocity_of(&self, handle: BodyHandle) -> Vector<N> {
        self.bodies.displacement(handle) * self.cx.settings.tick_rate as f32
    }

    /// A point, fixed to its carrier if that is alive.
    pub fn home(&self, carrier: Option<BodyHandle>, point: Vector<N>) -> Home<N> {
        let anchor = carrier.filter(|&carrier| self.bodies.is_alive(carrier));
        let origin = match anchor {
            Some(anchor) => self.bodies.position(anchor, self.cx.timing.fraction()),
            None => Vector::ZERO,
        };
        Home {
            anchor,
            position: point - origin,
            parent: None,
        }
    }

    /// A carrier's pose now. With none, that of the world.
    pub fn carrier_pose(&self, carrier: Option<BodyHandle>) -> Pose<N> {
        let pose_now = |carrier: BodyHandle| self.bodies.pose(carrier, self.cx.timing.fraction());
        carrier.map(pose_now).unwrap_or_default()
    }

    /// The first thing that a shape touches on a straight move that takes no time.
    pub fn cast(&self, start: &Area<N>, to: Vector<N>, filter: &Filter) -> Option<ColliderHit<N>> {
        self.cast_among(start, to, filter, self.cx.timing.fraction(), |_| true)
    }

    /// As [`cast`](Self::cast), at a fraction of the tick, and only at the bodies that `is_there`.
    pub fn cast_among(
        &self,
        start: &Area<N>,
        to: Vector<N>,
        filter: &Filter,
        fraction: f64,
        is_there: impl Fn(BodyHandle) -> bool,
    ) -> Option<ColliderHit<N>> {
        let rounded_box = start.shape.rounded_box::<N>();
        let radius = rounded_box.bounding_radius();
        let from = start.position.to_f64();
        let delta = to.to_f64() - from;
        let shape = rounded_box.to_convex(from, start.rotation);

        let cast = BallCast {
            from,
            delta,
            radius: radius.into(),
        };
        let mut first = self.cast_walls(cast, filter.mask, |_, _, facet| shape.sweep(delta, facet));
        self.bodies.visit_along(start.position, to, radius, |slot| {
            if let Some((handle, body)) = self.bodies.hittable_at(slot)
                && filter.accepts(handle, body)
                && is_there(handle)
            {
                for (zone, part) in self.bodies.shapes(handle, body) {
                    let hit = shape.sweep(delta, &part.convex_at(fraction));
                    first.offer(
                        hit,
                        Collider::Body { body: handle, zone },
                        body.surface_of(zone),
                    );
                }
            }
            first.max_fraction()
        });
        let query = Query {
            shape: start.shape,
            rotation: start.rotation,
            ..Query::ray(start.position, to, filter.mask)
        };
        self.or_host(first.0, query)
    }

    /// The earlier of a hit in our own world and the host's answer to the same cast.
    pub fn or_host(&self, own: Option<ColliderHit<N>>, query: Query<N>) -> Option<ColliderHit<N>> {
        let mut first = FirstHit(own);
        if let Some(hit) = self.cast_host(query) {
            first.offer(Some(hit.cast), hit.collider, hit.surface);
        }
        first.0
    }

    /// The first of our own walls that `sweep` touches. `cast` is a ball around the moving shape.
    #[inline]
    pub fn cast_walls(
        &self,
        cast: BallCast<N>,
        mask: u32,
        mut sweep: impl FnMut(WallHandle, u32, &Convex<N>) -> Option<CastHit<N>>,
    ) -> FirstHit<N> {
        let mut first = FirstHit::default();
        self.walls.visit_facets(
            self.cx.options.instruction_set,
            cast,
            mask,
            |wall, facet, shape| {
                first.offer(
                    sweep(wall, facet, shape),
                    Collider::Wall { wall, facet },
                    None,
                );
                first.max_fraction()
            },
        );
        if let Some(hit) = &mut first.0
            && let Collider::Wall { wall, facet } = hit.collider
        {
            hit.surface = self.walls.surface(wall, facet);
        }
        first
    }

    /// The part of a wall that has a surface. `None` if the wall has gone.
    pub fn layer(&self, wall: WallHandle, surface: Option<Tag>) -> Option<Layer<'a, N>> {
        Some(Layer {
            wall: self.walls.find(wall)?,
            surface,
            is_inside_out: false,
            instruction_set: self.cx.options.instruction_set,
        })
    }

    /// Nothing, unless this is a step against the host's world.
    #[inline]
    pub fn cast_host(&self, query: Query<N>) -> Option<ColliderHit<N>> {
        self.host?.cast(query)
    }

    /// Visits, in no set order, the game's bodies that overlap an area.
    pub fn visit_overlaps(
        &self,
        area: &Area<N>,
        filter: &Filter,
        mut visit: impl FnMut(BodyHandle),
    ) {
        let shape = area.shape.rounded_box::<N>();
        let region = shape.to_convex(area.position.to_f64(), area.rotation);
        let overlaps = |part: Convex<N>| region.overlaps(&part);
        self.bodies
            .visit_near(area.position, shape.bounding_radius(), |slot| {
                let Some((handle, body)) = self.bodies.hittable_at(slot) else {
                    return;
                };
                if body.proxy_of.is_some() || !filter.accepts(handle, body) {
                    return;
                }
                let mut shapes = self.bodies.shapes(handle, body);
                if shapes.any(|(_, part)| overlaps(part.convex_at(self.cx.timing.fraction()))) {
                    visit(handle);
                }
            });
    }

    /// How events describe a hit. `None` if what was hit has since gone.
    pub fn describe(&self, hit: &ColliderHit<N>) -> Option<Contact<N>> {
        let mut zone_name = None;
        let (target, target_user) = match hit.collider {
            Collider::Wall { wall, .. } => (Target::Wall(wall), self.walls.find(wall)?.wall.user),
            Collider::Host { id, .. } => (Target::Host(id), id),
            Collider::Unanswered => (Target::Host(0), 0),
            collider => {
                let handle = collider.body()?;
                let body = self.bodies.hittable(handle)?;
                if let Collider::Body { zone, .. } = collider {
                    zone_name = body.zone(zone).map(|zone| zone.name);
                }
                (body.as_target(handle), body.user)
            }
        };
        Some(Contact {
            target,
            target_user,
            point: hit.cast.point.to_f32(),
            normal: hit.cast.normal.to_f32(),
            zone: zone_name,
            surface: hit.surface,
        })
    }

    /// Whether a collider stops shots as a wall does.
    #[inline]
    pub fn is_solid(&self, collider: Collider) -> bool {
        let Some(handle) = collider.body() else {
            return true;
        };
        self.bodies
            .find(handle)
            .is_some_and(|body| body.body_type == BodyType::Solid)
    }

    /// Any facet of our own walls that lies between two points.
    pub fn wall_between(
        &self,
        from: DVector<N>,
        to: DVector<N>,
        mask: u32,
    ) -> Option<(WallHandle, u32)> {
        let cast = BallCast {
            from,
            delta: to - from,
            radius: 0.0,
        };
        let mut blocker = None;
        self.walls.visit_facets(
            self.cx.options.instruction_set,
            cast,
            mask,
            |wall, facet, shape| {
                if blocker.is_none() && Convex::ball(from, 0.0).sweep(cast.delta, shape).is_some() {
                    blocker = Some((wall, facet));
                }
                if blocker.is_some() { STOP } else { 1.0 }
            },
        );
        blocker
    }
}

/// A greatest fraction that ends a search at once.
const STOP: f64 = -1.0;
