//! A generational slot map.

use std::num::NonZeroU32;

use serde::Serialize;

use super::reusing_clone;
use crate::error::Error;
use crate::handle::Handle;
use crate::math::simd::{prefetch, prefetch_all};

/// Values behind generational handles.
#[derive(Debug, Serialize)]
pub(crate) struct Slots<H, T> {
    /// By slot, the handle of its value, or if it is free, the handle that it will give out next.
    handles: Vec<H>,
    values: Vec<Option<T>>,
    /// The slots that have no value. The last is reused first.
    free: Vec<u32>,
}
reusing_clone!([H: Clone, T: Clone] Slots<H, T> { handles, values, free });

impl<H, T> Default for Slots<H, T> {
    fn default() -> Self {
        Self {
            handles: Vec::new(),
            values: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<H: Handle, T> Slots<H, T> {
    pub fn insert(&mut self, value: T) -> H {
        if let Some(index) = self.free.pop() {
            debug_assert!(self.values[index as usize].is_none());
            self.values[index as usize] = Some(value);
            return self.handles[index as usize];
        }
        let handle = H::new(self.values.len() as u32, NonZeroU32::MIN);
        self.handles.push(handle);
        self.values.push(Some(value));
        handle
    }

    pub fn remove(&mut self, handle: H) -> Result<T, Error> {
        self.get(handle)?;
        let slot = handle.slot();
        let next_generation = handle.generation().checked_add(1);
        self.handles[slot] = H::new(slot as u32, next_generation.unwrap_or(NonZeroU32::MIN));
        self.free.push(slot as u32);
        self.values[slot].take().ok_or(Error::Stale(H::NOUN))
    }

    /// Whether the handle has its slot's generation. The slot may still be free.
    #[inline]
    pub fn is_current(&self, handle: H) -> bool {
        self.handles
            .get(handle.slot())
            .is_some_and(|current| current.generation() == handle.generation())
    }

    #[inline]
    pub fn find(&self, handle: H) -> Option<&T> {
        if self.is_current(handle) {
            self.values[handle.slot()].as_ref()
        } else {
            None
        }
    }

    #[inline]
    pub fn find_mut(&mut self, handle: H) -> Option<&mut T> {
        if self.is_current(handle) {
            self.values[handle.slot()].as_mut()
        } else {
            None
        }
    }

    /// As [`find`](Self::find), with an error for a stale handle.
    #[inline]
    pub fn get(&self, handle: H) -> Result<&T, Error> {
        let Some(value) = self.find(handle) else {
            return Err(Error::Stale(H::NOUN));
        };
        Ok(value)
    }

    #[inline]
    pub fn get_mut(&mut self, handle: H) -> Result<&mut T, Error> {
        let Some(value) = self.find_mut(handle) else {
            return Err(Error::Stale(H::NOUN));
        };
        Ok(value)
    }

    #[inline]
    pub fn prefetch(&self, slot: usize) {
        prefetch(self.handles.as_ptr().wrapping_add(slot));
        prefetch_all(self.values.as_ptr().wrapping_add(slot));
    }

    /// Where a slot's value is, for prefetching a part of it.
    #[inline]
    pub fn address(&self, slot: usize) -> *const u8 {
        self.values.as_ptr().wrapping_add(slot).cast()
    }

    /// Whatever is in a slot now.
    #[inline]
    pub fn at(&self, slot: usize) -> Option<(H, &T)> {
        Some((*self.handles.get(slot)?, self.values[slot].as_ref()?))
    }

    #[inline]
    pub fn at_mut(&mut self, slot: usize) -> Option<(H, &mut T)> {
        Some((*self.handles.get(slot)?, self.values[slot].as_mut()?))
    }

    /// The number of slots, free ones included.
    pub fn slot_count(&self) -> usize {
        self.values.len()
    }

    pub fn len(&self) -> usize {
        self.values.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every slot, with the handle that it has or will next give out.
    pub fn entries(&self) -> impl Iterator<Item = (H, Option<&T>)> {
        let values = self.values.iter().map(Option::as_ref);
        self.handles.iter().copied().zip(values)
    }

    /// The slots that are not in use. The last is used first.
    pub fn free_slots(&self) -> &[u32] {
        &self.free
    }

    /// `None` if the parts do not fit together.
    pub fn from_parts(
        generations: &[NonZeroU32],
        values: Vec<Option<T>>,
        free: Vec<u32>,
    ) -> Option<Self> {
        let handles = (0..)
            .zip(generations)
            .map(|(slot, &generation)| H::new(slot, generation));
        let slots = Self {
            handles: handles.collect(),
            values,
            free,
        };
        slots.validate().then_some(slots)
    }

    /// Whether each handle names its own slot, and the free list holds each empty slot once. Stored
    /// data may break either.
    pub fn validate(&self) -> bool {
        let slots = 0..self.values.len();
        let named_slots = self.handles.iter().map(|handle| handle.slot());
        if !named_slots.eq(slots.clone()) {
            return false;
        }
        let mut free: Vec<usize> = self.free.iter().map(|&slot| slot as usize).collect();
        free.sort_unstable();
        slots.filter(|&slot| self.values[slot].is_none()).eq(free)
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.handles
            .iter()
            .zip(&self.values)
            .filter_map(|(&handle, value)| Some((handle, value.as_ref()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handle::BodyHandle;
    use crate::math::Random;

    #[test]
    fn a_handle_finds_its_own_value_until_it_is_removed() {
        let mut random = Random::new(0, 0, 0);
        let mut slots = Slots::<BodyHandle, u32>::default();
        let mut live = Vec::new();
        let mut stale = Vec::new();
        for value in 0..400 {
            live.push((slots.insert(value), value));
            while !live.is_empty() && random.next_f32() < 0.45 {
                let (handle, value) = live.swap_remove(random.next_u64() as usize % live.len());
                assert_eq!(slots.remove(handle), Ok(value));
                stale.push(handle);
            }
            assert!(slots.validate());
            assert_eq!(slots.len(), live.len());
            for (handle, value) in &live {
                assert_eq!(slots.find(*handle), Some(value));
            }
        }
        for handle in stale {
            assert_eq!(slots.remove(handle), Err(Error::Stale("body")));
        }
        slots.free.push(live[0].0.slot() as u32);
        assert!(!slots.validate());
    }
}
