//! All the walls of a world, and their broad phase.

use std::cell::Cell;
use std::sync::Arc;

use super::WallState;
use crate::error::Error;
use crate::geometry::{BallCast, Convex, Tree};
use crate::handle::{Handle, WallHandle};
use crate::math::{InstructionSet, mix};
use crate::store::Slots;
use crate::tag::Tag;

/// The broad phase is two trees, so that adding a few walls does not rebuild the one over them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Walls<const N: usize> {
    slots: Slots<WallHandle, Arc<WallState<N>>>,
    /// Over the slots as they were at the last rebuild. Whatever is in a slot now is tried, which
    /// does no harm.
    main_tree: Arc<Tree<N>>,
    /// The slots that have been filled since then.
    recent: Vec<u32>,
    /// Over the first `recent_indexed` of those.
    recent_tree: Arc<Tree<N>>,
    recent_indexed: usize,
    /// Since the last rebuild.
    removals: usize,
    digest: u64,
}

impl<const N: usize> Walls<N> {
    pub fn from_slots(slots: Slots<WallHandle, Arc<WallState<N>>>) -> Self {
        let mut walls = Self::default();
        for (handle, wall) in slots.iter() {
            walls.recent.push(handle.slot() as u32);
            walls.digest ^= digest_of(handle, wall);
        }
        Self { slots, ..walls }
    }

    pub fn slots(&self) -> &Slots<WallHandle, Arc<WallState<N>>> {
        &self.slots
    }

    #[inline]
    pub fn find(&self, handle: WallHandle) -> Option<&WallState<N>> {
        self.slots.find(handle).map(Arc::as_ref)
    }

    #[inline]
    pub fn surface(&self, handle: WallHandle, facet: u32) -> Option<Tag> {
        self.find(handle)?.surface(facet)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Stands for them all, in checksums and in caches.
    #[inline]
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn add(&mut self, wall: WallState<N>) -> WallHandle {
        let wall = Arc::new(wall);
        let handle = self.slots.insert(wall.clone());
        self.recent.push(handle.slot() as u32);
        self.digest ^= digest_of(handle, &wall);
        handle
    }

    pub fn remove(&mut self, handle: WallHandle) -> Result<(), Error> {
        let wall = self.slots.remove(handle)?;
        self.digest ^= digest_of(handle, &wall);
        self.removals += 1;
        Ok(())
    }

    /// Whether there are so many changes that rebuilding the main tree saves more than it costs.
    fn is_worth_rebuilding(&self) -> bool {
        self.recent.len() + self.removals >= 4 * self.slots.slot_count().isqrt().saturating_sub(8)
    }

    pub(super) fn needs_index(&self) -> bool {
        self.recent_indexed < self.recent.len() || (self.removals > 0 && self.is_worth_rebuilding())
    }

    pub(super) fn update_index(&mut self) {
        if self.is_worth_rebuilding() {
            self.main_tree = self.tree_over(0..self.slots.slot_count() as u32);
            self.recent.clear();
            self.recent_tree = Arc::default();
            self.removals = 0;
        } else {
            self.recent_tree = self.tree_over(self.recent.iter().copied());
        }
        self.recent_indexed = self.recent.len();
    }

    fn tree_over(&self, slots: impl Iterator<Item = u32>) -> Arc<Tree<N>> {
        let items = slots.filter_map(|slot| {
            let (_, wall) = self.slots.at(slot as usize)?;
            Some((wall.bounds, slot))
        });
        Arc::new(Tree::new(items.collect(), &[]))
    }

    /// Visits each facet that a moving ball may touch, among the walls in `mask`. `visit` returns
    /// the fraction of the cast beyond which nothing matters.
    #[inline]
    pub fn visit_facets(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        mask: u32,
        mut visit: impl FnMut(WallHandle, u32, &Convex<N>) -> f64,
    ) {
        self.traverse(set, cast, mask, |handle, wall, facet, _| {
            visit(handle, facet, &wall.facet(facet))
        });
    }

    /// A fraction of a cast for which the ball is sure to touch no wall. This is quicker than a
    /// sweep, and may give less.
    pub fn clear_fraction(&self, set: InstructionSet, cast: BallCast<N>, mask: u32) -> f64 {
        let ball = Convex::ball(cast.from, cast.radius);
        let mut clear = 1.0f64;
        self.traverse(set, cast, mask, |_, wall, facet, lower_bound| {
            let fraction = if wall.is_convex() {
                ball.sweep(cast.delta, &wall.facet(facet))
                    .map_or(1.0, |hit| hit.fraction)
            } else {
                lower_bound
            };
            clear = clear.min(fraction);
            if clear == 0.0 { -1.0 } else { clear }
        });
        clear
    }

    /// `visit` is given a wall, a facet, and a fraction before which that cannot be touched.
    #[inline]
    fn traverse(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        mask: u32,
        mut visit: impl FnMut(WallHandle, &WallState<N>, u32, f64) -> f64,
    ) {
        let max_fraction = Cell::new(1.0);
        let mut try_wall = |slot: u32, _: f64| {
            if let Some((handle, wall)) = self.slots.at(slot as usize)
                && wall.wall.layers & mask != 0
            {
                wall.cast(set, cast, max_fraction.get(), |facet, lower_bound| {
                    max_fraction.set(visit(handle, wall, facet, lower_bound));
                    max_fraction.get()
                });
            }
            max_fraction.get()
        };
        if self.slots.slot_count() == 1 {
            try_wall(0, 0.0);
            return;
        }
        self.main_tree.cast(set, cast, 1.0, &mut try_wall);
        self.recent_tree
            .cast(set, cast, max_fraction.get(), &mut try_wall);
        for &slot in &self.recent[self.recent_indexed..] {
            try_wall(slot, 0.0);
        }
    }
}

fn digest_of<const N: usize>(handle: WallHandle, wall: &WallState<N>) -> u64 {
    mix(wall.digest ^ handle.to_bits())
}
