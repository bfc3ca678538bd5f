//! A 64-bit hash of any state, the same on every platform.
//!
//! The hash is ours, and not a library's, so that it is optimised wherever this crate is. A game's
//! debug build takes a checksum in every tick.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

const WORD_BYTES: usize = size_of::<u64>();
const BLOCK_BYTES: usize = 256;

/// The finaliser of SplitMix64: a one-to-one map in which each bit affects every other.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Takes postcard's bytes a block at a time, without allocating.
struct Hasher {
    block: [u8; BLOCK_BYTES],
    filled: usize,
    hash: u64,
    /// The number of bytes before this block.
    absorbed: usize,
}

impl Hasher {
    #[inline(never)]
    fn absorb(&mut self) {
        let padded = self.filled.next_multiple_of(WORD_BYTES);
        self.block[self.filled..padded].fill(0);
        for &word in self.block[..padded].as_chunks::<WORD_BYTES>().0 {
            // Words are mixed apart from the hash, so the processor works on several at once. Each
            // step is one-to-one, so a change to any one word always changes the result.
            let word = mix(u64::from_le_bytes(word));
            self.hash = (self.hash ^ word)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29);
        }
        self.absorbed += self.filled;
        self.filled = 0;
    }

    /// For bytes that pass the end of the block.
    #[inline(never)]
    fn extend_across(&mut self, mut bytes: &[u8]) {
        while let Some((fitting, rest)) = bytes.split_at_checked(BLOCK_BYTES - self.filled) {
            self.extend_within(fitting);
            self.absorb();
            bytes = rest;
        }
        self.extend_within(bytes);
    }

    #[inline]
    fn extend_within(&mut self, bytes: &[u8]) {
        self.block[self.filled..][..bytes.len()].copy_from_slice(bytes);
        self.filled += bytes.len();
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
        if self.filled + bytes.len() <= BLOCK_BYTES {
            self.extend_within(bytes);
        } else {
            self.extend_across(bytes);
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<(u64, usize)> {
        self.absorb();
        // The length tells bytes from the same bytes with zeros after them.
        let hash = mix(self.hash ^ mix(self.absorbed as u64));
        Ok((hash, self.absorbed))
    }
}

pub(crate) fn of(state: &impl Serialize) -> u64 {
    with_size(state).0
}

/// Also gives the number of bytes that were hashed.
pub(crate) fn with_size(state: &impl Serialize) -> (u64, usize) {
    let hasher = Hasher {
        block: [0; BLOCK_BYTES],
        filled: 0,
        hash: 1,
        absorbed: 0,
    };
    postcard::serialize_with_flavor(state, hasher)
        .expect("the world's state has no type that postcard refuses")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_length_and_every_pair_of_sign_flips_has_its_own_hash() {
        let mut hashes: Vec<u64> = (0..600).map(|length| of(&"\0".repeat(length))).collect();
        for first in 0..80 {
            for second in 0..first {
                let mut numbers = vec![1.0f32; 80];
                numbers[first] = -1.0;
                numbers[second] = -1.0;
                hashes.push(of(&numbers));
            }
        }
        assert_eq!(hashes.iter().collect::<BTreeSet<_>>().len(), hashes.len());
    }

    #[test]
    fn it_does_not_depend_on_how_the_bytes_arrive() {
        let text = "0123456789".repeat(70);
        assert_eq!(with_size(&text), with_size(&text.as_bytes()));
        assert_eq!(with_size(&text).1, 702);
    }
}
