//! The walls and solid bodies that one projectile cannot pass through.

use crate::collision::{BodyType, Queries};
use crate::defs::Kind;
use crate::geometry::{BallCast, Convex};
use crate::math::DVector;
use crate::projectile::ShotData;
use crate::time::Time;

/// The host's world is not among them.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a, const N: usize> {
    pub queries: &'a Queries<'a, N>,
    pub kind: &'a Kind<N>,
    pub data: &'a ShotData<N>,
}

impl<const N: usize> Obstacles<'_, N> {
    /// Visits the shape, at a moment, of each that a moving ball may touch.
    pub fn visit(&self, ball: BallCast<N>, time: Time, mut visit: impl FnMut(&Convex<N>)) {
        let Self { queries, kind, .. } = *self;
        if !kind.def.through_walls {
            let set = queries.cx.options.instruction_set;
            let walls = queries.walls;
            walls.visit_facets(set, ball, kind.def.mask, |wall, facet, shape| {
                if !(kind.can_pass && kind.passes(walls.surface(wall, facet))) {
                    visit(shape);
                }
                1.0
            });
        }

        let (tick, bodies) = queries.bodies_at(time);
        if !bodies.has_solids() {
            return;
        }
        let filter = self.data.filter(&kind.def);
        let [from, to] = [ball.from, ball.from + ball.delta].map(DVector::to_f32);
        bodies.visit_along(from, to, ball.radius as f32, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot)
                && body.body_type == BodyType::Solid
                && filter.accepts(handle, body)
            {
                for (zone, shape) in bodies.shapes(handle, body) {
                    if !kind.passes(body.surface_of(zone)) {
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
