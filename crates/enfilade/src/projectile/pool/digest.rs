//! The pool's part of the checksum.
//!
//! It is a sum over projectiles, so it owes nothing to the order of rows or to where data is kept.
//! Caches are left out.

use fearless_simd::{prelude::*, u32x16};

use super::Pool;
use crate::digest;
use crate::flight::FlightMode;
use crate::math::simd::{ROWS, WIDTH};
use crate::math::{InstructionSet, mix};
use crate::projectile::ShotData;

impl<const N: usize> Pool<N> {
    pub fn digest(&self, set: InstructionSet) -> u64 {
        let rows = fearless_simd::dispatch!(set.0, simd => self.digest_rows(simd));
        let totals = (self.slots.first_free, self.slots.last_serial);
        digest::of(&(rows, self.digest_slots(), self.digest_data(), totals))
    }

    fn digest_slots(&self) -> u64 {
        let mut sum = 0u64;
        for (index, slot) in self.slots.slots.iter().enumerate() {
            // The order of the free list decides the handles that will be given out.
            let identity = if slot.serial == 0 {
                u64::from(slot.link) << 32
            } else {
                slot.serial
            };
            let odd_weight = 2 * index as u64 + 0x9e37_79b9_7f4a_7c15;
            let value = identity ^ (slot.born.0 as u64).rotate_left(24);
            sum = sum.wrapping_add(value.wrapping_mul(odd_weight));
        }
        sum
    }

    /// Data that holds only its defaults counts the same as none.
    fn digest_data(&self) -> u64 {
        if !self.slots.has_data() {
            return 0;
        }
        let default = ShotData::<N>::NONE.digest();
        let mut sum = 0u64;
        for slot in self.slots.live() {
            let mut hash = self.slots.data(slot).digest();
            let cold = self.slots.cold(slot);
            if !cold.is_empty() {
                hash ^= digest::of(cold);
            }
            if hash != default {
                sum = sum.wrapping_add(mix(hash ^ mix(slot.into())));
            }
        }
        sum
    }

    #[inline(always)]
    fn digest_rows<S: Simd>(&self, simd: S) -> u64 {
        let mut sum = 0u64;
        for (index, (header, chunk)) in self.headers.iter().zip(&self.chunks).enumerate() {
            let group = header.group;
            let rows = header.len as usize;
            let packed = u64::from(group.kind) << 16 | u64::from(group.clock.0) << 8;
            let mut hashes = [0u32; ROWS];
            let hashes = &mut hashes[..rows.next_multiple_of(WIDTH)];
            hashes.fill(mix(packed | group.mode as u64) as u32);

            absorb(simd, hashes, &chunk.slot);
            for column in chunk
                .position
                .iter()
                .chain(&chunk.heading)
                .chain([&chunk.speed])
            {
                absorb(simd, hashes, bytemuck::cast_ref(column));
            }
            if group.mode != FlightMode::Coasting {
                let steering = &self.steering;
                let axis = if N == 2 { &[][..] } else { &steering.axis };
                let rates = [&steering.turn_rate, &steering.acceleration];
                for column in rates.into_iter().chain(axis).chain(&steering.push) {
                    absorb(simd, hashes, bytemuck::cast_ref(column.chunk(index)));
                }
            }
            sum = sum.wrapping_add(hashes[..rows].iter().map(|&hash| u64::from(hash)).sum());
        }
        sum
    }
}

/// Each step is one-to-one, so a change to any one number always changes its row's hash.
#[inline(always)]
fn absorb<S: Simd>(simd: S, hashes: &mut [u32], column: &[u32; ROWS]) {
    for (hashes, values) in hashes
        .chunks_exact_mut(WIDTH)
        .zip(column.chunks_exact(WIDTH))
    {
        let combined = u32x16::from_slice(simd, hashes) ^ u32x16::from_slice(simd, values);
        let mixed = combined * 0x9e37_79b1;
        (mixed ^ (mixed >> 15)).store_slice(hashes);
    }
}
