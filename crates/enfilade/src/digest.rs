//! A 64-bit hash of any state, the same on every platform.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Takes postcard's bytes a block at a time, without allocating.
struct Hasher {
    block: [u8; 2048],
    filled: usize,
    hash: u64,
    bytes: usize,
}

impl Hasher {
    fn absorb(&mut self) {
        self.hash = xxh3_64_with_seed(&self.block[..self.filled], self.hash);
        self.bytes += std::mem::take(&mut self.filled);
    }
}

impl Flavor for Hasher {
    type Output = (u64, usize);

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if self.filled + bytes.len() > self.block.len() {
            self.absorb();
            (self.hash, self.bytes) = (
                xxh3_64_with_seed(bytes, self.hash),
                self.bytes + bytes.len(),
            );
        } else {
            self.block[self.filled..self.filled + bytes.len()].copy_from_slice(bytes);
            self.filled += bytes.len();
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<(u64, usize)> {
        self.absorb();
        Ok((self.hash, self.bytes))
    }
}

pub(crate) fn of(state: &impl Serialize) -> u64 {
    with_size(state).0
}

/// With the number of bytes that went into it.
pub(crate) fn with_size(state: &impl Serialize) -> (u64, usize) {
    postcard::serialize_with_flavor(
        state,
        Hasher {
            block: [0; 2048],
            filled: 0,
            hash: 0,
            bytes: 0,
        },
    )
    .expect("the world's state has no type that postcard refuses")
}
