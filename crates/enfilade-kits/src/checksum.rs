//! Checksums of a kit's state.

use xxhash_rust::xxh3::Xxh3Default;

/// The same on every CPU. Give it the world's checksum, and floats as their bits.
pub fn of(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = Xxh3Default::new();
    words
        .into_iter()
        .for_each(|word| hasher.update(&word.to_le_bytes()));
    hasher.digest()
}
