//! Where projectiles are kept: rows of numbers in fixed-size chunks, each chunk holding one [`Group`].
//!
//! A row holds what every tick needs. Its slot, which a handle points at and which never moves, holds the rest.

mod column;
mod digest;
mod previous;
mod stored;

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use self::column::{OptionalColumn, SteeringColumns};
pub(crate) use self::stored::StoredPool;
use super::chunk::write;
use super::{Chunk, Extra, Motion, Steering, Story, Wake};
use crate::handle::{Arena, Handle, Key, reusing_clone};
use crate::math::simd::{ROWS, prefetch, prefetch_all};
use crate::time::Time;
use crate::{Clock, Error, ProjectileHandle, Vec3, Vector, limits};

const NONE: u32 = u32::MAX;

/// How a projectile is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    /// With no turn or acceleration of its own.
    Coasting,
    Steered,
    /// In BulletML's whole frames.
    Framed,
    /// In a body's frame.
    Attached,
    /// Straight through a wall.
    Passing,
    Resting,
    /// Still and harmless, before its life begins.
    Waiting,
}

impl Mode {
    pub fn is_in_flight(self) -> bool {
        !matches!(self, Self::Resting | Self::Waiting)
    }
}

const MODES: usize = Mode::Waiting as usize + 1;

/// What the projectiles of one chunk have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Group {
    pub kind: u32,
    pub clock: Clock,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub group: Group,
    /// Zero for a free chunk.
    pub len: u32,
    /// The group's next chunk, which is full; or the next free chunk.
    below: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub chunk: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Its place in launch order, whose low half is its handle's generation. Zero for a free slot.
    pub serial: u64,
    /// When its life begins, on its clock.
    pub born: Time,
    /// Its chunk and row, or the next free slot.
    place: u32,
    extra: Option<Key>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Family {
    live: u32,
    reserve: u32,
}

pub(crate) struct Pool<const N: usize> {
    pub chunks: Vec<Chunk<N>>,
    pub heads: Vec<Head>,
    pub turn_rate: OptionalColumn,
    pub acceleration: OptionalColumn,
    pub axis: [OptionalColumn; 3],
    pub push: [OptionalColumn; N],
    /// A tick has begun, and the kernel has yet to fly the rows.
    pub awaits_flight: bool,
    /// By clock, kind and mode: the group's last chunk, the only one that may have room.
    tops: [Vec<u32>; limits::CLOCKS as usize],
    free_chunk: u32,
    slots: Vec<Slot>,
    free_slot: u32,
    extras: Arena<Extra<N>>,
    stories: Arena<Story<N>>,
    families: Vec<Family>,
    capacity: u32,
    /// The places that are filled or reserved.
    claimed: u32,
    live: u32,
    last_serial: u64,
}
reusing_clone!([const N: usize] Pool<N> {
    chunks, heads, turn_rate, acceleration, axis, push, awaits_flight, tops, free_chunk, slots, free_slot, extras, stories, families,
    capacity, claimed, live, last_serial,
});

impl<const N: usize> Pool<N> {
    /// Reserves address space for all of it. The system only backs the part that is used.
    pub fn new(capacity: u32, kinds: usize) -> Self {
        let chunks = capacity as usize / ROWS + (4 * kinds + 4).min(1024);
        Self {
            chunks: Vec::with_capacity(chunks),
            heads: Vec::with_capacity(chunks),
            turn_rate: OptionalColumn::default(),
            acceleration: OptionalColumn::default(),
            axis: Default::default(),
            push: std::array::from_fn(|_| OptionalColumn::default()),
            awaits_flight: false,
            tops: Default::default(),
            free_chunk: NONE,
            slots: Vec::with_capacity(capacity as usize),
            free_slot: NONE,
            extras: Arena::default(),
            stories: Arena::default(),
            families: Vec::new(),
            capacity,
            claimed: 0,
            live: 0,
            last_serial: 0,
        }
    }

    /// Reserves what another pool has, so that copying that one into this allocates nothing.
    pub fn make_room_like(&mut self, other: &Self) {
        self.chunks
            .reserve_exact(other.chunks.capacity() - other.chunks.len());
        self.heads
            .reserve_exact(other.heads.capacity() - other.heads.len());
        self.slots
            .reserve_exact(other.slots.capacity() - other.slots.len());
    }

    pub fn len(&self) -> usize {
        self.live as usize
    }

