//! A 64-bit hash of any state, the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Takes postcard's bytes a block at a time, without allocating.
struct Hasher {
    block: [u8; 2048],
    filled: usize,
    hash: u64,
}

impl Hasher {
    fn absorb(&mut self) {
        self.hash = xxh3_64_with_seed(&self.block[..self.filled], self.hash);
        self.filled = 0;
    }
}

impl Flavor for Hasher {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if self.filled + bytes.len() > self.block.len() {
            self.absorb();
            self.hash = xxh3_64_with_seed(bytes, self.hash);
        } else {
            self.block[self.filled..self.filled + bytes.len()].copy_from_slice(bytes);
            self.filled += bytes.len();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.absorb();
        Ok(self.hash)
    }
}

pub(crate) fn of(state: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(state, Hasher { block: [0; 2048], filled: 0, hash: 0 })
        .expect("the world's state has no type that postcard refuses")
}
