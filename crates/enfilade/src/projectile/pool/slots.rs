//! Slots: the part of each projectile that never moves, and that its handle points at.

use std::num::NonZeroU32;

use super::records::{Era, Records};
use super::{Location, NONE};
use crate::digest::mix;
use crate::error::Error;
use crate::handle::{Handle, ProjectileHandle};
use crate::limits;
use crate::math::simd::{ROWS, prefetch, prefetch_all};
use crate::projectile::{ColdData, ShotData};
use crate::store::{DigestCache, Key, Version, Versioner};
use crate::time::Time;

/// The number of slots that share a version.
const PAGE: usize = 16;
/// A slot has this many low bits of the time of birth, which span 156 s.
const BORN_BITS: u32 = 40;
const RECORD_BITS: u32 = u64::BITS - BORN_BITS;

const _: () = assert!(limits::CAPACITY < 1 << RECORD_BITS);

#[derive(Clone, Copy, Debug)]
struct Slot {
    key: u64,
    /// The low bits of the moment on its clock when its life begins, above the index of its record.
    born_and_record: u64,
    /// That of its handle, which is the low half of its serial. It is 0 for a free slot.
    generation: u32,
    /// Its chunk and row as one number. For a free slot, the next free slot.
    link: u32,
}

impl Slot {
    const FREE: Self = Self {
        key: 0,
        born_and_record: 0,
        generation: 0,
        link: NONE,
    };

    #[inline(always)]
    fn record(&self) -> Key {
        Key::from_index(self.born_and_record as u32 & ((1 << RECORD_BITS) - 1))
    }

    #[inline(always)]
    fn low_born(&self) -> i64 {
        (self.born_and_record >> RECORD_BITS) as i64
    }

    #[inline(always)]
    fn pack(born: i64, record: Key) -> u64 {
        (born as u64) << RECORD_BITS | record.index() as u64
    }
}

/// What a new projectile's slot is to hold.
pub(in crate::projectile) struct Identity<const N: usize> {
    pub born: Time,
    pub key: u64,
    pub data: ShotData<N>,
}

pub(in crate::projectile) struct SlotTable<const N: usize> {
    slots: Vec<Slot>,
    first_free: u32,
    last_serial: u64,
    records: Records<N>,
    /// Of each page of slots, with their records.
    versions: Vec<Version>,
    versioner: Versioner,
}

impl<const N: usize> SlotTable<N> {
    pub(super) fn new() -> Self {
        Self {
            slots: Vec::new(),
            first_free: NONE,
            last_serial: 0,
            records: Records::default(),
            versions: Vec::new(),
            versioner: Versioner::default(),
        }
    }

    /// A table of this many slots that are to be [filled](Self::fill), but for the free ones.
    /// `None` if one of those is not in it.
    pub(super) fn with_free_list(count: usize, free: &[u32], last_serial: u64) -> Option<Self> {
        let mut table = Self::new();
        table.last_serial = last_serial;
        table.slots.resize(count, Slot::FREE);
        let version = table.versioner.current();
        table.versions.resize(count.div_ceil(PAGE), version);
        for &slot in free.iter().rev() {
            table.slots.get_mut(slot as usize)?.link = table.first_free;
            table.first_free = slot;
        }
        Some(table)
    }

