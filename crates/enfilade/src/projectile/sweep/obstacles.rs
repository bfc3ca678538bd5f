//! The walls and solid bodies that one projectile cannot pass through.

use crate::collision::{BodyType, Queries};
use crate::defs::Kind;
use crate::geometry::{BallCast, Convex};
use crate::math::DVector;
use crate::projectile::ShotData;
use crate::time::Time;

/// The host's world is not among them.
#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a, const N: usize> {
    pub queries: Queries<'a, N>,
    pub kind: &'a Kind<N>,
    pub data: &'a ShotData<N>,
}

impl<const N: usize> Obstacles<'_, N> {
    /// Visits the shape, at a moment, of each that a moving ball may touch.
    pub fn visit(&self, ball: BallCast<N>, time: Time, mut visit: impl FnMut(&Convex<N>)) {
        self.visit_walls(ball, &mut visit);
        self.visit_solids(ball, time, &mut visit);
    }

    /// Whether a point could be moved from one place to another, and be outside them all.
    pub fn is_clear(&self, from: DVector<N>, to: DVector<N>, time: Time) -> bool {
        self.is_clear_of_walls(from, to) && self.is_clear_of_solids(from, to, time)
    }

    pub fn is_clear_of_walls(&self, from: DVector<N>, to: DVector<N>) -> bool {
        let mut is_clear = true;
        self.visit_walls(ray(from, to), &mut |shape| {
            is_clear &= !blocks(shape, from, to)
        });
        is_clear
    }

    pub fn is_clear_of_solids(&self, from: DVector<N>, to: DVector<N>, time: Time) -> bool {
        let mut is_clear = true;
        self.visit_solids(ray(from, to), time, &mut |shape| {
            is_clear &= !blocks(shape, from, to)
        });
        is_clear
    }

    fn visit_walls(&self, ball: BallCast<N>, visit: &mut dyn FnMut(&Convex<N>)) {
        let Self { queries, kind, .. } = self;
        if kind.def.through_walls || queries.walls.is_empty() {
            return;
        }
        let set = queries.cx.options.instruction_set;
        let walls = queries.walls;
        walls.visit_facets(set, ball, kind.def.mask, |wall, facet, shape| {
            if !(kind.can_pass && kind.passes(walls.surface(wall, facet))) {
                visit(shape);
            }
            1.0
        });
    }

    fn visit_solids(&self, ball: BallCast<N>, time: Time, visit: &mut dyn FnMut(&Convex<N>)) {
        let (tick, bodies) = self.queries.bodies_at(time);
        if !bodies.has_solids() {
            return;
        }
        let filter = self.data.filter(&self.kind.def);
        let [from, to] = [ball.from, ball.from + ball.delta].map(DVector::to_f32);
        bodies.visit_along(from, to, ball.radius as f32, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot)
                && body.body_type == BodyType::Solid
                && filter.accepts(handle, body)
            {
                for (zone, shape) in bodies.shapes(handle, body) {
                    if !self.kind.passes(body.surface_of(zone)) {
                        visit(&shape.convex_at(tick.fraction(time)));
                    }
                }
            }
            1.0
        });
    }
}

fn ray<const N: usize>(from: DVector<N>, to: DVector<N>) -> BallCast<N> {
    BallCast {
        from,
        delta: to - from,
        radius: 0.0,
    }
}

/// A point may leave a shape that it starts in.
fn blocks<const N: usize>(shape: &Convex<N>, from: DVector<N>, to: DVector<N>) -> bool {
    let hit = Convex::ball(from, 0.0).sweep(to - from, shape);
    hit.is_some_and(|hit| !hit.initial_overlap || Convex::ball(to, 0.0).overlaps(shape))
}
