//! A cache that spares most of the casts of a tracker's line of sight.

use super::shadow::Shadow;
use crate::collision::{Queries, Sight};
use crate::geometry::{BallCast, Bounds, Convex, slop, stop_short};
use crate::handle::WallHandle;
use crate::math::{DVector, Vector};

/// A clearance is from twice the line's length down to a 256th of it.
const MAX_DOUBLINGS: i8 = 2;
const MAX_HALVINGS: i8 = 7;

/// What one tracker last learnt from the walls.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SightCache<const N: usize> {
    /// Stands for the walls, the mask and the radius that the rest holds for.
    key: u64,
    /// A line that had no wall within `clearance` of a ball along it. While both ends stay that
    /// near, the line between them is still clear.
    from: Vector<N>,
    to: Vector<N>,
    clearance: f32,
    /// The clearance to try next is half the line's length, halved this many times more.
    halvings: i8,
    /// The wall and facet that last stood in the way.
    blocker: Option<(WallHandle, u32)>,
}

/// A ball of points, to each of which the line from some eye is clear of walls.
#[derive(Clone, Copy)]
pub(crate) struct ClearZone<const N: usize> {
    centre: Vector<N>,
    radius: f32,
}

impl<const N: usize> ClearZone<N> {
    pub const EVERYWHERE: Self = Self {
        centre: Vector::ZERO,
        radius: f32::INFINITY,
    };

    #[inline(always)]
    pub fn contains(&self, point: Vector<N>) -> bool {
        (point - self.centre).length_squared() < self.radius * self.radius
    }
}

impl<const N: usize> SightCache<N> {
    /// As [`Sight::is_clear`], for a straight path.
    pub fn is_clear(&mut self, sight: &Sight<'_, N>) -> bool {
        let queries = sight.queries;
        let [from, to] = [sight.path[0].to_f32(), sight.path[1].to_f32()];
        let zone = self.clear_zone(queries, from, sight.blockers.mask, sight.radius);
        if !zone.is_some_and(|zone| zone.contains(to)) {
            self.forget_if_stale(queries, sight.blockers.mask, sight.radius);
            return self.cast(sight);
        }
        !queries.has_obstacles_besides_walls() || sight.is_clear_of_solids()
    }

    /// What it knows to be in plain view from `eye`, as far as walls go.
    #[inline(always)]
    pub fn clear_zone(
        &self,
        queries: &Queries<'_, N>,
        eye: Vector<N>,
        mask: u32,
        radius: f64,
    ) -> Option<ClearZone<N>> {
        if queries.walls.is_empty() {
            return Some(ClearZone::EVERYWHERE);
        }
        let around = |centre: Vector<N>| ClearZone {
            centre,
            radius: self.clearance,
        };
        let holds = around(self.from).contains(eye) && self.holds_for(queries, mask, radius);
        holds.then(|| around(self.to))
    }

    /// Whether a tracker is known to be inside a wall, from where it sees nothing.
    pub fn is_inside_wall(
        &mut self,
        queries: &Queries<'_, N>,
        eye: Vector<N>,
        mask: u32,
        radius: f64,
    ) -> bool {
        self.forget_if_stale(queries, mask, radius);
        self.blocker(queries).is_some_and(|blocker| {
            Convex::ball(eye.to_f64(), 0.0)
                .sweep(DVector::default(), &blocker)
                .is_some_and(|hit| hit.initial_overlap)
        })
    }

