//! The walls and solid bodies that are in one projectile's way.

use crate::collision::{BodyType, Filter, Queries};
use crate::defs::Kind;
use crate::event::Target;
use crate::geometry::{BallCast, Convex};
use crate::handle::WallHandle;
use crate::math::DVector;
use crate::projectile::{ColdData, ShotData};
use crate::time::Time;

/// They leave out whatever the projectile is passing through, and the host's world.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a, const N: usize> {
    pub(super) queries: &'a Queries<'a, N>,
    pub(super) kind: &'a Kind<N>,
    data: &'a ShotData<N>,
    cold: &'a ColdData<N>,
}

impl<'a, const N: usize> Obstacles<'a, N> {
    #[inline]
    pub fn new(
        queries: &'a Queries<'a, N>,
        kind: &'a Kind<N>,
        data: &'a ShotData<N>,
        cold: &'a ColdData<N>,
    ) -> Self {
        Self {
            queries,
            kind,
            data,
            cold,
        }
    }

    /// Whether the projectile is passing through the part of a wall that a facet belongs to.
    #[inline]
    pub(super) fn is_entered(&self, wall: WallHandle, facet: u32) -> bool {
        let surface = || self.queries.walls.find(wall)?.surface(facet);
        !self.cold.penetrations.is_empty()
            && self.cold.is_inside(Target::Wall(wall), None, surface())
    }

    /// Visits the shape, at a moment, of each that a moving ball may touch.
    pub(super) fn visit(&self, ball: BallCast<N>, time: Time, mut visit: impl FnMut(&Convex<N>)) {
        let def = &self.kind.def;
        if !def.through_walls {
            let set = self.queries.cx.options.instruction_set;
            self.queries
                .walls
                .visit_facets(set, ball, def.mask, |wall, facet, shape| {
                    if !self.is_entered(wall, facet) {
                        visit(shape);
                    }
                    1.0
                });
        }

        let (tick, bodies) = self.queries.bodies_at(time);
        if !bodies.has_solids() {
            return;
        }
        let filter: Filter = self.data.filter(def);
        let [from, to] = [ball.from, ball.from + ball.delta].map(DVector::to_f32);
        bodies.visit_along(from, to, ball.radius as f32, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot)
                && body.body_type == BodyType::Solid
                && filter.accepts(handle, body)
            {
                for (zone, shape) in bodies.shapes(handle, body) {
                    if !self
                        .cold
                        .is_inside(Target::Body(handle), zone, body.surface_of(zone))
                    {
                        visit(&shape.convex_at(tick.fraction(time)));
                    }
                }
            }
            1.0
        });
    }

    /// Whether a point could be moved from one place to another, and be outside them all.
    pub fn is_clear(&self, from: DVector<N>, to: DVector<N>, time: Time) -> bool {
        let ray = BallCast {
            from,
            delta: to - from,
            radius: 0.0,
        };
        let mut is_clear = true;
        self.visit(ray, time, |shape| {
            if let Some(hit) = Convex::ball(from, 0.0).sweep(ray.delta, shape) {
                is_clear &= hit.initial_overlap && !Convex::ball(to, 0.0).overlaps(shape);
            }
        });
        is_clear
    }
}
