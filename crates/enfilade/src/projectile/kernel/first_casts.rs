//! Asks the host about the sweeps of a whole chunk at once.

use std::collections::VecDeque;

use super::screen::Sweeps;
use crate::collision::{Answer, Answered, Host, Query};
use crate::defs::Kind;
use crate::math::Vector;
use crate::math::simd::{ROWS, RowMask, read_row};

#[derive(Default)]
pub(in crate::projectile) struct FirstCasts<const N: usize> {
    /// By row, for the last chunk.
    queries: Vec<Query<N>>,
    answers: Vec<Option<Answer<N>>>,
    /// Those of the marked rows that have one, in the same order.
    kept: VecDeque<Answered<N>>,
}

impl<const N: usize> FirstCasts<N> {
    /// Gives the rows that hit something. `None` if the host must be asked about them one by one.
    #[inline(never)]
    pub(super) fn ask(
        &mut self,
        host: &Host<'_, N>,
        kind: &Kind<N>,
        sweeps: &Sweeps<'_, N>,
    ) -> Option<RowMask> {
        debug_assert!(kind.is_round());
        let rows = ROWS.min(sweeps.header.len as usize);
        let like = Query {
            shape: kind.shape.to_shape(),
            ..Query::ray(Vector::ZERO, Vector::ZERO, kind.def.mask)
        };
        // Only the ends differ from one chunk of a kind to the next.
        let last = self.queries.first();
        if last.is_some_and(|last| (last.shape, last.mask) != (like.shape, like.mask)) {
            self.queries.clear();
        }
        self.queries.resize(rows, like);
        for (row, query) in self.queries.iter_mut().enumerate() {
            query.from = read_row(sweeps.positions[0], row % ROWS);
            query.to = read_row(sweeps.positions[1], row % ROWS);
        }
        self.answers.clear();
        self.answers.resize(rows, None);
        if !host
            .source
            .answer_first_casts(&self.queries, &mut self.answers)
        {
            return None;
        }
        let mut hits = RowMask::NONE;
        for (row, answer) in self.answers.iter().enumerate() {
            if answer.is_some() {
                hits.insert_if(row, true);
            }
        }
        Some(hits)
    }

    /// Keeps the cast of a row of the last chunk, for its sweep.
    pub(super) fn keep(&mut self, row: usize) {
        self.kept.push_back((self.queries[row], self.answers[row]));
    }

    /// The oldest that was kept.
    pub fn take(&mut self) -> Option<Answered<N>> {
        self.kept.pop_front()
    }
}
