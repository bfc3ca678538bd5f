//! Which bodies are in each target set.

use std::ops::Range;

use crate::collision::BodyState;
use crate::handle::{BodyHandle, Handle};
use crate::store::{Slots, reusing_clone};
use crate::tag::Tag;

/// A sparse bit set of slots for each target set.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Sets {
    /// In order of set, and then of slot. None is empty.
    words: Vec<Word>,
}
reusing_clone!([] Sets { words });

/// The members of one set among 64 slots.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Word {
    set: Tag,
    first_slot: u32,
    bits: u64,
}

impl Word {
    fn of(set: Tag, slot: u32) -> Self {
        Self {
            set,
            first_slot: slot - slot % u64::BITS,
            bits: 1 << (slot % u64::BITS),
        }
    }

    fn key(&self) -> (Tag, u32) {
        (self.set, self.first_slot)
    }
}

impl Sets {
    pub(super) fn of<const N: usize>(bodies: &Slots<BodyHandle, BodyState<N>>) -> Self {
        let mut words = Vec::new();
        for (handle, body) in bodies.iter() {
            let slot = handle.slot() as u32;
            words.extend(body.sets().iter().map(|&set| Word::of(set, slot)));
        }
        words.sort_unstable_by_key(Word::key);
        words.dedup_by(|word, kept| {
            let is_same = word.key() == kept.key();
            if is_same {
                kept.bits |= word.bits;
            }
            is_same
        });
        Self { words }
    }

    pub(super) fn insert(&mut self, body: BodyHandle, sets: &[Tag]) {
        for &set in sets {
            let word = Word::of(set, body.slot() as u32);
            match self.words.binary_search_by_key(&word.key(), Word::key) {
                Ok(index) => self.words[index].bits |= word.bits,
                Err(index) => self.words.insert(index, word),
            }
        }
    }

    pub(super) fn remove(&mut self, body: BodyHandle, sets: &[Tag]) {
        for &set in sets {
            let word = Word::of(set, body.slot() as u32);
            // A body may name a set twice.
            let Ok(index) = self.words.binary_search_by_key(&word.key(), Word::key) else {
                continue;
            };
            self.words[index].bits &= !word.bits;
            if self.words[index].bits == 0 {
                self.words.remove(index);
            }
        }
    }

    /// The slots of a set's bodies, in order. That includes those which cannot be hit.
    pub fn members(&self, set: Tag) -> impl Iterator<Item = u32> + use<'_> {
        self.words[self.range_of(set)].iter().flat_map(|word| {
            let without_lowest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word.bits), without_lowest)
                .map(|bits| word.first_slot + bits.trailing_zeros())
        })
    }

    pub fn has_at_most(&self, set: Tag, count: usize) -> bool {
        let words = &self.words[self.range_of(set)];
        let sizes = words.iter().map(|word| word.bits.count_ones() as usize);
        words.len() <= count && sizes.sum::<usize>() <= count
    }

    fn range_of(&self, set: Tag) -> Range<usize> {
        let start = self.words.partition_point(|word| word.set < set);
        start..self.words.partition_point(|word| word.set <= set)
    }
}