    /// Sets each family's reserve.
    pub fn reserve(&mut self, reserves: &[u32]) {
        self.families.resize(reserves.len(), Family::default());
        for (family, &reserve) in self.families.iter_mut().zip(reserves) {
            family.reserve = reserve;
        }
        self.claimed = self
            .families
            .iter()
            .map(|family| family.live.max(family.reserve))
            .sum();
    }

    #[inline]
    pub fn has_room(&self, family: u32) -> bool {
        let Family { live, reserve } = self.families[family as usize];
        self.live < self.capacity && (live < reserve || self.claimed < self.capacity)
    }

    #[inline]
    pub fn count_in(&mut self, family: u32) {
        let family = &mut self.families[family as usize];
        self.claimed += u32::from(family.live >= family.reserve);
        family.live += 1;
        self.live += 1;
    }

    #[inline]
    pub fn count_out(&mut self, family: u32) {
        let family = &mut self.families[family as usize];
        family.live -= 1;
        self.claimed -= u32::from(family.live >= family.reserve);
        self.live -= 1;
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
        self.count_in(family);
        self.last_serial += if self.last_serial as u32 == u32::MAX {
            2
        } else {
            1
        };
        let record = Slot {
            serial: self.last_serial,
            born,
            place: 0,
            extra: None,
        };
        let slot = if self.free_slot == NONE {
            self.slots.push(record);
            self.slots.len() as u32 - 1
        } else {
            let slot = self.free_slot;
            self.free_slot = std::mem::replace(&mut self.slots[slot as usize], record).place;
            self.prefetch_slot(self.free_slot);
            slot
        };
        self.add_row(slot, group, motion, motion.position, wake);
        slot
    }

    #[inline]
    pub fn remove(&mut self, slot: u32, family: u32) {
        self.count_out(family);
        self.remove_row(slot);
        let vacant = Slot {
            serial: 0,
            born: Time::ZERO,
            place: self.free_slot,
            extra: None,
        };
        if let Some(extra) = std::mem::replace(&mut self.slots[slot as usize], vacant).extra {
            if let Some(story) = self.extras[extra].story {
                self.stories.remove(story);
            }
            self.extras.remove(extra);
        }
        self.free_slot = slot;
    }

    /// Makes a projectile older.
    pub fn age(&mut self, slot: u32, by: Time) {
        self.slots[slot as usize].born = self.slot(slot).born - by;
    }

    /// Moves a projectile to another group's chunk.
    pub fn regroup(&mut self, slot: u32, group: Group) {
        if self.group(slot) != group {
            let (place, steering) = (self.place(slot), self.steering(slot));
            let (motion, previous) = (self.motion(slot), self.previous(place));
            let wake = self.chunks[place.chunk].wakes()[place.row];
            self.remove_row(slot);
            self.add_row(slot, group, &motion, previous, wake);
            self.set_steering(slot, &steering);
        }
    }

    #[inline]
    fn top(&mut self, group: Group) -> &mut u32 {
        let (tops, index) = (
            &mut self.tops[usize::from(group.clock.0)],
            group.kind as usize * MODES,
        );
        if tops.len() <= index {
            tops.resize(index + MODES, NONE);
        }
        &mut tops[index + group.mode as usize]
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
        let mut top = *self.top(group);
        if self
            .heads
            .get(top as usize)
            .is_none_or(|head| head.len as usize == ROWS)
        {
            top = self.open_chunk(Head {
                group,
                len: 0,
                below: top,
            });
        }
        let (head, chunk) = (
            &mut self.heads[top as usize],
            &mut self.chunks[top as usize],
        );
        let row = head.len as usize % ROWS;
        head.len += 1;
        chunk.set_motion(row, motion);
        chunk.set_previous(row, previous);
        if row == 0 {
            chunk.first_wake = wake;
        }
        chunk.set_wake(row, wake);
        chunk.slot[row] = slot;
        self.slots[slot as usize].place = top * ROWS as u32 + row as u32;
    }

    #[cold]
    fn open_chunk(&mut self, head: Head) -> u32 {
        let mut chunk = self.free_chunk;
        if chunk == NONE {
            chunk = self.chunks.len() as u32;
            self.chunks.push(Chunk::EMPTY);
            self.heads.push(head);
        } else {
            self.free_chunk = std::mem::replace(&mut self.heads[chunk as usize], head).below;
        }
        *self.top(head.group) = chunk;
        chunk
    }

