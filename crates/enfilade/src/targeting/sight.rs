//! Lines of sight through the walls, and a cache that spares most of their casts.

use super::TargetQuery;
use crate::collision::Queries;
use crate::geometry::{BallCast, Convex, slop, stop_short};
use crate::handle::WallHandle;
use crate::math::{DVector, Vector};

const MAX_HALVINGS: u8 = 7;

/// What one tracker last learnt from the walls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SightCache<const N: usize> {
    /// Stands for the walls and the mask that the rest holds for.
    key: u64,
    /// A line that had no wall within `clearance` of it. While both ends stay that near, the line
    /// between them is still clear.
    from: Vector<N>,
    to: Vector<N>,
    clearance: f32,
    /// The clearance to try next is half the line's length, halved this many times more.
    halvings: u8,
    /// The wall and facet that last stood in the way.
    blocker: Option<(WallHandle, u32)>,
}

impl<const N: usize> SightCache<N> {
    #[inline(always)]
    pub(super) fn is_clear_of_walls(
        &mut self,
        queries: &Queries<'_, N>,
        from: Vector<N>,
        to: DVector<N>,
        mask: u32,
    ) -> bool {
        if queries.walls.is_empty() {
            return true;
        }
        self.forget_if_stale(queries, mask);
        let limit = self.clearance * self.clearance;
        let from_is_near = (from - self.from).length_squared() < limit;
        let to_is_near = (to.to_f32() - self.to).length_squared() < limit;
        (from_is_near & to_is_near) || self.cast(queries, from, to, mask)
    }

    /// Whether a tracker is known to be inside a wall, from where it sees nothing.
    pub(super) fn is_inside_wall(
        &mut self,
        queries: &Queries<'_, N>,
        query: &TargetQuery<'_, N>,
    ) -> bool {
        self.forget_if_stale(queries, query.filter.mask);
        let Some(blocker) = self.blocker(queries).filter(|_| query.needs_sight) else {
            return false;
        };
        let eye = Convex::ball(query.origin.to_f64(), 0.0);
        eye.sweep(DVector::default(), &blocker)
            .is_some_and(|hit| hit.initial_overlap)
    }

    #[inline(always)]
    fn forget_if_stale(&mut self, queries: &Queries<'_, N>, mask: u32) {
        let key = queries.walls.digest() ^ u64::from(mask);
        if self.key != key || !queries.cx.options.uses_caches {
            *self = Self {
                key,
                ..Self::default()
            };
        }
    }

    fn blocker(&self, queries: &Queries<'_, N>) -> Option<Convex<N>> {
        let (wall, facet) = self.blocker?;
        Some(queries.walls.find(wall)?.facet(facet))
    }

    /// Asks the walls whether the line is clear, and keeps what that shows.
    #[inline(never)]
    fn cast(
        &mut self,
        queries: &Queries<'_, N>,
        eye: Vector<N>,
        to: DVector<N>,
        mask: u32,
    ) -> bool {
        let from = eye.to_f64();
        let end = stop_short(from, to);
        if let Some(blocker) = self.blocker(queries)
            && Convex::ball(from, 0.0)
                .sweep(end - from, &blocker)
                .is_some()
        {
            return false;
        }
        let clearance = (to.to_f32() - eye).length() / f32::from(2u16 << self.halvings);
        let cast = BallCast {
            from,
            delta: to - from,
            radius: f64::from(clearance) * 1.01 + slop(to),
        };
        if queries
            .walls
            .clear_fraction(queries.cx.options.instruction_set, cast, mask)
            == 1.0
        {
            self.from = eye;
            self.to = to.to_f32();
            self.clearance = clearance;
            self.halvings = self.halvings.saturating_sub(1);
            self.blocker = None;
        } else {
            self.halvings = MAX_HALVINGS.min(self.halvings + 2);
            self.blocker = queries.wall_between(from, end, mask);
        }
        self.blocker.is_none()
    }
}