    /// Makes room for this many slots in all.
    pub(super) fn reserve(&mut self, slots: usize) {
        let pages = slots.div_ceil(PAGE).saturating_sub(self.versions.len());
        self.versions.reserve_exact(pages);
        self.slots
            .reserve_exact(slots.saturating_sub(self.slots.len()));
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub(super) fn last_serial(&self) -> u64 {
        self.last_serial
    }

    #[inline(always)]
    fn slot_mut(&mut self, slot: u32) -> &mut Slot {
        self.versions[slot as usize / PAGE] = self.versioner.current();
        &mut self.slots[slot as usize]
    }

    /// The caller must then give it a location.
    #[inline(always)]
    pub(super) fn insert(&mut self, identity: Identity<N>) -> u32 {
        // No handle has a generation of 0.
        self.last_serial += if self.last_serial as u32 == u32::MAX {
            2
        } else {
            1
        };
        if self.first_free == NONE {
            self.first_free = self.slots.len() as u32;
            self.slots.push(Slot::FREE);
            self.versions
                .resize(self.slots.len().div_ceil(PAGE), Version::default());
        }
        let slot = self.first_free;
        self.first_free = self.slots[slot as usize].link;
        self.prefetch(self.first_free);
        self.write(slot, self.last_serial, identity);
        slot
    }

    /// Puts a stored projectile in its slot. False if that is taken, or the serial is out of range.
    pub(super) fn fill(&mut self, slot: u32, serial: u64, identity: Identity<N>) -> bool {
        let can_fill = self.is_free(slot) && serial as u32 != 0;
        if can_fill {
            self.write(slot, serial, identity);
        }
        can_fill
    }

    #[inline(always)]
    fn write(&mut self, slot: u32, serial: u64, identity: Identity<N>) {
        let era = Era {
            serial: (serial >> u32::BITS) as u32,
            born: (identity.born.0 >> BORN_BITS) as i32,
        };
        let record = self.records.share(&identity.data, era);
        *self.slot_mut(slot) = Slot {
            key: identity.key,
            born_and_record: Slot::pack(identity.born.0, record),
            generation: serial as u32,
            link: 0,
        };
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, slot: u32) {
        debug_assert!(!self.is_free(slot), "the slot is already free");
        self.records.release(self.slots[slot as usize].record());
        *self.slot_mut(slot) = Slot {
            link: self.first_free,
            ..Slot::FREE
        };
        self.first_free = slot;
    }

    pub fn find(&self, handle: ProjectileHandle) -> Result<u32, Error> {
        match self.slots.get(handle.slot()) {
            Some(slot) if slot.generation == handle.generation().get() => Ok(handle.slot() as u32),
            _ => Err(Error::Stale(ProjectileHandle::NOUN)),
        }
    }

    fn is_free(&self, slot: u32) -> bool {
        let slot = self.slots.get(slot as usize);
        slot.is_some_and(|slot| slot.generation == 0)
    }

    /// The slots that are in use, in order.
    pub fn live(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len() as u32).filter(|&slot| !self.is_free(slot))
    }

    /// The free slots, in the order in which they will be used. It ends even if the list is broken.
    pub(super) fn free(&self) -> impl Iterator<Item = u32> {
        let next = |&slot: &u32| Some(self.slots.get(slot as usize)?.link);
        let chain = std::iter::successors(Some(self.first_free), next);
        chain
            .take_while(|&slot| slot != NONE)
            .take(self.slots.len() + 1)
    }

    #[inline]
    pub fn handle(&self, slot: u32) -> ProjectileHandle {
        let generation = NonZeroU32::new(self.slots[slot as usize].generation);
        ProjectileHandle::new(slot, generation.unwrap_or(NonZeroU32::MAX))
    }

    /// Its number in launch order. 0 for a free slot.
    #[inline]
    pub fn serial(&self, slot: u32) -> u64 {
        let slot = &self.slots[slot as usize];
        if slot.generation == 0 {
            return 0;
        }
        u64::from(self.records.era(slot.record()).serial) << u32::BITS | u64::from(slot.generation)
    }

    /// Follows from what fired it and which of its shots it is. 0 for one that the host launched.
    #[inline]
    pub fn key(&self, slot: u32) -> u64 {
        self.slots[slot as usize].key
    }

    #[inline]
    pub fn born(&self, slot: u32) -> Time {
        let slot = &self.slots[slot as usize];
        Time(i64::from(self.records.era(slot.record()).born) << BORN_BITS | slot.low_born())
    }

    pub fn set_born(&mut self, slot: u32, born: Time) {
        let mut record = self.slots[slot as usize].record();
        self.records.era_mut(&mut record).born = (born.0 >> BORN_BITS) as i32;
        self.slot_mut(slot).born_and_record = Slot::pack(born.0, record);
    }

    #[inline]
    pub fn location(&self, slot: u32) -> Location {
        let link = self.slots[slot as usize].link as usize;
        Location {
            chunk: link / ROWS,
            row: link % ROWS,
        }
    }

    #[inline]
    pub(super) fn set_location(&mut self, slot: u32, location: Location) {
        self.slot_mut(slot).link = (location.chunk * ROWS + location.row) as u32;
    }