    /// Whether one or two walls are sure to hide all of a box. It looks for them only while the
    /// last line of sight was blocked, so a tracker in the open pays nothing.
    pub fn is_hidden(
        &mut self,
        queries: &Queries<'_, N>,
        eye: Vector<N>,
        bounds: Bounds<N>,
        mask: u32,
        radius: f64,
    ) -> bool {
        self.forget_if_stale(queries, mask, radius);
        if self.blocker.is_none() {
            return false;
        }
        // A line of sight ends a little way before or after a body's surface.
        let rounding = 16.0 * slop(bounds.min.abs().max(bounds.max.abs()).to_f64());
        let bounds = bounds.expanded((radius + rounding) as f32);
        if bounds.contains(eye) {
            return false;
        }
        let eye = eye.to_f64();
        let shadow_of = |(wall, facet): (WallHandle, u32)| {
            let obstacle = queries.walls.find(wall)?.facet(facet);
            Some(Shadow { eye, obstacle })
        };
        let covers = |shadow: Shadow<N>| shadow.corner_outside(bounds).is_none();
        if self.blocker.and_then(shadow_of).is_some_and(covers) {
            return true;
        }

        let Some(first) = queries.wall_between(eye, bounds.centre().to_f64(), mask) else {
            return false;
        };
        self.blocker = Some(first);
        let Some(shadow) = shadow_of(first) else {
            return false;
        };
        let Some(corner) = shadow.corner_outside(bounds) else {
            return true;
        };
        // The shadows of a mesh's facets seldom overlap.
        let second = queries.wall_between(eye, corner, mask);
        let second = second
            .filter(|&(wall, _)| wall != first.0)
            .and_then(shadow_of);
        second.is_some_and(|second| shadow.covers_with(&second, bounds))
    }

    #[inline(always)]
    fn holds_for(&self, queries: &Queries<'_, N>, mask: u32, radius: f64) -> bool {
        self.key == key_of(queries, mask, radius) && queries.cx.options.uses_caches
    }

    #[inline(always)]
    fn forget_if_stale(&mut self, queries: &Queries<'_, N>, mask: u32, radius: f64) {
        if !self.holds_for(queries, mask, radius) {
            *self = Self {
                key: key_of(queries, mask, radius),
                ..Self::default()
            };
        }
    }

    /// The wall that was in the way of the last line which was not clear.
    pub fn blocker(&self, queries: &Queries<'_, N>) -> Option<Convex<N>> {
        let (wall, facet) = self.blocker?;
        Some(queries.walls.find(wall)?.facet(facet))
    }

    /// Keeps a line if it has the clearance that is next to try, and says whether it has.
    fn try_clearance(&mut self, sight: &Sight<'_, N>) -> bool {
        let [from, to] = [sight.path[0], sight.path[1]];
        let widest = (to - from).length() as f32 * f32::from(1u16 << MAX_DOUBLINGS) / 2.0;
        let clearance = widest / f32::from(1u16 << (self.halvings + MAX_DOUBLINGS));
        let cast = BallCast {
            from,
            delta: to - from,
            radius: f64::from(clearance) * 1.01 + sight.radius + slop(to),
        };
        let Queries { walls, cx, .. } = sight.queries;
        let set = cx.options.instruction_set;
        if walls.clear_fraction(set, cast, sight.blockers.mask) < 1.0 {
            self.halvings = MAX_HALVINGS.min(self.halvings + 1);
            return false;
        }
        self.from = from.to_f32();
        self.to = to.to_f32();
        self.clearance = clearance;
        self.halvings = (self.halvings - 1).max(-MAX_DOUBLINGS);
        true
    }

    /// Asks the walls whether the line is clear, and keeps what that shows.
    #[inline(never)]
    fn cast(&mut self, sight: &Sight<'_, N>) -> bool {
        let queries = sight.queries;
        let mask = sight.blockers.mask;
        let [from, to] = [sight.path[0], sight.path[1]];
        let end = stop_short(from, to);
        if let Some(blocker) = self.blocker(queries)
            && Convex::ball(from, 0.0)
                .sweep(end - from, &blocker)
                .is_some()
        {
            return false;
        }
        // A second try costs less than the exact cast, and spares those of the next ticks.
        let has_clearance = self.try_clearance(sight)
            || (self.halvings < MAX_HALVINGS && self.try_clearance(sight));
        if has_clearance {
            self.blocker = None;
            return sight.is_clear_of_solids();
        }
        self.blocker = queries.wall_between(from, end, mask);
        if self.blocker.is_some() {
            false
        } else if sight.radius == 0.0 {
            sight.is_clear_of_solids()
        } else {
            sight.is_clear()
        }
    }
}

#[inline(always)]
fn key_of<const N: usize>(queries: &Queries<'_, N>, mask: u32, radius: f64) -> u64 {
    let radius_bits = u64::from((radius as f32).to_bits()) << 32;
    queries.walls.digest() ^ radius_bits ^ u64::from(mask)
}
