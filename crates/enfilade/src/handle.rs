//! Handles, and the containers behind them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::math::simd::{prefetch, prefetch_all};

pub(crate) trait Handle: Copy {
    const NOUN: &'static str;
    fn new(index: u32, generation: NonZeroU32) -> Self;
    fn slot(self) -> usize;
    fn generation(self) -> NonZeroU32;
}

macro_rules! handles {
    ($($name:ident $noun:literal),*) => {$(
        #[doc = concat!("Refers to a ", $noun, ". Once that is gone the handle is stale, and using it is an error.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(C)]
        pub struct $name {
            index: u32,
            generation: NonZeroU32,
        }

        impl $name {
            /// The handle as a number, never zero.
            pub fn to_bits(self) -> u64 {
                u64::from(self.generation.get()) << 32 | u64::from(self.index)
            }

            /// The reverse of [`Self::to_bits`].
            pub fn from_bits(bits: u64) -> Option<Self> {
                Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
            }
        }

        impl Handle for $name {
            const NOUN: &'static str = $noun;
            #[inline]
            fn new(index: u32, generation: NonZeroU32) -> Self {
                Self { index, generation }
            }
            #[inline]
            fn slot(self) -> usize {
                self.index as usize
            }
            #[inline]
            fn generation(self) -> NonZeroU32 {
                self.generation
            }
        }
    )*};
}
handles!(
    ProjectileHandle "projectile",
    BodyHandle "body",
    WallHandle "wall",
    ForceHandle "force",
    GunHandle "gun",
    EmitterHandle "emitter"
);

/// `Clone` whose `clone_from` reuses each field's memory, as the derived one does not. Snapshots rely on it.
macro_rules! reusing_clone {
    ([$($generics:tt)*] $type:ty { $($field:ident),* $(,)? }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_clone;

/// Values behind generational handles.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Slots<H, T> {
    handles: Vec<H>,
    values: Vec<Option<T>>,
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
        let index = handle.slot() as u32;
        self.free.push(index);
        self.handles[handle.slot()] = H::new(
            index,
            handle
                .generation()
                .checked_add(1)
                .unwrap_or(NonZeroU32::MIN),
        );
        self.values[handle.slot()]
            .take()
            .ok_or(Error::Stale(H::NOUN))
    }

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

    /// Whatever is in a slot now.
    #[inline]
    pub fn at(&self, slot: usize) -> Option<(H, &T)> {
        Some((*self.handles.get(slot)?, self.values[slot].as_ref()?))
    }

    #[inline]
    pub fn at_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.values.get_mut(slot)?.as_mut()
    }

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
        self.handles
            .iter()
            .copied()
            .zip(self.values.iter().map(Option::as_ref))
    }

    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Slots<H, U> {
        let values = self
            .values
            .iter()
            .map(|value| value.as_ref().map(&mut change))
            .collect();
        Slots {
            handles: self.handles.clone(),
            values,
            free: self.free.clone(),
        }
    }

    /// Whether one that was stored holds together.
    pub fn validate(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        self.handles
            .iter()
            .map(|handle| handle.slot())
            .eq(0..self.values.len())
            && free.into_iter().eq((0..)
                .zip(&self.values)
                .filter(|(_, value)| value.is_none())
                .map(|(slot, _)| slot))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.handles
            .iter()
            .zip(&self.values)
            .filter_map(|(&handle, value)| Some((handle, value.as_ref()?)))
    }
}

/// A place in an [`Arena`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key(NonZeroU32);

impl Key {
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Records that one owner each refers to. A freed record keeps its memory for the next.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Arena<T> {
    records: Vec<T>,
    free: Vec<Key>,
}

impl<T: Clone + Default> Clone for Arena<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// New records are grown rather than cloned, as a clone would have no room to spare.
    fn clone_from(&mut self, source: &Self) {
        self.records.resize_with(source.records.len(), T::default);
        self.records
            .iter_mut()
            .zip(&source.records)
            .for_each(|(record, source)| record.clone_from(source));
        self.free.clear();
        self.free.reserve(self.records.len());
        self.free.extend(&source.free);
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T: Clone + Default> Arena<T> {
    /// A record that still holds whatever it last did.
    pub fn allocate(&mut self) -> Key {
        self.free.pop().unwrap_or_else(|| {
            self.records.push(T::default());
            self.free.reserve(self.records.len());
            Key(NonZeroU32::MIN.saturating_add(self.records.len() as u32 - 1))
        })
    }

    pub fn insert(&mut self, record: &T) -> Key {
        let key = self.allocate();
        self[key].clone_from(record);
        key
    }

    pub fn is_empty(&self) -> bool {
        self.records.len() == self.free.len()
    }

    /// Whether each record of one that was stored is either free or has exactly one of these keys.
    pub fn validate_owners(&self, keys: impl Iterator<Item = Key>) -> bool {
        let mut numbers: Vec<u32> = keys
            .chain(self.free.iter().copied())
            .map(|key| key.0.get())
            .collect();
        numbers.sort_unstable();
        numbers.into_iter().eq(1..=self.records.len() as u32)
    }

    pub fn remove(&mut self, key: Key) {
        self.free.push(key);
    }
}

impl<T> Index<Key> for Arena<T> {
    type Output = T;
    #[inline]
    fn index(&self, key: Key) -> &T {
        &self.records[key.index()]
    }
}

impl<T> IndexMut<Key> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, key: Key) -> &mut T {
        &mut self.records[key.index()]
    }
}
