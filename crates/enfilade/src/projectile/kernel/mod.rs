//! The SIMD part of the tick. It marks the few rows that need a sweep.
//!
//! A path with no closed form is stepped in each tick. Any other is only read. If it can meet few
//! bodies it is not even read, until it could have come near something.

mod capsules;
mod first_casts;
mod gather;
mod horizon;
mod screen;
mod sides;
mod step;
mod watch;

use fearless_simd::dispatch;

use self::gather::{DueList, Gathered};
use self::horizon::{Horizon, Scan};
use self::screen::{Findings, Screen, Sweeps};
pub(super) use self::sides::{MOST_SIDES, Sides};
use self::step::StepScratch;
use self::watch::Watch;
use super::pool::{Chunk, ChunkMut, Location, Motions, RowsMut};
use super::sweep::Sweeper;
use crate::flight::Motion;
use crate::math::simd::{ROWS, RowList};

/// With more of its rows due than this, a chunk is looked at where it is.
const MOST_GATHERED: usize = ROWS / 3;
/// The number of groups whose due rows can be waiting to be gathered at once.
const DUE_LISTS: usize = 16;

/// A row that is near a body, out of bounds, or due to wake.
#[derive(Clone, Copy)]
pub(super) struct MarkedRow<const N: usize> {
    /// Among the kernel's own chunks.
    pub location: Location,
    pub slot: u32,
    /// Its state at the start of the tick and at its end, if the kernel has worked that out. It has
    /// for any row that it steps.
    pub ends: Option<[Motion<N>; 2]>,
    pub findings: Findings,
}

/// The kernel's working memory.
#[repr(C, align(64))]
pub(super) struct KernelScratch<const N: usize> {
    from: Motions<N>,
    to: Motions<N>,
    step: StepScratch<N>,
    pub screen: Screen<N>,
    gathered: Gathered<N>,
    due_rows: RowList,
    due_lists: [DueList; DUE_LISTS],
    /// From every chunk since they were last swept.
    pub marked: Vec<MarkedRow<N>>,
    /// By side, the rows that were due since this was last cleared.
    pub due_counts: [usize; MOST_SIDES],
}

impl<const N: usize> Default for KernelScratch<N> {
    fn default() -> Self {
        Self {
            from: Motions::ZERO,
            to: Motions::ZERO,
            step: StepScratch::default(),
            screen: Screen::default(),
            gathered: Gathered::default(),
            due_rows: RowList::EMPTY,
            due_lists: [DueList::EMPTY; DUE_LISTS],
            marked: Vec::with_capacity(4 * ROWS),
            due_counts: [0; MOST_SIDES],
        }
    }
}

/// One thread's pass over some chunks. It reads the world, and writes only to these.
pub(super) struct Kernel<'a, const N: usize> {
    pub sweeper: &'a Sweeper<'a, N>,
    pub sides: &'a Sides<N>,
    /// The wrapping number of this tick, as wakes hold it.
    pub tick: u8,
    pub rows: RowsMut<'a, N>,
    pub scratch: &'a mut KernelScratch<N>,
}

impl<const N: usize> Kernel<'_, N> {
    /// Marks a chunk's rows, or else lists those that are due, to be marked with others. `next` is
    /// the chunk to prefetch meanwhile, as columns are too short for the processor to do so itself.
    #[inline]
    pub fn visit(&mut self, index: usize, next: usize) {
        let cx = self.sweeper.queries.cx;
        let group = self.rows.headers[index].group;
        let next = &raw const self.rows.chunks[next];
        if !group.dynamics(cx).has_closed_form() {
            return self.step_chunk(index, next);
        }
        self.rows.headers[index].has_previous = Default::default();
        if self.sides.horizon_of(group.kind).scan() != Scan::Due || !self.sweeper.may_sleep(group) {
            return self.look_at_chunk(index, next);
        }

        let due = &mut self.scratch.due_rows;
        let wakes = &self.rows.wakes[index];
        let rows = self.rows.headers[index].len as usize;
        dispatch!(cx.options.instruction_set.0, simd => wakes.find_due(simd, rows, self.tick, due));
        let due_count = due.iter().len();
        self.scratch.due_counts[self.sides.index_of(group.kind)] += due_count;
        if due_count > MOST_GATHERED {
            return self.look_at_chunk(index, next);
        }
        if due_count > 0 {
            let list = DueList::index_of(group) % DUE_LISTS;
            if !self.scratch.due_lists[list].can_take(group, due_count) {
                self.look_at_list(list);
            }
            self.scratch.due_lists[list].add(group, index, &self.scratch.due_rows);
        }
    }

    /// Marks the rows that are still in lists.
    pub fn finish(&mut self) {
        for list in 0..DUE_LISTS {
            self.look_at_list(list);
        }
    }

    fn step_chunk(&mut self, index: usize, next: *const Chunk<N>) {
        let sweeper = self.sweeper;
        let cx = sweeper.queries.cx;
        let mut chunk = self.rows.chunk_mut(index);
        let KernelScratch {
            step,
            screen,
            marked,
            ..
        } = self.scratch;
        step.fly(cx, &mut chunk, next);
        let ChunkMut {
            header,
            chunk,
            wakes,
            ..
        } = chunk;
        let sweeps = Sweeps {
            header,
            horizon: self.sides.horizon_of(header.group.kind),
            positions: [chunk.previous.columns(), &chunk.origin.position],
            headings: [&step.heading, &chunk.origin.heading],
            slots: &chunk.slot,
            wakes,
        };
        screen.mark(sweeper, &sweeps, next, &mut |row, findings| {
            marked.push(MarkedRow {
                location: Location { chunk: index, row },
                slot: chunk.slot[row],
                ends: Some([step.motion_before(chunk, row), chunk.origin.get(row)]),
                findings,
            });
        });
    }

    fn look_at_chunk(&mut self, index: usize, next: *const Chunk<N>) {
        let KernelScratch {
            from,
            to,
            screen,
            marked,
            ..
        } = self.scratch;
        let chunk = &self.rows.chunks[index];
        let header = &self.rows.headers[index];
        let watch = Watch {
            sweeper: self.sweeper,
            horizon: self.sides.horizon_of(header.group.kind),
            tick: self.tick,
            header,
            chunk,
            wakes: &mut self.rows.wakes[index],
            from,
            to,
        };
        watch.look(screen, next, &mut |row, findings, ends| {
            marked.push(MarkedRow {
                location: Location { chunk: index, row },
                slot: chunk.slot[row],
                ends,
                findings,
            });
        });
    }

    /// Copies the rows of a list into one chunk, so that they fill the lanes.
    fn look_at_list(&mut self, list: usize) {
        let KernelScratch {
            from,
            to,
            screen,
            gathered,
            due_lists,
            marked,
            ..
        } = self.scratch;
        let list = &mut due_lists[list];
        let Some(header) = gathered.fill(list, &self.rows) else {
            return;
        };
        let watch = Watch {
            sweeper: self.sweeper,
            horizon: self.sides.horizon_of(header.group.kind),
            tick: self.tick,
            header: &header,
            chunk: &gathered.chunk,
            wakes: &mut gathered.wakes,
            from,
            to,
        };
        watch.look(
            screen,
            &raw const gathered.chunk,
            &mut |row, findings, ends| {
                let location = list.location(row);
                marked.push(MarkedRow {
                    location,
                    slot: self.rows.chunks[location.chunk].slot[location.row],
                    ends,
                    findings,
                });
            },
        );
        gathered.store_wakes(list, self.rows.wakes);
        list.clear();
    }
}