    /// Fills the gap with the group's last row.
    #[inline]
    fn remove_row(&mut self, slot: u32) {
        let gap = self.place(slot);
        let group = self.heads[gap.chunk].group;
        let top = *self.top(group) as usize;
        self.heads[top].len -= 1;
        let last = Place {
            chunk: top,
            row: self.heads[top].len as usize % ROWS,
        };

        let (from, row) = (&self.chunks[top], last.row);
        let (motion, wake, moved) = (from.motion(row), from.wakes()[row], from.slot[row]);
        let previous = (from.kept.contains(row) || from.flown != self.chunks[gap.chunk].flown)
            .then(|| self.previous(last));
        let to = &mut self.chunks[gap.chunk];
        to.set_motion(gap.row, &motion);
        to.set_wake(gap.row, wake);
        to.slot[gap.row] = moved;
        match previous {
            Some(previous) => to.set_previous(gap.row, previous),
            None => to.kept.remove(gap.row),
        }
        if group.mode != Mode::Coasting {
            self.set_steering_at(gap, &self.steering_at(last));
        }
        self.slots[moved as usize].place = (gap.chunk * ROWS + gap.row) as u32;

        self.prefetch_slot(self.chunks[top].slot[last.row.saturating_sub(4)]);

        if last.row == 0 {
            *self.top(group) = std::mem::replace(&mut self.heads[top].below, self.free_chunk);
            self.free_chunk = top as u32;
        }
    }

    #[inline]
    pub fn slot(&self, slot: u32) -> &Slot {
        &self.slots[slot as usize]
    }

