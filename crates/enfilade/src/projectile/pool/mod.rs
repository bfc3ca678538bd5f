//! Where projectiles are kept.
//!
//! A projectile is a row and a slot. Rows hold paths and colours, in chunks that each hold one
//! [`Group`], and they move as others come and go. The order of rows never affects a result. A slot
//! never moves, and leads to the rest.

mod chunk;
mod columns;
mod digest;
mod paths;
mod quota;
mod records;
mod rows;
mod saved;
mod slots;
mod teams;
mod wake;

use std::ops::Range;
use std::sync::Mutex;

use serde::Serialize;

use self::chunk::Row;
pub(super) use self::chunk::{Chunk, ChunkHeader, ChunkMut};
pub(super) use self::columns::Motions;
use self::digest::Digests;
use self::quota::Quota;
use self::rows::Rows;
pub(super) use self::rows::RowsMut;
pub(crate) use self::saved::{SavedPool, SavedProjectile};
pub(super) use self::slots::{Identity, SlotTable};
use self::teams::Teams;
pub(super) use self::wake::{Wake, Wakes};
use crate::colour::Colour;
use crate::defs::Catalog;
use crate::flight::{FlightMode, Path, Steering};
use crate::limits;
use crate::math::Vector;
use crate::math::simd::{ROWS, prefetch};
use crate::store::reusing_clone;
use crate::tag::Tag;
use crate::time::Clock;

/// Ends a list of slots or chunks.
const NONE: u32 = u32::MAX;

/// What the projectiles of one chunk have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Group {
    /// The number of their kind in the catalog.
    pub kind: u32,
    pub clock: Clock,
    pub mode: FlightMode,
}

/// Where a projectile's row is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Location {
    pub chunk: usize,
    pub row: usize,
}

/// What the pool needs to add a projectile.
pub(super) struct NewProjectile<const N: usize> {
    pub group: Group,
    pub family: u32,
    pub identity: Identity<N>,
    pub path: Path<N>,
    pub colour: Colour,
    pub wake: Wake,
}

pub(super) struct Pool<const N: usize> {
    pub rows: Rows<N>,
    pub slots: SlotTable<N>,
    pub quota: Quota,
    pub teams: Teams,
    /// A tick has begun, and the kernel has yet to fly the rows.
    pub awaits_kernel: bool,
    /// The wrapping number of the kernel's next tick, in which it looks at each row that changes.
    pub next_tick: u8,
    /// By clock, kind and mode: the group's last chunk, which is the only one that may have room.
    last_chunks: [Vec<u32>; limits::CLOCKS as usize],
    first_free_chunk: u32,
    digests: Mutex<Digests>,
}
reusing_clone!([const N: usize] Pool<N> {
    rows, slots, quota, teams, awaits_kernel, next_tick, last_chunks, first_free_chunk,
} scratch {
    digests,
});

impl<const N: usize> Pool<N> {
    /// Reserves address space for a full pool. The system only backs the part that is used.
    pub fn new(capacity: u32, catalog: &Catalog<N>) -> Self {
        let mut pool = Self {
            rows: Rows::default(),
            slots: SlotTable::new(),
            quota: Quota::new(capacity),
            teams: Teams::default(),
            awaits_kernel: false,
            next_tick: 0,
            last_chunks: Default::default(),
            first_free_chunk: NONE,
            digests: Mutex::default(),
        };
        let part_filled = (4 * catalog.kinds.len() + 4).min(1024);
        pool.rows.reserve(capacity as usize / ROWS + part_filled);
        pool.slots.reserve(capacity as usize);
        pool.quota.set_reserves(&catalog.reserves);
        pool
    }

