//! The index of things that move: a uniform grid of balls.
//!
//! Each thing is a ball around its whole move in the tick. The grid covers the two axes on which
//! the balls spread most, and wraps around, so it needs no bounds. Each cell has a linked list of
//! the balls in it, and a mask of which of its 4 × 4 subcells they cover.
//!
//! A ball is inserted larger than it is, by two amounts:
//!
//! - The *reach* of a typical projectile's sweep in one tick. Such a projectile then looks in only
//!   the cell under the middle of its sweep, and first at only one bit of that cell's mask.
//! - A *margin*, as in a fat AABB. The ball is inserted again only once it has moved out of that.

mod ball;
mod broad_phase;
mod layout;
mod query;
#[cfg(test)]
mod tests;
mod update;

pub(crate) use self::ball::{Ball, SweptBall};
pub(crate) use self::broad_phase::BroadPhaseScratch;
use self::layout::{Layout, Rect};
use crate::store::reusing_clone;

/// Up to this many balls are quicker to test one by one.
pub(crate) const FEW_BALLS: usize = 8;
/// The most balls that are kept out of the cells, and tested one by one.
pub(crate) const MAX_UNGRIDDED: usize = 32;

/// The end of a cell's list.
const NO_ENTRY: u32 = u32::MAX;

/// A set of balls, each known by its index, which is called its id.
#[derive(Debug, Default)]
pub(crate) struct Grid<const N: usize> {
    /// By id.
    balls: Vec<Ball<N>>,
    /// By id.
    proxies: Vec<Proxy<N>>,
    /// The ids that are not in cells, as there are few balls in all or these are too wide.
    ungridded: Vec<u32>,
    layout: Layout,
    /// By cell, a bit for each subcell that a ball covers. It is empty if no ball is in a cell.
    masks: Vec<u16>,
    /// By cell, its first entry. It means nothing where the mask is zero.
    heads: Vec<u32>,
    entries: Vec<Entry>,
    /// Scratch for the ids of balls that have left their proxies.
    moved: Vec<u32>,
    /// How many more balls may be inserted again before the whole grid is rebuilt.
    reinsertions_left: usize,
    /// The number of entries at the last rebuild.
    rebuilt_entries: usize,
}
reusing_clone!([const N: usize] Grid<N> {
    balls, proxies, ungridded, layout, masks, heads, entries, moved, reinsertions_left,
    rebuilt_entries,
});

/// What the cells hold for a ball.
#[derive(Clone, Copy, Debug)]
struct Proxy<const N: usize> {
    /// The ball when it was last inserted, with its margin.
    fat: Ball<N>,
    /// Entries are never removed: those for this id that come before this one are stale.
    first_entry: u32,
}

impl<const N: usize> Proxy<N> {
    const NONE: Self = Self {
        fat: Ball::ABSENT,
        first_entry: NO_ENTRY,
    };

    /// Whether the square around `ball` is within the square around the fat ball.
    #[inline]
    fn encloses(&self, ball: &Ball<N>) -> bool {
        (ball.centre - self.fat.centre).max_abs() <= self.fat.radius - ball.radius
    }

    /// The subcells that it covers, reach included.
    #[inline]
    fn subcells(&self, layout: &Layout) -> Rect {
        layout.subcells_under(self.fat.centre, self.fat.radius + layout.reach)
    }
}

/// A link in a cell's list.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    id: u32,
    next: u32,
}

impl<const N: usize> Grid<N> {
    /// With few balls it has none, and tests each.
    #[inline]
    pub fn has_cells(&self) -> bool {
        !self.masks.is_empty()
    }

    /// The index and id of each entry in a cell, stale ones included.
    #[inline]
    fn entries_in(&self, x: i32, y: i32) -> impl Iterator<Item = (u32, u32)> {
        let cell = self.layout.cell_index(x, y);
        let mut next = if self.masks[cell] == 0 {
            NO_ENTRY
        } else {
            self.heads[cell]
        };
        std::iter::from_fn(move || {
            let index = next;
            let entry = self.entries.get(index as usize)?;
            next = entry.next;
            Some((index, entry.id))
        })
    }
}
