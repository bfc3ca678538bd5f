//! Chunks of rows, and sets of the rows in one.

use super::WIDTH;
use crate::math::Vector;
use crate::math::for_each_axis;

/// The number of rows in a chunk: few enough that all its columns fit in the L1 cache.
pub(crate) const ROWS: usize = 256;

/// A vector for each row of a chunk, with a column for each axis.
pub(crate) type Columns<const N: usize> = [[f32; ROWS]; N];

/// The vector in one row of columns of any length.
#[inline(always)]
pub(crate) fn read_row<const N: usize, const LENGTH: usize>(
    columns: &[[f32; LENGTH]; N],
    row: usize,
) -> Vector<N> {
    let mut vector = Vector::ZERO;
    for_each_axis!(axis, N, {
        vector[axis] = columns[axis][row];
    });
    vector
}

#[inline(always)]
pub(crate) fn write_row<const N: usize, const LENGTH: usize>(
    columns: &mut [[f32; LENGTH]; N],
    row: usize,
    vector: Vector<N>,
) {
    for_each_axis!(axis, N, {
        columns[axis][row] = vector[axis];
    });
}

/// The first row of each block that holds any of the first `rows` rows.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn blocks(rows: usize) -> impl Iterator<Item = usize> {
    (0..rows.min(ROWS).div_ceil(WIDTH)).map(|block| block * WIDTH)
}

/// A bit for each row of a chunk.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct RowMask([u16; ROWS / WIDTH]);

impl RowMask {
    pub const NONE: Self = Self([0; ROWS / WIDTH]);
    pub const ALL: Self = Self([u16::MAX; ROWS / WIDTH]);

    /// Each word has the bits of 64 rows.
    #[cfg_attr(optimised, inline(always))]
    pub fn from_words(words: [u64; ROWS / 64]) -> Self {
        let mut mask = Self::NONE;
        for row in blocks(ROWS) {
            mask.insert_block(row, words[row / 64] >> (row % 64));
        }
        mask
    }

    pub fn complement(self) -> Self {
        Self(self.0.map(|block| !block))
    }

    /// Inserts the rows that `bits` picks from the block that holds `row`.
    #[cfg_attr(optimised, inline(always))]
    pub fn insert_block(&mut self, row: usize, bits: u64) {
        self.0[row % ROWS / WIDTH] |= bits as u16;
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn insert_all(&mut self, other: &Self) {
        for (block, other) in self.0.iter_mut().zip(other.0) {
            *block |= other;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn insert_if(&mut self, row: usize, condition: bool) {
        self.insert_block(row, u64::from(condition) << (row % WIDTH));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn remove(&mut self, row: usize) {
        self.0[row % ROWS / WIDTH] &= !(1 << (row % WIDTH));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn contains(&self, row: usize) -> bool {
        self.0[row % ROWS / WIDTH] >> (row % WIDTH) & 1 == 1
    }

    /// Replaces `list` with the rows of the mask that are below `rows`, in order. One loop over
    /// that list is quicker than a loop for each word, as the end of every loop is a mispredicted
    /// branch.
    #[cfg_attr(optimised, inline(always))]
    pub fn collect_into(&self, rows: usize, list: &mut RowList) {
        list.len = 0;
        let (words, _) = self.0.as_chunks::<{ 64 / WIDTH }>();
        for (blocks, first_row) in words.iter().zip((0..rows).step_by(64)) {
            let mut word = 0;
            for &block in blocks.iter().rev() {
                word = word << WIDTH | u64::from(block);
            }
            word &= u64::MAX >> (first_row + 64).saturating_sub(rows);
            let mut next = list.len;
            list.len += word.count_ones() as usize;
            // What this writes past `list.len` is never read.
            loop {
                for row in &mut list.rows[next..next + UNROLL] {
                    *row = (first_row as u8).wrapping_add(word.trailing_zeros() as u8);
                    word &= word.wrapping_sub(1);
                }
                next += UNROLL;
                if word == 0 {
                    break;
                }
            }
        }
    }
}

/// [`RowMask::collect_into`] writes this many rows for each branch.
const UNROLL: usize = 2;

/// Some of the rows of a chunk, in order.
pub(crate) struct RowList {
    rows: [u8; ROWS + UNROLL],
    len: usize,
}

impl RowList {
    pub const EMPTY: Self = Self {
        rows: [0; ROWS + UNROLL],
        len: 0,
    };

    #[cfg_attr(optimised, inline(always))]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row.into())
    }
}

/// The positions of the set bits, lowest first.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let position = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(position)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_lists_its_rows_below_a_limit() {
        let mut mask = RowMask::NONE;
        for row in [0, 15, 16, 63, 64, 130, 255] {
            mask.insert_if(row, true);
        }
        mask.insert_if(7, false);
        mask.remove(16);

        let mut list = RowList::EMPTY;
        mask.collect_into(ROWS, &mut list);
        assert!(list.iter().eq([0, 15, 63, 64, 130, 255]));
        mask.collect_into(130, &mut list);
        assert!(list.iter().eq([0, 15, 63, 64]));
        RowMask::ALL.collect_into(ROWS, &mut list);
        assert!(list.iter().eq(0..ROWS));
    }
}
