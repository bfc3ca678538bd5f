//! Checksums of a kit's state.

use enfilade::Vec2;
use xxhash_rust::xxh3::Xxh3Default;

/// A hash of a sequence of values that is the same on every CPU.
#[derive(Default)]
pub struct Checksum(Xxh3Default);

impl Checksum {
    pub fn add(&mut self, value: impl Into<u64>) {
        self.0.update(&value.into().to_le_bytes());
    }

    pub fn add_position(&mut self, position: Vec2) {
        let [x, y] = position.0.map(f32::to_bits);
        self.add(u64::from(x) << 32 | u64::from(y));
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}
