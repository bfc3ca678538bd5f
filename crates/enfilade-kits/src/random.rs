//! Random choices that are the same on every CPU.

use crate::checksum::Checksum;

/// Mixes some numbers into one seed for a random generator.
pub fn derive_seed(values: &[u64]) -> u64 {
    let mut checksum = Checksum::default();
    for &value in values {
        checksum.add(value);
    }
    checksum.finish()
}

/// The items in a random order. This sorts by random keys, because `Rng::shuffle` draws different
/// numbers where `usize` has 32 bits.
pub fn shuffled<T: Ord>(items: impl Iterator<Item = T>, random: &mut fastrand::Rng) -> Vec<T> {
    let mut keyed: Vec<(u64, T)> = items.map(|item| (random.u64(..), item)).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, item)| item).collect()
}
