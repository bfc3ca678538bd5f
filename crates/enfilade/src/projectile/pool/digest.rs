//! The pool's share of the checksum. It leaves out caches, and the order of rows.

use fearless_simd::{prelude::*, u32x16};

use super::{Mode, Pool, ROWS};
use crate::InstructionSet;
use crate::math::mix;
use crate::math::simd::WIDTH;

impl<const N: usize> Pool<N> {
    /// A digest of every projectile's row and slot.
    pub fn digest(&self, set: InstructionSet) -> u64 {
        let rows = fearless_simd::dispatch!(set.0, simd => self.digest_rows(simd));
        let slots = self
            .slots
            .iter()
            .enumerate()
            .fold(0u64, |sum, (index, slot)| {
                let order = if slot.serial == 0 {
                    u64::from(slot.place) << 32
                } else {
                    slot.serial
                };
                let odd = 2 * index as u64 + 0x9e37_79b9_7f4a_7c15;
                sum.wrapping_add((order ^ (slot.born.0 as u64).rotate_left(24)).wrapping_mul(odd))
            });
        mix(rows) ^ slots
    }

    /// The state that [`Self::digest`] leaves to be serialised.
    pub fn records(&self) -> impl serde::Serialize {
        (
            &self.extras,
            &self.stories,
            self.free_slot,
            self.last_serial,
        )
    }

    #[inline(always)]
    fn digest_rows<S: Simd>(&self, simd: S) -> u64 {
        let mut total = 0u64;
        for (index, (head, chunk)) in self.heads.iter().zip(&self.chunks).enumerate() {
            let group = head.group;
            let seed = mix(u64::from(group.kind) << 16
                | u64::from(group.clock.0) << 8
                | group.mode as u64) as u32;
            let mut hashes = [0u32; ROWS];
            let hashes = &mut hashes[..(head.len as usize).next_multiple_of(WIDTH)];
            hashes.fill(seed);
            absorb(simd, hashes, &chunk.slot);
            for column in chunk
                .position
                .iter()
                .chain(&chunk.heading)
                .chain([&chunk.speed])
            {
                absorb(simd, hashes, bytemuck::cast_ref(column));
            }
            if group.mode != Mode::Coasting {
                let axis = if N == 2 { &[][..] } else { &self.axis };
                for column in [&self.turn_rate, &self.acceleration]
                    .into_iter()
                    .chain(axis)
                    .chain(&self.push)
                {
                    absorb(simd, hashes, bytemuck::cast_ref(column.chunk(index)));
                }
            }
            // Whole numbers add up the same in any order.
            total = total.wrapping_add(
                hashes[..head.len as usize]
                    .iter()
                    .map(|&hash| u64::from(hash))
                    .sum(),
            );
        }
        total
    }
}

/// Each step is one-to-one, so a change to any one number always changes its row's hash.
#[inline(always)]
fn absorb<S: Simd>(simd: S, hashes: &mut [u32], column: &[u32; ROWS]) {
    for (hashes, values) in hashes
        .chunks_exact_mut(WIDTH)
        .zip(column.chunks_exact(WIDTH))
    {
        let mixed =
            (u32x16::from_slice(simd, hashes) ^ u32x16::from_slice(simd, values)) * 0x9e37_79b1;
        (mixed ^ (mixed >> 15)).store_slice(hashes);
    }
}
