//! The process's table from a tag's hash back to its name.
//!
//! Only printing reads it, so it cannot change a result. It is a fixed block of atomics that starts
//! as zeros: it adds nothing to a program's file, never allocates or blocks, and leaves nothing
//! behind when an engine unloads the library.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::limits::NAME_BYTES;

pub(super) static NAMES: NameTable = NameTable::new();

/// Room for 8,192 names of up to 16 bytes.
const WORDS: usize = 1 << 15;
/// Twice that many, so that searches are short.
const SLOTS: usize = 1 << 14;
/// A search gives up after this many slots.
const MAX_PROBES: usize = 32;
/// A record is its hash, its length in bytes, and then its text.
const HEADER_WORDS: usize = 2;
const WORD_BYTES: usize = size_of::<u64>();

/// A hash table with linear probing, in which nothing is ever moved or removed.
pub(super) struct NameTable {
    /// 0 if empty, or else 1 more than the index of a record's first word.
    slots: [AtomicU32; SLOTS],
    /// Each record is written in full before a slot refers to it.
    words: [AtomicU64; WORDS],
    words_used: AtomicU32,
}

impl NameTable {
    const fn new() -> Self {
        Self {
            slots: [const { AtomicU32::new(0) }; SLOTS],
            words: [const { AtomicU64::new(0) }; WORDS],
            words_used: AtomicU32::new(0),
        }
    }

    /// Remembers a name, unless it is known already, is too long or does not fit.
    pub fn insert(&self, hash: u64, name: &str) {
        let mut written = None;
        for slot in self.probe(hash) {
            let mut occupant = slot.load(Acquire);
            if occupant == 0 {
                written = written.or_else(|| self.write_record(hash, name));
                let Some(record) = written else { return };
                match slot.compare_exchange(0, record, AcqRel, Acquire) {
                    Ok(_) => return,
                    Err(other_threads) => occupant = other_threads,
                }
            }
            if self.record(occupant)[0].load(Relaxed) == hash {
                return;
            }
        }
    }

    pub fn get(&self, hash: u64) -> Option<String> {
        for slot in self.probe(hash) {
            let occupant = slot.load(Acquire);
            if occupant == 0 {
                return None;
            }
            let record = self.record(occupant);
            if record[0].load(Relaxed) == hash {
                let length = record[1].load(Relaxed) as usize;
                let text = record[HEADER_WORDS..].iter();
                let bytes = text.flat_map(|word| word.load(Relaxed).to_le_bytes());
                return String::from_utf8(bytes.take(length).collect()).ok();
            }
        }
        None
    }

    /// The slots that may hold a hash, in order.
    fn probe(&self, hash: u64) -> impl Iterator<Item = &AtomicU32> {
        // The low bit of a tag is always set, so the high half picks the slot.
        let first = (hash >> 32) as usize % SLOTS;
        (first..first + MAX_PROBES).map(|index| &self.slots[index % SLOTS])
    }

    /// The words from the start of the record that a slot refers to.
    fn record(&self, slot_value: u32) -> &[AtomicU64] {
        &self.words[slot_value as usize - 1..]
    }

    /// Returns what a slot must hold to refer to the new record.
    #[cold]
    fn write_record(&self, hash: u64, name: &str) -> Option<u32> {
        if name.len() > NAME_BYTES {
            return None;
        }
        let size = (HEADER_WORDS + name.len().div_ceil(WORD_BYTES)) as u32;
        let reserve = |used: u32| (used + size <= WORDS as u32).then_some(used + size);
        let start = self
            .words_used
            .fetch_update(Relaxed, Relaxed, reserve)
            .ok()?;

        let record = &self.words[start as usize..];
        record[0].store(hash, Relaxed);
        record[1].store(name.len() as u64, Relaxed);
        let pieces = name.as_bytes().chunks(WORD_BYTES);
        for (word, piece) in record[HEADER_WORDS..].iter().zip(pieces) {
            let mut bytes = [0; WORD_BYTES];
            bytes[..piece.len()].copy_from_slice(piece);
            word.store(u64::from_le_bytes(bytes), Relaxed);
        }
        Some(start + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tag::Tag;

    fn remembers(table: &NameTable, name: &str) -> bool {
        let hash = Tag::new(name).to_bits();
        table.insert(hash, name);
        let found = table.get(hash);
        assert!(found.as_deref().is_none_or(|found| found == name));
        found.is_some()
    }

    #[test]
    fn it_holds_any_text_up_to_the_limit() {
        static TABLE: NameTable = NameTable::new();
        for name in ["", "\0", "eight ch", "弾幕の名前", &"x".repeat(NAME_BYTES)] {
            assert!(remembers(&TABLE, name));
        }
        assert!(!remembers(&TABLE, &"x".repeat(NAME_BYTES + 1)));
    }

    #[test]
    fn a_full_table_keeps_what_it_has() {
        static TABLE: NameTable = NameTable::new();
        for _ in 0..2 {
            let names = (0..20_000).map(|number| format!("weapon {number:09}"));
            assert_eq!(names.filter(|name| remembers(&TABLE, name)).count(), 8192);
        }
    }

    #[test]
    #[cfg(not(target_family = "wasm"))]
    fn each_thread_finds_a_name_as_soon_as_it_has_given_it() {
        static TABLE: NameTable = NameTable::new();
        let start = std::sync::Barrier::new(4);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    assert!((0..2000).all(|number| remembers(&TABLE, &number.to_string())));
                });
            }
        });
    }
}
