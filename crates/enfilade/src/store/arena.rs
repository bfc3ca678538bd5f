//! A pool of records that keep their memory when they are freed.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// Refers to a record in an [`Arena`]. It is the index plus 1, so that an `Option` of it is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(NonZeroU32);

impl Key {
    #[inline]
    pub fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Records that have one owner each, so their keys need no generation. A freed record keeps its
/// memory for the next owner.
#[derive(Debug)]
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

    /// New records start empty and are filled, as a plain clone would have no spare capacity.
    fn clone_from(&mut self, source: &Self) {
        self.records.resize_with(source.records.len(), T::default);
        for (record, original) in self.records.iter_mut().zip(&source.records) {
            record.clone_from(original);
        }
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
    /// Takes a record, which still holds whatever its last owner left.
    pub fn allocate(&mut self) -> Key {
        if let Some(key) = self.free.pop() {
            return key;
        }
        let index = self.records.len() as u32;
        self.records.push(T::default());
        // With room to free every record, `remove` never allocates.
        self.free.reserve(self.records.len());
        Key(NonZeroU32::MIN.saturating_add(index))
    }

    pub fn insert(&mut self, record: &T) -> Key {
        let key = self.allocate();
        self[key].clone_from(record);
        key
    }

    /// The record at a key that may be another arena's, or may have been freed.
    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.records.get_mut(key.index())
    }

    pub fn is_empty(&self) -> bool {
        self.records.len() == self.free.len()
    }

    /// Whether each record is either free or has exactly one of the keys in `owned`.
    pub fn validate_owners(&self, owned: impl Iterator<Item = Key>) -> bool {
        let keys = owned.chain(self.free.iter().copied());
        let mut indices: Vec<usize> = keys.map(Key::index).collect();
        indices.sort_unstable();
        indices.into_iter().eq(0..self.records.len())
    }

    pub fn remove(&mut self, key: Key) {
        debug_assert!(key.index() < self.records.len() && !self.is_empty());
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
