//! Slots: the part of each projectile that never moves, and that its handle points at.

use std::num::NonZeroU32;

use super::{Location, NONE};
use crate::error::Error;
use crate::handle::{Handle, ProjectileHandle};
use crate::math::simd::{ROWS, prefetch, prefetch_all};
use crate::projectile::{ColdData, ShotData};
use crate::store::{Arena, Key, reusing_clone};
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// Its number in launch order, whose low half is its handle's generation. 0 for a free slot.
    pub serial: u64,
    /// When its life begins, on its clock.
    pub born: Time,
    /// Its chunk and row as one number. For a free slot, the next free slot.
    pub link: u32,
    pub data: Option<Key>,
}

pub(in crate::projectile) struct SlotTable<const N: usize> {
    pub(super) slots: Vec<Slot>,
    pub(super) first_free: u32,
    pub(super) last_serial: u64,
    data: Arena<ShotData<N>>,
    cold: Arena<ColdData<N>>,
}
reusing_clone!([const N: usize] SlotTable<N> { slots, first_free, last_serial, data, cold });

impl<const N: usize> SlotTable<N> {
    pub(super) fn new(capacity: u32) -> Self {
        Self {
            slots: Vec::with_capacity(capacity as usize),
            first_free: NONE,
            last_serial: 0,
            data: Arena::default(),
            cold: Arena::default(),
        }
    }

    /// The caller must then give it a location.
    #[inline]
    pub(super) fn insert(&mut self, born: Time) -> u32 {
        // No handle has a generation of 0.
        self.last_serial += if self.last_serial as u32 == u32::MAX {
            2
        } else {
            1
        };
        let filled = Slot {
            serial: self.last_serial,
            born,
            link: 0,
            data: None,
        };
        if self.first_free == NONE {
            self.slots.push(filled);
            return self.slots.len() as u32 - 1;
        }
        let slot = self.first_free;
        self.first_free = self.slots[slot as usize].link;
        self.slots[slot as usize] = filled;
        self.prefetch(self.first_free);
        slot
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: u32) {
        debug_assert_ne!(self.serial(slot), 0, "the slot is already free");
        if let Some(data) = self.slots[slot as usize].data {
            if let Some(cold) = self.data[data].cold {
                self.cold.remove(cold);
            }
            self.data.remove(data);
        }
        self.slots[slot as usize] = Slot {
            serial: 0,
            born: Time::ZERO,
            link: self.first_free,
            data: None,
        };
        self.first_free = slot;
    }

    pub fn find(&self, handle: ProjectileHandle) -> Result<u32, Error> {
        match self.slots.get(handle.slot()) {
            Some(slot) if slot.serial as u32 == handle.generation().get() => {
                Ok(handle.slot() as u32)
            }
            _ => Err(Error::Stale(ProjectileHandle::NOUN)),
        }
    }

    /// The slots that are in use, in order.
    pub fn live(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len() as u32).filter(|&slot| self.serial(slot) != 0)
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
        let generation = NonZeroU32::new(self.serial(slot) as u32).unwrap_or(NonZeroU32::MAX);
        ProjectileHandle::new(slot, generation)
    }

    /// 0 for a free slot.
    #[inline]
    pub fn serial(&self, slot: u32) -> u64 {
        self.slots[slot as usize].serial
    }

    #[inline]
    pub fn born(&self, slot: u32) -> Time {
        self.slots[slot as usize].born
    }

    pub fn set_born(&mut self, slot: u32, born: Time) {
        self.slots[slot as usize].born = born;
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
        self.slots[slot as usize].link = (location.chunk * ROWS + location.row) as u32;
    }

    /// Whether any projectile has more than the default [`ShotData`].
    pub fn has_data(&self) -> bool {
        !self.data.is_empty()
    }

    #[inline]
    pub fn data(&self, slot: u32) -> &ShotData<N> {
        self.slots[slot as usize]
            .data
            .map_or(&ShotData::NONE, |key| &self.data[key])
    }

    #[inline]
    pub fn data_mut(&mut self, slot: u32) -> &mut ShotData<N> {
        let key = &mut self.slots[slot as usize].data;
        let key = *key.get_or_insert_with(|| self.data.insert(&ShotData::NONE));
        &mut self.data[key]
    }

    #[inline]
    pub fn cold(&self, slot: u32) -> &ColdData<N> {
        self.data(slot)
            .cold
            .map_or(ColdData::NONE, |key| &self.cold[key])
    }

    pub fn cold_mut(&mut self, slot: u32) -> &mut ColdData<N> {
        let key = self
            .data(slot)
            .cold
            .unwrap_or_else(|| self.cold.insert(ColdData::NONE));
        self.data_mut(slot).cold = Some(key);
        &mut self.cold[key]
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(slot as usize));
    }

    #[inline]
    pub fn prefetch_data(&self, slot: u32) {
        if let Some(key) = self.slots[slot as usize].data {
            prefetch_all(&self.data[key]);
        }
    }

    /// Whether the free list has just the free slots, and all data has just one owner.
    pub(super) fn validate(&self) -> bool {
        let is_free = |slot: u32| {
            self.slots
                .get(slot as usize)
                .is_some_and(|it| it.serial == 0)
        };
        let is_issued = |slot: u32| self.serial(slot) as u32 != 0;
        self.free().all(is_free)
            && self.free().count() + self.live().count() == self.slots.len()
            && self.live().all(is_issued)
            && self.last_serial < 1 << 62
            && self
                .data
                .validate_owners(self.slots.iter().filter_map(|slot| slot.data))
            && self
                .cold
                .validate_owners(self.live().filter_map(|slot| self.data(slot).cold))
    }
}
