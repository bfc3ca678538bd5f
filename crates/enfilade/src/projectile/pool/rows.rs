//! The table of all chunks, which a snapshot copies block by block.

use std::ops::Range;

use super::chunk::{BLOCKS, Chunk, ChunkHeader, ChunkMut};
use super::{Wake, Wakes};
use crate::math::simd::{WIDTH, blocks};
use crate::store::{Version, Versioner};

/// Each list has an entry for each chunk. They are apart, so that a scan reads only what it needs.
#[derive(Default)]
pub(in crate::projectile) struct Rows<const N: usize> {
    headers: Vec<ChunkHeader>,
    chunks: Vec<Chunk<N>>,
    wakes: Vec<Wakes>,
    /// Of each block of `chunks`.
    versions: Vec<[Version; BLOCKS]>,
    versioner: Versioner,
}

/// Some neighbouring chunks, for one thread to change.
pub(in crate::projectile) struct RowsMut<'a, const N: usize> {
    pub headers: &'a mut [ChunkHeader],
    pub chunks: &'a mut [Chunk<N>],
    pub wakes: &'a mut [Wakes],
    versions: &'a mut [[Version; BLOCKS]],
    version: Version,
}

impl<const N: usize> Rows<N> {
    /// Makes room for this many chunks in all.
    pub(super) fn reserve(&mut self, chunks: usize) {
        let more = chunks.saturating_sub(self.headers.len());
        self.headers.reserve_exact(more);
        self.wakes.reserve_exact(more);
        let more = chunks.saturating_sub(self.chunks.len());
        self.chunks.reserve_exact(more);
        self.versions.reserve_exact(more);
    }

    pub(super) fn capacity(&self) -> usize {
        self.chunks.capacity()
    }

    /// Adds a chunk, and gives its number.
    pub(super) fn push(&mut self, header: ChunkHeader) -> u32 {
        self.headers.push(header);
        self.wakes.push(Wakes::EMPTY);
        if self.chunks.len() < self.headers.len() {
            self.chunks.push(Chunk::EMPTY);
            self.versions.push(Default::default());
        }
        self.headers.len() as u32 - 1
    }

    #[inline(always)]
    pub fn headers(&self) -> &[ChunkHeader] {
        &self.headers
    }

    #[inline(always)]
    pub fn chunks(&self) -> &[Chunk<N>] {
        &self.chunks
    }

    /// The chunks that hold any rows.
    pub fn used(&self) -> impl Iterator<Item = (&ChunkHeader, &Chunk<N>)> {
        let chunks = self.headers.iter().zip(&self.chunks);
        chunks.filter(|(header, _)| header.len > 0)
    }

    /// The version of each block. Any later change gives it another.
    pub(super) fn sealed_versions(&self) -> &[[Version; BLOCKS]] {
        self.versioner.seal();
        &self.versions
    }

    #[inline(always)]
    pub fn chunk_mut(&mut self, index: usize) -> ChunkMut<'_, N> {
        self.all_mut().into_chunk(index)
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> RowsMut<'_, N> {
        RowsMut {
            headers: &mut self.headers,
            chunks: &mut self.chunks,
            wakes: &mut self.wakes,
            versions: &mut self.versions,
            version: self.versioner.current(),
        }
    }

    #[inline(always)]
    pub(super) fn set_wakes(&mut self, chunk: usize, rows: Range<usize>, wake: Wake, tick: u8) {
        for row in rows {
            self.wakes[chunk].set(row, wake, tick);
        }
    }
}

impl<'a, const N: usize> RowsMut<'a, N> {
    #[inline(always)]
    pub fn chunk_mut(&mut self, index: usize) -> ChunkMut<'_, N> {
        let shorter_lived = RowsMut {
            headers: self.headers,
            chunks: self.chunks,
            wakes: self.wakes,
            versions: self.versions,
            version: self.version,
        };
        shorter_lived.into_chunk(index)
    }

    #[inline(always)]
    fn into_chunk(self, index: usize) -> ChunkMut<'a, N> {
        ChunkMut {
            header: &mut self.headers[index],
            chunk: &mut self.chunks[index],
            wakes: &mut self.wakes[index],
            versions: &mut self.versions[index],
            version: self.version,
        }
    }

    /// Takes up to this many chunks from the front. `None` if there are none left.
    #[cfg(feature = "parallel")]
    pub fn take(&mut self, most: usize) -> Option<Self> {
        let count = most.min(self.headers.len());
        let taken = Self {
            headers: self.headers.split_off_mut(..count)?,
            chunks: self.chunks.split_off_mut(..count)?,
            wakes: self.wakes.split_off_mut(..count)?,
            versions: self.versions.split_off_mut(..count)?,
            version: self.version,
        };
        (count > 0).then_some(taken)
    }
}

impl<const N: usize> Clone for Rows<N> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.headers.clone_from(&source.headers);
        self.wakes.clone_from(&source.wakes);
        // Any chunks beyond the source's are kept as spares, with their memory.
        let count = source.headers.len().max(self.chunks.len());
        self.chunks.resize_with(count, || Chunk::EMPTY);
        self.versions.resize(count, Default::default());

        let source_versions = source.sealed_versions();
        for (index, header) in source.headers.iter().enumerate() {
            let versions = &mut self.versions[index];
            for row in blocks(header.len as usize) {
                let version = source_versions[index][row / WIDTH];
                if versions[row / WIDTH] != version {
                    versions[row / WIDTH] = version;
                    self.chunks[index].copy_block(&source.chunks[index], row);
                }
            }
        }
    }
}
