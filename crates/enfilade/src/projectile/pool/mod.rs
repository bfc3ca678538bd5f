//! Where projectiles are kept.
//!
//! A projectile is a row and a slot. Rows hold what every tick needs, in chunks that each hold one
//! [`Group`], and they move as others come and go. The order of rows never affects a result. A slot
//! never moves, and holds the rest.

mod chunk;
mod digest;
mod previous;
mod quota;
mod saved;
mod slots;
mod steering;
mod wake;

use serde::Serialize;

pub(super) use self::chunk::Chunk;
use self::quota::Quota;
pub(crate) use self::saved::{SavedPool, SavedProjectile};
pub(super) use self::slots::SlotTable;
pub(super) use self::steering::SteeringColumns;
pub(super) use self::wake::Wake;
use crate::defs::Catalog;
use crate::flight::{FlightMode, Motion, Steering};
use crate::limits;
use crate::math::Vector;
use crate::math::simd::{ROWS, write_row};
use crate::store::reusing_clone;
use crate::time::{Clock, Time};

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

#[derive(Clone, Copy, Debug)]
pub(super) struct ChunkHeader {
    pub group: Group,
    /// 0 for a free chunk.
    pub len: u32,
    /// The group's chunk before this, which is full. For a free chunk, the next free chunk.
    link: u32,
}

/// Where a projectile's row is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Location {
    pub chunk: usize,
    pub row: usize,
}

pub(super) struct Pool<const N: usize> {
    pub chunks: Vec<Chunk<N>>,
    /// One for each chunk.
    pub headers: Vec<ChunkHeader>,
    pub steering: SteeringColumns<N>,
    pub slots: SlotTable<N>,
    pub quota: Quota,
    /// A tick has begun, and the kernel has yet to fly the rows.
    pub awaits_kernel: bool,
    /// By clock, kind and mode: the group's last chunk, which is the only one that may have room.
    last_chunks: [Vec<u32>; limits::CLOCKS as usize],
    first_free_chunk: u32,
}
reusing_clone!([const N: usize] Pool<N> {
    chunks, headers, steering, slots, quota, awaits_kernel, last_chunks, first_free_chunk,
});

impl<const N: usize> Pool<N> {
    /// Reserves address space for a full pool. The system only backs the part that is used.
    pub fn new(capacity: u32, catalog: &Catalog<N>) -> Self {
        let part_filled = (4 * catalog.kinds.len() + 4).min(1024);
        let max_chunks = capacity as usize / ROWS + part_filled;
        let mut quota = Quota::new(capacity);
        quota.set_reserves(&catalog.reserves);
        Self {
            chunks: Vec::with_capacity(max_chunks),
            headers: Vec::with_capacity(max_chunks),
            steering: SteeringColumns::new(max_chunks),
            slots: SlotTable::new(capacity),
            quota,
            awaits_kernel: false,
            last_chunks: Default::default(),
            first_free_chunk: NONE,
        }
    }

