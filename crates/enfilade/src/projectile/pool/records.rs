//! The [`ShotData`] of all projectiles. Those of a volley, or of one gun, share a record until one
//! of them changes.

use crate::projectile::{ColdData, ShotData};
use crate::store::{Arena, Key, reusing_clone};

/// The size of the table in which a new projectile looks for a record to share.
const RECENT_BITS: u32 = 10;

/// The high bits of a projectile's serial and of its time of birth. Its slot has the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Era {
    pub serial: u32,
    pub born: i32,
}

impl Era {
    #[inline(always)]
    fn to_bits(self) -> u64 {
        u64::from(self.serial) << 32 | u64::from(self.born as u32)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Record<const N: usize> {
    data: ShotData<N>,
    era: Era,
    /// The number of projectiles that have it.
    users: u32,
    /// That of `data`, if it has been shared and has not changed since.
    digest: Option<u64>,
}

#[derive(Default)]
pub(super) struct Records<const N: usize> {
    records: Arena<Record<N>>,
    cold: Arena<ColdData<N>>,
    /// By a hash of its data, a record that may still be in use. This is a cache.
    recent: Vec<Option<Key>>,
}
reusing_clone!([const N: usize] Records<N> { records, cold } scratch { recent });

impl<const N: usize> Records<N> {
    /// Gives a projectile a record that holds `data`, which must have no cold data.
    #[inline(always)]
    pub fn share(&mut self, data: &ShotData<N>, era: Era) -> Key {
        let place = (data.quick_hash() >> (u64::BITS - RECENT_BITS)) as usize;
        if let Some(&Some(key)) = self.recent.get(place)
            && let Some(record) = self.records.get_mut(key)
            && record.users > 0
            && record.era == era
            && record.data == *data
        {
            record.users += 1;
            if record.digest.is_none() {
                record.digest = Some(record.data.digest());
            }
            return key;
        }
        self.add_shared(*data, era, place)
    }

    #[inline(never)]
    fn add_shared(&mut self, data: ShotData<N>, era: Era, place: usize) -> Key {
        let key = self.records.insert(&Record {
            data,
            era,
            users: 1,
            digest: None,
        });
        self.recent.resize(1 << RECENT_BITS, None);
        self.recent[place] = Some(key);
        key
    }

    /// For a projectile that has ended.
    #[inline(always)]
    pub fn release(&mut self, key: Key) {
        let record = &mut self.records[key];
        record.users -= 1;
        if record.users == 0 {
            if let Some(cold) = record.data.cold {
                self.cold.remove(cold);
            }
            self.records.remove(key);
        }
    }

    #[inline(always)]
    pub fn data(&self, key: Key) -> &ShotData<N> {
        &self.records[key].data
    }

    #[inline(always)]
    pub fn era(&self, key: Key) -> Era {
        self.records[key].era
    }

    #[inline]
    pub fn data_mut(&mut self, key: &mut Key) -> &mut ShotData<N> {
        &mut self.record_mut(key).data
    }

    pub fn era_mut(&mut self, key: &mut Key) -> &mut Era {
        &mut self.record_mut(key).era
    }

    /// If the record is shared, this first changes `key` to that of a copy.
    #[inline]
    fn record_mut(&mut self, key: &mut Key) -> &mut Record<N> {
        let record = &mut self.records[*key];
        if record.users > 1 {
            record.users -= 1;
            let copy = Record {
                users: 1,
                ..*record
            };
            *key = self.records.insert(&copy);
        }
        let record = &mut self.records[*key];
        record.digest = None;
        record
    }

    #[inline(always)]
    pub fn cold(&self, key: Key) -> &ColdData<N> {
        let cold = self.data(key).cold;
        cold.map_or(ColdData::NONE, |cold| &self.cold[cold])
    }

    /// A record that has cold data is never shared, and never keeps its digest.
    #[inline]
    pub fn cold_mut(&mut self, key: &mut Key) -> &mut ColdData<N> {
        let cold = self.data(*key).cold;
        let cold = cold.unwrap_or_else(|| self.add_cold(key));
        &mut self.cold[cold]
    }

    #[inline(never)]
    fn add_cold(&mut self, key: &mut Key) -> Key {
        let cold = self.cold.insert(ColdData::NONE);
        self.data_mut(key).cold = Some(cold);
        cold
    }

    /// Cold data that is empty counts the same as none.
    #[inline(always)]
    pub fn digest(&self, key: Key) -> u64 {
        let record = &self.records[key];
        record.digest.unwrap_or_else(|| self.digest_changed(key)) ^ record.era.to_bits()
    }

    fn digest_changed(&self, key: Key) -> u64 {
        let digest = self.data(key).digest();
        let cold = self.cold(key);
        if cold.is_empty() {
            digest
        } else {
            digest ^ crate::digest::of(cold)
        }
    }

    /// Whether each record counts its users rightly, given the key that each projectile has.
    pub fn validate(&self, keys: impl Iterator<Item = Key>) -> bool {
        let mut keys: Vec<Key> = keys.collect();
        keys.sort_unstable_by_key(|key| key.index());
        let users = || keys.chunk_by(|a, b| a == b);
        users().all(|users| self.records[users[0]].users as usize == users.len())
            && self.records.validate_owners(users().map(|users| users[0]))
            && self
                .cold
                .validate_owners(keys.iter().filter_map(|&key| self.data(key).cold))
    }
}