    #[inline]
    pub fn data(&self, slot: u32) -> &ShotData<N> {
        self.records.data(self.slots[slot as usize].record())
    }

    /// Reads something from the data of each of some slots. A loop this short waits for many
    /// records at once.
    #[inline(always)]
    pub fn read_each<T>(&self, slots: &[u32], values: &mut [T], read: impl Fn(&ShotData<N>) -> T) {
        for (value, &slot) in values.iter_mut().zip(slots) {
            *value = read(self.data(slot));
        }
    }

    /// Brings in both ends of the trail of each of some slots.
    pub fn prefetch_trails(&self, slots: &[u32]) {
        for &slot in slots {
            self.cold(slot).trail.prefetch_ends();
        }
    }

    #[inline]
    pub fn data_mut(&mut self, slot: u32) -> &mut ShotData<N> {
        self.change_record(slot, Records::data_mut)
    }

    /// `change` may give the slot another record.
    #[inline(always)]
    fn change_record<'a, T>(
        &'a mut self,
        slot: u32,
        change: impl FnOnce(&'a mut Records<N>, &mut Key) -> T,
    ) -> T {
        self.slot_mut(slot);
        let slot = &mut self.slots[slot as usize];
        let mut record = slot.record();
        let changed = change(&mut self.records, &mut record);
        slot.born_and_record = Slot::pack(slot.low_born(), record);
        changed
    }

    #[inline]
    pub fn cold(&self, slot: u32) -> &ColdData<N> {
        self.records.cold(self.slots[slot as usize].record())
    }

    pub fn cold_mut(&mut self, slot: u32) -> &mut ColdData<N> {
        self.change_record(slot, Records::cold_mut)
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(slot as usize));
    }

    /// For a slot that is in use, or has been.
    #[inline]
    pub fn prefetch_data(&self, slot: u32) {
        prefetch_all(self.data(slot));
    }

    /// It owes nothing to where rows are, or to which records are shared.
    pub(super) fn digest(&self, cache: &mut DigestCache) -> u64 {
        self.versioner.seal();
        cache.resize(self.versions.len());
        let mut sum = mix(self.last_serial) ^ u64::from(self.first_free);
        for (page, &version) in self.versions.iter().enumerate() {
            sum = sum.wrapping_add(cache.get(page, version, || self.digest_page(page)));
        }
        sum
    }

    fn digest_page(&self, page: usize) -> u64 {
        let first = page * PAGE;
        let mut sum = 0u64;
        for (index, slot) in (first as u64..).zip(self.slots[first..].iter().take(PAGE)) {
            // The order of the free list decides the handles that will be given out.
            let rest = if slot.generation == 0 {
                u64::from(slot.link)
            } else {
                self.records.digest(slot.record())
            };
            let odd_weight = 2 * index + 0x9e37_79b9_7f4a_7c15;
            let numbers = slot.key ^ u64::from(slot.generation);
            let value = numbers.wrapping_mul(odd_weight) ^ slot.low_born() as u64;
            let value = (value.rotate_left(24) ^ rest).wrapping_mul(odd_weight);
            sum = sum.wrapping_add(value ^ value >> 32);
        }
        sum
    }

    /// Whether the free list has just the free slots, and the records have the rest.
    pub(super) fn validate(&self) -> bool {
        let records = self.live().map(|slot| self.slots[slot as usize].record());
        self.free().all(|slot| self.is_free(slot))
            && self.free().count() + self.live().count() == self.slots.len()
            && self.records.validate(records)
    }
}

impl<const N: usize> Clone for SlotTable<N> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.first_free = source.first_free;
        self.last_serial = source.last_serial;
        self.records.clone_from(&source.records);

        source.versioner.seal();
        self.slots.resize(source.slots.len(), Slot::FREE);
        self.versions
            .resize(source.versions.len(), Version::default());
        let versions = self.versions.iter_mut().zip(&source.versions);
        for (page, (version, source_version)) in versions.enumerate() {
            if version != source_version {
                *version = *source_version;
                let slots = page * PAGE..source.slots.len().min((page + 1) * PAGE);
                self.slots[slots.clone()].copy_from_slice(&source.slots[slots]);
            }
        }
    }
}
