//! The walls of a world: a version that snapshots share, and that is copied only to be changed.

use std::sync::Arc;

use super::WallState;
use crate::geometry::{BallCast, Convex, Tree};
use crate::handle::{Handle, Slots};
use crate::math::mix;
use crate::{Error, InstructionSet, WallHandle};

#[derive(Clone, Debug, Default)]
pub(crate) struct Walls<const N: usize> {
    pub slots: Slots<WallHandle, Arc<WallState<N>>>,
    /// Over the slots as they were at some time. Whatever is in a slot now is tried, which does no harm.
    settled: Arc<Tree<N>>,
    /// The slots filled since then.
    recent: Vec<u32>,
    /// Over the first `indexed` of those.
    recent_tree: Arc<Tree<N>>,
    indexed: usize,
    removals: usize,
    digest: u64,
}

impl<const N: usize> Walls<N> {
    pub fn from_slots(slots: Slots<WallHandle, Arc<WallState<N>>>) -> Self {
        let digest = slots.iter().fold(0, |digest, (handle, wall)| {
            digest ^ mix(wall.digest ^ handle.to_bits())
        });
        Self {
            recent: slots
                .iter()
                .map(|(handle, _)| handle.slot() as u32)
                .collect(),
            digest,
            slots,
            ..Self::default()
        }
    }

    pub fn add(&mut self, wall: Arc<WallState<N>>) -> WallHandle {
        let digest = wall.digest;
        let handle = self.slots.insert(wall);
        self.recent.push(handle.slot() as u32);
        self.digest ^= mix(digest ^ handle.to_bits());
        handle
    }

    pub fn remove(&mut self, handle: WallHandle) -> Result<(), Error> {
        self.digest ^= mix(self.slots.remove(handle)?.digest ^ handle.to_bits());
        self.removals += 1;
        Ok(())
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// So few changes that rebuilding the whole tree would cost more than it saves.
    fn is_nearly_settled(&self) -> bool {
        self.recent.len() + self.removals < 4 * self.slots.slot_count().isqrt().saturating_sub(8)
    }

    pub fn needs_index(&self) -> bool {
        self.indexed < self.recent.len() || (self.removals > 0 && !self.is_nearly_settled())
    }

    pub fn index(&mut self) {
        let item = |slot: u32| Some((self.slots.at(slot as usize)?.1.bounds, slot));
        if self.is_nearly_settled() {
            self.recent_tree = Arc::new(Tree::new(
                self.recent.iter().filter_map(|&slot| item(slot)).collect(),
                &[],
            ));
        } else {
            self.settled = Arc::new(Tree::new(
                (0..self.slots.slot_count() as u32)
                    .filter_map(item)
                    .collect(),
                &[],
            ));
            (self.recent, self.recent_tree, self.removals) = Default::default();
        }
        self.indexed = self.recent.len();
    }

    /// Visits each facet that a ball may touch on its way, among the walls in `mask`. `visit` returns the share of
    /// the way beyond which nothing matters.
    #[inline]
    pub fn cast(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        mask: u32,
        mut visit: impl FnMut(WallHandle, u32, &Convex<N>) -> f64,
    ) {
        self.near(set, cast, mask, |handle, wall, facet, _| {
            visit(handle, facet, &wall.facet(facet))
        });
    }

    /// A share of its way for which a ball is sure to touch no wall. Quicker than a sweep, and sometimes less.
    pub fn clear_share(&self, set: InstructionSet, cast: BallCast<N>, mask: u32) -> f64 {
        let mut clear = 1.0f64;
        self.near(set, cast, mask, |_, wall, facet, earliest| {
            let exact = || {
                Convex::ball(cast.from, cast.radius)
                    .sweep(cast.delta, &wall.facet(facet))
                    .map_or(1.0, |touch| touch.fraction)
            };
            clear = clear.min(if wall.is_solid() { exact() } else { earliest });
            if clear == 0.0 { -1.0 } else { clear }
        });
        clear
    }

    #[inline]
    fn near(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        mask: u32,
        mut visit: impl FnMut(WallHandle, &WallState<N>, u32, f64) -> f64,
    ) {
        let limit = std::cell::Cell::new(1.0);
        let mut try_wall = |slot: u32, _: f64| {
            if let Some((handle, wall)) = self
                .slots
                .at(slot as usize)
                .filter(|(_, wall)| wall.wall.layers & mask != 0)
            {
                wall.cast(set, cast, limit.get(), |facet, earliest| {
                    limit.set(visit(handle, wall, facet, earliest));
                    limit.get()
                });
            }
            limit.get()
        };
        if self.slots.slot_count() == 1 {
            try_wall(0, 0.0);
            return;
        }
        self.settled.cast(set, cast, 1.0, &mut try_wall);
        self.recent_tree.cast(set, cast, limit.get(), &mut try_wall);
        self.recent[self.indexed..]
            .iter()
            .for_each(|&slot| _ = try_wall(slot, 0.0));
    }
}
