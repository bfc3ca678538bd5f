//! Lines of sight, and what a tracker remembers of the walls so that it seldom has to ask them.

use super::tracker::Search;
use crate::geometry::{BallCast, Convex, slop, stop_short};
use crate::level::BodyState;
use crate::math::DVector;
use crate::{BodyHandle, Vector, WallHandle, World};

/// A cache of the last answers from the walls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sight<const N: usize> {
    /// Stands for the walls and the mask.
    key: u64,
    /// A line that had no wall within `room` of it. While its ends stay that near, it is still clear.
    ends: [Vector<N>; 2],
    room: f32,
    /// The room to ask for next is half the line's length, halved this many times.
    caution: u8,
    /// The facet that last stood in the way.
    blocker: Option<(WallHandle, u32)>,
}

const MOST_CAUTION: u8 = 7;

impl<const N: usize> World<N> {
    /// Whether it is known, with no sweep, that nothing stands in the way.
    #[inline(always)]
    pub(super) fn is_plainly_in_sight(&self, search: &Search<'_, N>, to: Vector<N>) -> bool {
        !search.needs_sight || (self.has_only_walls() && self.is_still_clear(search, to))
    }

    pub(super) fn is_in_sight(
        &self,
        search: &Search<'_, N>,
        target: BodyHandle,
        to: DVector<N>,
    ) -> bool {
        let blocks = |other: BodyHandle, body: &BodyState<N>| {
            other != target
                && Some(other) != search.owner
                && (body.team.is_none() || body.team != search.team)
        };
        let from = search.origin.to_f64();
        !search.needs_sight
            || ((self.is_still_clear(search, to.to_f32()) || self.is_clear_of_walls(search, to))
                && self.is_clear_of_others(from, to, search.mask, blocks))
    }

    /// Whether a tracker is known to be inside a wall, from where it sees nothing.
    pub(super) fn is_buried(&self, search: &Search<'_, N>) -> bool {
        let inside = |facet: Convex<N>| {
            let touch = Convex::ball(search.origin.to_f64(), 0.0).sweep(DVector::default(), &facet);
            touch.is_some_and(|touch| touch.initial_overlap)
        };
        self.blocker(self.recall(search)).is_some_and(inside)
    }

    #[inline(always)]
    fn recall(&self, search: &Search<'_, N>) -> Sight<N> {
        let (last, key) = (
            search.sight.get(),
            self.walls.digest() ^ u64::from(search.mask),
        );
        if last.key == key && search.needs_sight && self.scratch.uses_caches {
            last
        } else {
            Sight {
                key,
                ..Sight::default()
            }
        }
    }

    fn blocker(&self, sight: Sight<N>) -> Option<Convex<N>> {
        sight
            .blocker
            .and_then(|(wall, facet)| Some(self.walls.slots.find(wall)?.facet(facet)))
    }

    #[inline(always)]
    fn is_still_clear(&self, search: &Search<'_, N>, to: Vector<N>) -> bool {
        let Sight { ends, room, .. } = self.recall(search);
        let stays =
            |now: Vector<N>, before: Vector<N>| (now - before).length_squared() < room * room;
        self.walls.slots.is_empty() || (stays(search.origin, ends[0]) & stays(to, ends[1]))
    }

    #[inline(never)]
    fn is_clear_of_walls(&self, search: &Search<'_, N>, to: DVector<N>) -> bool {
        let (mut sight, from, ends) = (
            self.recall(search),
            search.origin.to_f64(),
            [search.origin, to.to_f32()],
        );
        let end = stop_short(from, to);
        if self
            .blocker(sight)
            .is_some_and(|facet| Convex::ball(from, 0.0).sweep(end - from, &facet).is_some())
        {
            return false;
        }
        let room = (ends[1] - ends[0]).length() / f32::from(2u16 << sight.caution);
        let cast = BallCast {
            from,
            delta: to - from,
            radius: f64::from(room) * 1.01 + slop(to),
        };
        if self
            .walls
            .clear_share(self.instruction_set(), cast, search.mask)
            == 1.0
        {
            sight = Sight {
                ends,
                room,
                caution: sight.caution.saturating_sub(1),
                blocker: None,
                ..sight
            };
        } else {
            sight.caution = MOST_CAUTION.min(sight.caution + 2);
            sight.blocker = self.wall_between(from, end, search.mask);
        }
        search.sight.set(sight);
        sight.blocker.is_none()
    }
}
