//! The pool's part of the checksum.
//!
//! It is a sum over projectiles, so it owes nothing to the order of rows or to where data is kept.
//! Caches are left out. Only the blocks and pages that have changed since the last one are read.

use std::sync::PoisonError;

use fearless_simd::{prelude::*, u32x16};

use super::chunk::BLOCKS;
use super::{Chunk, ChunkHeader, Pool};
use crate::flight::FlightMode;
use crate::math::simd::{ROWS, WIDTH, blocks};
use crate::math::{InstructionSet, mix};
use crate::store::DigestCache;

#[derive(Default)]
pub(super) struct Digests {
    blocks: DigestCache,
    pages: DigestCache,
}

impl<const N: usize> Pool<N> {
    pub fn digest(&self, set: InstructionSet) -> u64 {
        let digests = &mut *self.digests.lock().unwrap_or_else(PoisonError::into_inner);
        let blocks = &mut digests.blocks;
        let rows = fearless_simd::dispatch!(set.0, simd => self.digest_rows(simd, blocks));
        mix(rows) ^ self.slots.digest(&mut digests.pages)
    }

    #[inline(always)]
    fn digest_rows<S: Simd>(&self, simd: S, cache: &mut DigestCache) -> u64 {
        let versions = self.rows.sealed_versions();
        cache.resize(versions.len() * BLOCKS);
        let mut sum = 0u64;
        for (index, header) in self.rows.headers().iter().enumerate() {
            let chunk = &self.rows.chunks()[index];
            for row in blocks(header.len as usize) {
                let block = row / WIDTH;
                let digest = cache.get(
                    index * BLOCKS + block,
                    versions[index][block],
                    #[inline(always)]
                    || digest_block(simd, header, chunk, row),
                );
                sum = sum.wrapping_add(digest);
            }
        }
        sum
    }
}

#[inline(always)]
fn digest_block<S: Simd, const N: usize>(
    simd: S,
    header: &ChunkHeader,
    chunk: &Chunk<N>,
    row: usize,
) -> u64 {
    let group = header.group;
    let packed = u64::from(group.kind) << 16 | u64::from(group.clock.0) << 8 | group.mode as u64;
    let mut hashes = Hashes {
        lanes: u32x16::splat(simd, mix(packed) as u32),
        row,
    };
    hashes.absorb(&chunk.slot);
    hashes.absorb(bytemuck::cast_ref(&chunk.start));
    hashes.absorb(bytemuck::cast_ref(&chunk.colour));
    hashes.absorb_all(&chunk.origin.position);
    hashes.absorb_all(&chunk.origin.heading);
    hashes.absorb(bytemuck::cast_ref(&chunk.origin.speed));
    if group.mode != FlightMode::Coasting {
        hashes.absorb_all(chunk.turn_rate.columns());
        hashes.absorb_all(chunk.acceleration.columns());
        hashes.absorb_all(chunk.push.columns());
        if N == 3 {
            hashes.absorb_all(chunk.axis.columns());
        }
    }
    let rows = header.len - row as u32;
    let mut sum = 0;
    for (lane, hash) in (0..).zip(hashes.lanes.to_array()) {
        sum += if lane < rows { u64::from(hash) } else { 0 };
    }
    sum
}

/// A hash for each row of the block that starts at `row`.
struct Hashes<S: Simd> {
    lanes: u32x16<S>,
    row: usize,
}

impl<S: Simd> Hashes<S> {
    /// Each step is one-to-one, so a change to any one number always changes its row's hash.
    #[inline(always)]
    fn absorb(&mut self, column: &[u32; ROWS]) {
        let values = &column[self.row..self.row + WIDTH];
        let mixed = (self.lanes ^ u32x16::from_slice(self.lanes.token(), values)) * 0x9e37_79b1;
        self.lanes = mixed ^ (mixed >> 15);
    }

    #[inline(always)]
    fn absorb_all(&mut self, columns: &[[f32; ROWS]]) {
        for column in columns {
            self.absorb(bytemuck::cast_ref(column));
        }
    }
}
