//! The solid body that a gun is mounted on, outside it.

use crate::collision::{BodyState, BodyType, Queries};
use crate::geometry::{BallCast, Convex, slop, stop_short};
use crate::handle::BodyHandle;
use crate::math::{DVector, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Hull<'a, const N: usize> {
    handle: BodyHandle,
    body: &'a BodyState<N>,
    /// The present world, even for a gun that aims in the past.
    queries: &'a Queries<'a, N>,
}

impl<'a, const N: usize> Hull<'a, N> {
    /// A gun's carrier, if that is solid and the pivot is outside it or on its surface.
    pub fn under(
        pivot: Vector<N>,
        carrier: BodyHandle,
        mask: u32,
        queries: &'a Queries<'a, N>,
    ) -> Option<Self> {
        let body = queries.bodies.hittable(carrier)?;
        if body.body_type != BodyType::Solid || body.layers & mask == 0 {
            return None;
        }
        let hull = Self {
            handle: carrier,
            body,
            queries,
        };
        let pivot = pivot.to_f64();
        let holds_pivot =
            |part: Convex<N>| part.nearest(pivot, DVector::default()).distance < -2.0 * slop(pivot);
        (!hull.parts().any(holds_pivot)).then_some(hull)
    }

    fn parts(self) -> impl Iterator<Item = Convex<N>> {
        let fraction = self.queries.cx.timing.fraction();
        let shapes = self.queries.bodies.shapes(self.handle, self.body);
        shapes.map(move |(_, part)| part.convex_at(fraction))
    }

    /// A part that is in a shot's way. A shot cannot hit its own hull, so only the middle of it has
    /// to pass.
    pub(super) fn part_in(self, cast: BallCast<N>) -> Option<Convex<N>> {
        let end = cast.from + cast.delta;
        // An eye on the surface may have been rounded to just inside it.
        let start = stop_short(end, cast.from);
        self.parts().find(|part| {
            let hit = Convex::ball(start, 0.0).sweep(end - start, part);
            hit.is_some_and(|hit| !hit.initial_overlap || hit.normal.dot(cast.delta) < 0.0)
        })
    }
}