    #[inline]
    pub fn prefetch_slot(&self, slot: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(slot as usize));
    }

    #[inline]
    pub fn prefetch_extra(&self, slot: u32) {
        self.slot(slot)
            .extra
            .into_iter()
            .for_each(|key| prefetch_all(&self.extras[key]));
    }

    /// Fetches what ending a projectile will write to.
    #[inline]
    pub fn prefetch_row(&self, slot: u32) {
        self.prefetch_extra(slot);
        let Place { chunk, row } = self.place(slot);
        Chunk::fetch(
            self.chunks.as_ptr().wrapping_add(chunk),
            Chunk::<N>::ALL,
            row,
        );
        Chunk::fetch_tail(self.chunks.as_ptr().wrapping_add(chunk));
        self.turn_rate.fetch(Place { chunk, row });
    }

    #[inline]
    pub fn place(&self, slot: u32) -> Place {
        let place = self.slot(slot).place as usize;
        Place {
            chunk: place / ROWS,
            row: place % ROWS,
        }
    }

    #[inline]
    pub fn group(&self, slot: u32) -> Group {
        self.heads[self.place(slot).chunk].group
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> ProjectileHandle {
        ProjectileHandle::new(
            slot,
            NonZeroU32::new(self.slot(slot).serial as u32).unwrap_or(NonZeroU32::MAX),
        )
    }

    #[inline]
    pub fn find(&self, handle: ProjectileHandle) -> Result<u32, Error> {
        match self.slots.get(handle.slot()) {
            Some(slot) if slot.serial as u32 == handle.generation().get() => {
                Ok(handle.slot() as u32)
            }
            _ => Err(Error::Stale(ProjectileHandle::NOUN)),
        }
    }

    /// The slots in use, in order.
    pub fn live_slots(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len() as u32).filter(|&slot| self.slot(slot).serial != 0)
    }

    /// Makes every projectile look about it in the next tick.
    pub fn wake_all(&mut self, now_on: impl Fn(Clock) -> Time) {
        for (head, chunk) in self.heads.iter().zip(&mut self.chunks) {
            chunk.wake_all(Wake::now(now_on(head.group.clock)));
        }
    }

    /// Appends the slots of the chosen groups.
    pub fn gather(&self, slots: &mut Vec<u32>, wanted: impl Fn(Group) -> bool) {
        for (head, chunk) in self
            .heads
            .iter()
            .zip(&self.chunks)
            .filter(|(head, _)| head.len > 0 && wanted(head.group))
        {
            slots.extend_from_slice(&chunk.slot[..head.len as usize]);
        }
    }

    #[inline]
    pub fn motion(&self, slot: u32) -> Motion<N> {
        let Place { chunk, row } = self.place(slot);
        self.chunks[chunk].motion(row)
    }

    #[inline]
    pub fn set_motion(&mut self, slot: u32, motion: &Motion<N>, wake: Wake) {
        let place = self.place(slot);
        self.keep_previous(place);
        self.chunks[place.chunk].set_motion(place.row, motion);
        self.chunks[place.chunk].set_wake(place.row, wake);
    }

    #[inline]
    pub fn set_wake(&mut self, slot: u32, wake: Wake) {
        let Place { chunk, row } = self.place(slot);
        self.chunks[chunk].set_wake(row, wake);
    }

    /// Only for a projectile that is about to end, as it leaves its wake alone.
    #[inline]
    pub fn set_position(&mut self, slot: u32, position: Vector<N>) {
        let Place { chunk, row } = self.place(slot);
        write(&mut self.chunks[chunk].position, row, position);
    }

    /// All zeros for a coasting projectile, whose rows in the steering columns are not kept up.
    #[inline]
    pub fn steering_at(&self, Place { chunk, row }: Place) -> Steering<N> {
        let coasting = self.heads[chunk].group.mode == Mode::Coasting;
        let read = |column: &OptionalColumn| {
            if coasting {
                0.0
            } else {
                column.chunk(chunk)[row]
            }
        };
        Steering {
            turn_rate: read(&self.turn_rate),
            axis: Vector(if N == 2 {
                [0.0; 3]
            } else {
                self.axis.each_ref().map(read)
            }),
            acceleration: read(&self.acceleration),
            push: Vector(self.push.each_ref().map(read)),
        }
    }

    /// Only for a chunk that is not coasting.
    #[inline(always)]
    pub fn steering_columns(&self, chunk: usize) -> SteeringColumns<'_, N> {
        SteeringColumns {
            turn_rate: self.turn_rate.chunk(chunk),
            axis: self.axis.each_ref().map(|column| column.chunk(chunk)),
            acceleration: self.acceleration.chunk(chunk),
            push: self.push.each_ref().map(|column| column.chunk(chunk)),
        }
    }

    #[inline]
    pub fn steering(&self, slot: u32) -> Steering<N> {
        self.steering_at(self.place(slot))
    }

    /// For a row that is about to be flown. In 2D it has no axis.
    #[inline]
    pub fn set_turn(&mut self, place: Place, rate: f32, axis: impl FnOnce() -> Vec3) {
        let most_chunks = self.heads.capacity();
        self.turn_rate.set(place, rate, most_chunks);
        if N == 3 {
            self.axis
                .iter_mut()
                .zip(axis().0)
                .for_each(|(column, part)| column.set(place, part, most_chunks));
        }
    }

    #[inline]
    fn set_steering_at(&mut self, place: Place, steering: &Steering<N>) {
        let most_chunks = self.heads.capacity();
        self.set_turn(place, steering.turn_rate, || steering.axis);
        self.acceleration
            .set(place, steering.acceleration, most_chunks);
        self.push
            .iter_mut()
            .zip(steering.push.0)
            .for_each(|(column, part)| column.set(place, part, most_chunks));
    }

    #[inline]
    pub fn set_steering(&mut self, slot: u32, steering: &Steering<N>) {
        let place = self.place(slot);
        self.keep_previous(place);
        self.set_steering_at(place, steering);
    }

    pub fn has_extras(&self) -> bool {
        !self.extras.is_empty()
    }

    #[inline]
    pub fn extra(&self, slot: u32) -> &Extra<N> {
        self.slot(slot)
            .extra
            .map_or(&Extra::NONE, |key| &self.extras[key])
    }

    #[inline]
    pub fn extra_mut(&mut self, slot: u32) -> &mut Extra<N> {
        let key = *self.slots[slot as usize]
            .extra
            .get_or_insert_with(|| self.extras.insert(&Extra::NONE));
        &mut self.extras[key]
    }

    #[inline]
    pub fn story(&self, slot: u32) -> &Story<N> {
        self.extra(slot)
            .story
            .map_or(Story::NONE, |key| &self.stories[key])
    }

    pub fn story_mut(&mut self, slot: u32) -> &mut Story<N> {
        let key = self
            .extra(slot)
            .story
            .unwrap_or_else(|| self.stories.insert(Story::NONE));
        self.extra_mut(slot).story = Some(key);
        &mut self.stories[key]
    }
}