    /// Reserves what another pool has, so that copying that one into this allocates nothing.
    pub fn reserve_like(&mut self, other: &Self) {
        fn reserve<T>(ours: &mut Vec<T>, theirs: &Vec<T>) {
            ours.reserve_exact(theirs.capacity().saturating_sub(ours.len()));
        }
        reserve(&mut self.chunks, &other.chunks);
        reserve(&mut self.headers, &other.headers);
        reserve(&mut self.slots.slots, &other.slots.slots);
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
    #[inline]
    pub fn insert(
        &mut self,
        group: Group,
        family: u32,
        born: Time,
        motion: &Motion<N>,
        wake: Wake,
    ) -> u32 {
        debug_assert!(self.quota.has_room(family));
        self.quota.add(family);
        let slot = self.slots.insert(born);
        self.add_row(slot, group, motion, motion.position, wake);
        slot
    }

    #[inline]
    pub fn remove(&mut self, slot: u32, family: u32) {
        self.quota.remove(family);
        self.remove_row(slot);
        self.slots.remove(slot);
    }

    /// Moves a projectile to a chunk of another group.
    pub fn regroup(&mut self, slot: u32, group: Group) {
        if self.group(slot) == group {
            return;
        }
        let location = self.slots.location(slot);
        let motion = self.motion(slot);
        let steering = self.steering(slot);
        let previous = self.previous(location);
        let wake = self.chunks[location.chunk].wakes()[location.row];
        self.remove_row(slot);
        self.add_row(slot, group, &motion, previous, wake);
        self.set_steering(slot, &steering);
    }

    #[inline]
    fn last_chunk(&mut self, group: Group) -> &mut u32 {
        let last_chunks = &mut self.last_chunks[usize::from(group.clock.0)];
        let first_of_kind = group.kind as usize * FlightMode::COUNT;
        if last_chunks.len() <= first_of_kind {
            last_chunks.resize(first_of_kind + FlightMode::COUNT, NONE);
        }
        &mut last_chunks[first_of_kind + group.mode as usize]
    }

    #[inline]
    fn add_row(
        &mut self,
        slot: u32,
        group: Group,
        motion: &Motion<N>,
        previous: Vector<N>,
        wake: Wake,
    ) {
        let mut last = *self.last_chunk(group);
        if self
            .headers
            .get(last as usize)
            .is_none_or(|header| header.len as usize == ROWS)
        {
            last = self.open_chunk(ChunkHeader {
                group,
                len: 0,
                link: last,
            });
        }
        let header = &mut self.headers[last as usize];
        let chunk = &mut self.chunks[last as usize];
        // Here and elsewhere, the remainder only spares bounds checks.
        let row = header.len as usize % ROWS;
        header.len += 1;
        chunk.set_motion(row, motion);
        chunk.set_previous(row, previous);
        if row == 0 {
            chunk.first_wake = wake;
        }
        chunk.set_wake(row, wake);
        chunk.slot[row] = slot;
        self.slots.set_location(
            slot,
            Location {
                chunk: last as usize,
                row,
            },
        );
    }

    #[cold]
    fn open_chunk(&mut self, header: ChunkHeader) -> u32 {
        let mut chunk = self.first_free_chunk;
        if chunk == NONE {
            chunk = self.chunks.len() as u32;
            self.chunks.push(Chunk::EMPTY);
            self.headers.push(header);
        } else {
            self.first_free_chunk = self.headers[chunk as usize].link;
            self.headers[chunk as usize] = header;
        }
        *self.last_chunk(header.group) = chunk;
        chunk
    }

    /// Fills the gap with the group's last row.
    #[inline]
    fn remove_row(&mut self, slot: u32) {
        let gap = self.slots.location(slot);
        let group = self.headers[gap.chunk].group;
        let chunk = *self.last_chunk(group) as usize;
        self.headers[chunk].len -= 1;
        let last = Location {
            chunk,
            row: self.headers[chunk].len as usize % ROWS,
        };
        self.move_row(last, gap, group.mode);
        // The next removals will move the rows before it.
        self.slots
            .prefetch(self.chunks[chunk].slot[last.row.saturating_sub(4)]);

        if last.row == 0 {
            *self.last_chunk(group) = self.headers[chunk].link;
            self.headers[chunk].link = self.first_free_chunk;
            self.first_free_chunk = chunk as u32;
        }
    }

    #[inline(always)]
    fn move_row(&mut self, from: Location, to: Location, mode: FlightMode) {
        let source = &self.chunks[from.chunk];
        let motion = source.motion(from.row);
        let wake = source.wakes()[from.row];
        let slot = source.slot[from.row];
        let can_retrace = !source.has_previous.contains(from.row)
            && source.seconds_flown == self.chunks[to.chunk].seconds_flown;
        let previous = (!can_retrace).then(|| self.previous(from));

        let destination = &mut self.chunks[to.chunk];
        destination.set_motion(to.row, &motion);
        destination.set_wake(to.row, wake);
        destination.slot[to.row] = slot;
        match previous {
            Some(previous) => destination.set_previous(to.row, previous),
            None => destination.has_previous.remove(to.row),
        }
        if mode != FlightMode::Coasting {
            self.steering.set(to, &self.steering.get(from, mode));
        }
        self.slots.set_location(slot, to);
    }

    /// The chunks that hold any rows.
    pub fn used_chunks(&self) -> impl Iterator<Item = (&ChunkHeader, &Chunk<N>)> {
        self.headers
            .iter()
            .zip(&self.chunks)
            .filter(|(header, _)| header.len > 0)
    }

    /// Prefetches what ending a projectile will write to.
    #[inline]
    pub fn prefetch_row(&self, slot: u32) {
        self.slots.prefetch_data(slot);
        let location = self.slots.location(slot);
        let chunk = self.chunks.as_ptr().wrapping_add(location.chunk);
        Chunk::prefetch_row(chunk, Chunk::<N>::ALL, location.row);
        Chunk::prefetch_tail(chunk);
        self.steering.turn_rate.prefetch(location);
    }

    #[inline]
    pub fn group(&self, slot: u32) -> Group {
        self.headers[self.slots.location(slot).chunk].group
    }

    #[inline]
    pub fn motion(&self, slot: u32) -> Motion<N> {
        let Location { chunk, row } = self.slots.location(slot);
        self.chunks[chunk].motion(row)
    }

    #[inline]
    pub fn set_motion(&mut self, slot: u32, motion: &Motion<N>, wake: Wake) {
        let location = self.slots.location(slot);
        self.keep_previous(location);
        let chunk = &mut self.chunks[location.chunk];
        chunk.set_motion(location.row, motion);
        chunk.set_wake(location.row, wake);
    }

    /// Only for a projectile that is about to end, as this leaves its wake alone.
    #[inline]
    pub fn set_final_position(&mut self, slot: u32, position: Vector<N>) {
        let Location { chunk, row } = self.slots.location(slot);
        write_row(&mut self.chunks[chunk].position, row, position);
    }

    #[inline]
    pub fn set_wake(&mut self, slot: u32, wake: Wake) {
        let Location { chunk, row } = self.slots.location(slot);
        self.chunks[chunk].set_wake(row, wake);
    }

    #[inline]
    pub fn steering(&self, slot: u32) -> Steering<N> {
        let location = self.slots.location(slot);
        self.steering
            .get(location, self.headers[location.chunk].group.mode)
    }

    #[inline]
    pub fn set_steering(&mut self, slot: u32, steering: &Steering<N>) {
        let location = self.slots.location(slot);
        self.keep_previous(location);
        self.steering.set(location, steering);
    }

    /// Whether rows, slots, the lists of chunks and the counts all agree.
    pub fn validate(&self, catalog: &Catalog<N>) -> bool {
        let rows_point_at_slots = self.headers.iter().enumerate().all(|(chunk, header)| {
            (0..header.len as usize).all(|row| {
                let slot = self.chunks[chunk].slot[row];
                self.slots.serial(slot) != 0 && self.slots.location(slot) == Location { chunk, row }
            })
        });
        let row_count: usize = self.headers.iter().map(|header| header.len as usize).sum();
        let families = self
            .slots
            .live()
            .map(|slot| catalog.kind(self.group(slot).kind).family);
        self.slots.validate()
            && rows_point_at_slots
            && row_count == self.len()
            && self.validate_chunk_lists()
            && self.quota.validate(families)
    }

    /// Whether each chunk is in one list, and only a group's last chunk has room.
    fn validate_chunk_lists(&self) -> bool {
        let list = |first: u32| {
            let header = |chunk: u32| self.headers.get(chunk as usize);
            std::iter::successors(header(first), move |last| header(last.link))
        };
        let mut listed = 0;
        for &last in self.last_chunks.iter().flatten() {
            for (depth, header) in list(last).enumerate() {
                let least = if depth == 0 { 1 } else { ROWS as u32 };
                if header.len < least || header.group != self.headers[last as usize].group {
                    return false;
                }
                listed += 1;
            }
        }
        list(self.first_free_chunk).all(|header| header.len == 0)
            && listed + list(self.first_free_chunk).count() == self.headers.len()
    }
}