    /// Reserves what another pool has, so that copying that one into this allocates nothing.
    pub fn reserve_like(&mut self, other: &Self) {
        self.rows.reserve(other.rows.capacity());
        self.slots.reserve(other.slots.capacity());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.quota.live()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a projectile for which there is room, and gives its slot.
    #[inline(always)]
    pub fn insert(&mut self, new: NewProjectile<N>) -> u32 {
        debug_assert!(self.quota.has_room(new.family));
        self.quota.add(new.family);
        self.teams
            .note(new.group.kind, new.identity.data.source.team);
        let row = Row {
            slot: self.slots.insert(new.identity),
            path: new.path,
            colour: new.colour,
            previous: None,
        };
        self.add_row(new.group, &row, new.wake);
        row.slot
    }

    #[inline]
    pub fn remove(&mut self, slot: u32, family: u32) {
        self.quota.remove(family);
        self.remove_row(slot);
        self.slots.remove(slot);
    }

    /// Moves a projectile to a chunk of another group. It must then be woken.
    pub fn regroup(&mut self, slot: u32, group: Group) {
        if self.group(slot) != group {
            let row = self.row(self.slots.location(slot));
            self.remove_row(slot);
            self.add_row(group, &row, Wake(0));
            self.teams
                .note(group.kind, self.slots.data(slot).source.team);
        }
    }

    pub fn set_team(&mut self, slot: u32, team: Option<Tag>) {
        self.slots.data_mut(slot).source.team = team;
        self.teams.note(self.group(slot).kind, team);
    }

    #[inline(always)]
    fn row(&self, Location { chunk, row }: Location) -> Row<N> {
        self.rows.chunks()[chunk].row(&self.rows.headers()[chunk], row)
    }

    #[inline]
    fn last_chunk(&mut self, group: Group) -> &mut u32 {
        let last_chunks = &mut self.last_chunks[usize::from(group.clock.0 % limits::CLOCKS)];
        let first_of_kind = group.kind as usize * FlightMode::COUNT;
        if last_chunks.len() <= first_of_kind {
            last_chunks.resize(first_of_kind + FlightMode::COUNT, NONE);
        }
        &mut last_chunks[first_of_kind + group.mode as usize]
    }

    #[inline(always)]
    fn add_row(&mut self, group: Group, values: &Row<N>, wake: Wake) {
        let mut last = *self.last_chunk(group);
        let header = self.rows.headers().get(last as usize);
        if header.is_none_or(|header| header.len as usize == ROWS) {
            last = self.open_chunk(group, last);
        }
        let mut chunk = self.rows.chunk_mut(last as usize);
        let row = chunk.header.len as usize % ROWS;
        chunk.header.len += 1;
        chunk.set_row(row, values);
        chunk.wakes.set(row, wake, self.next_tick);
        let location = Location {
            chunk: last as usize,
            row,
        };
        self.slots.set_location(values.slot, location);
    }

    /// Gives a group a new last chunk, after the one that is full.
    #[cold]
    fn open_chunk(&mut self, group: Group, full: u32) -> u32 {
        let header = ChunkHeader {
            link: full,
            ..ChunkHeader::new(group)
        };
        let mut chunk = self.first_free_chunk;
        if chunk == NONE {
            chunk = self.rows.push(header);
        } else {
            let free = self.rows.chunk_mut(chunk as usize).header;
            self.first_free_chunk = std::mem::replace(free, header).link;
        }
        *self.last_chunk(group) = chunk;
        chunk
    }

    /// Fills the gap with the group's last row.
    #[inline(always)]
    fn remove_row(&mut self, slot: u32) {
        let gap = self.slots.location(slot);
        let group = self.rows.headers()[gap.chunk].group;
        let last_chunk = *self.last_chunk(group);

        let mut source = self.rows.chunk_mut(last_chunk as usize);
        source.header.len -= 1;
        let row = source.header.len as usize % ROWS;
        source.note_change(row);
        let values = source.chunk.row(source.header, row);
        let (wake, tick) = (source.wakes.times[row], source.wakes.ticks[row]);
        // The next removals will move the rows before it.
        self.slots
            .prefetch(source.chunk.slot[row.saturating_sub(4)]);
        if row == 0 {
            let full = std::mem::replace(&mut source.header.link, self.first_free_chunk);
            self.first_free_chunk = last_chunk;
            *self.last_chunk(group) = full;
        }

        let mut destination = self.rows.chunk_mut(gap.chunk);
        destination.set_row(gap.row, &values);
        destination.wakes.set(gap.row, wake, tick);
        self.slots.set_location(values.slot, gap);
    }

    /// Prefetches what changing or ending a projectile will write to. Its slot may have been freed.
    #[inline]
    pub fn prefetch_row(&self, slot: u32) {
        self.slots.prefetch_data(slot);
        let Location { chunk, row } = self.slots.location(slot);
        if let Some(chunk) = self.rows.chunks().get(chunk) {
            chunk.prefetch_path(row);
            prefetch(&raw const chunk.colour[row]);
        }
    }

    #[inline]
    pub fn group(&self, slot: u32) -> Group {
        self.rows.headers()[self.slots.location(slot).chunk].group
    }

    #[inline(always)]
    pub fn path(&self, slot: u32) -> Path<N> {
        self.row(self.slots.location(slot)).path
    }

    #[inline]
    pub fn colour(&self, slot: u32) -> Colour {
        self.row(self.slots.location(slot)).colour
    }

    /// Where a projectile was at the start of the last tick, if its path does not say.
    #[inline]
    pub fn previous(&self, slot: u32) -> Option<Vector<N>> {
        self.row(self.slots.location(slot)).previous
    }

    /// A projectile's chunk, and its row in that.
    #[inline(always)]
    pub fn row_mut(&mut self, slot: u32) -> (ChunkMut<'_, N>, usize) {
        let Location { chunk, row } = self.slots.location(slot);
        (self.rows.chunk_mut(chunk), row)
    }

    /// Changes a path from its start. The projectile must then be woken.
    #[inline]
    pub fn set_steering(&mut self, slot: u32, steering: &Steering<N>) {
        let (mut chunk, row) = self.row_mut(slot);
        chunk.set_steering(row, steering);
    }

    #[inline]
    pub fn set_colour(&mut self, slot: u32, colour: Colour) {
        let (mut chunk, row) = self.row_mut(slot);
        chunk.note_change(row);
        chunk.chunk.colour[row] = colour;
    }

    #[inline]
    pub fn set_wake(&mut self, slot: u32, wake: Wake) {
        let Location { chunk, row } = self.slots.location(slot);
        self.set_wakes(chunk, row..row + 1, wake);
    }

    #[inline]
    pub fn set_wakes(&mut self, chunk: usize, rows: Range<usize>, wake: Wake) {
        self.rows.set_wakes(chunk, rows, wake, self.next_tick);
    }

    /// Whether rows, slots, the lists of chunks and the counts all agree.
    pub fn validate(&self, catalog: &Catalog<N>) -> bool {
        let rows_point_at_slots = self
            .rows
            .headers()
            .iter()
            .enumerate()
            .all(|(chunk, header)| {
                (0..header.len as usize).all(|row| {
                    let slot = self.rows.chunks()[chunk].slot[row];
                    self.slots.serial(slot) != 0
                        && self.slots.location(slot) == Location { chunk, row }
                })
            });
        let row_count: usize = self
            .rows
            .headers()
            .iter()
            .map(|header| header.len as usize)
            .sum();
        let families = self
            .slots
            .live()
            .map(|slot| catalog.kind(self.group(slot).kind).family);
        self.slots.validate()
            && rows_point_at_slots
            && row_count == self.len()
            && self.validate_chunk_lists()
            && self.validate_teams()
            && self.quota.validate(families)
    }

    /// Whether each chunk is in one list, and only a group's last chunk has room.
    fn validate_chunk_lists(&self) -> bool {
        let list = |first: u32| {
            let header = |chunk: u32| self.rows.headers().get(chunk as usize);
            std::iter::successors(header(first), move |last| header(last.link))
        };
        let mut listed = 0;
        for &last in self.last_chunks.iter().flatten() {
            for (depth, header) in list(last).enumerate() {
                let least = if depth == 0 { 1 } else { ROWS as u32 };
                if header.len < least || header.group != self.rows.headers()[last as usize].group {
                    return false;
                }
                listed += 1;
            }
        }
        list(self.first_free_chunk).all(|header| header.len == 0)
            && listed + list(self.first_free_chunk).count() == self.rows.headers().len()
    }
}
