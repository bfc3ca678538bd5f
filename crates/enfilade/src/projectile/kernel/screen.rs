//! Picks out, from the sweeps of a chunk, those that are near a body, out of bounds, or due to wake.

use fearless_simd::{Simd, dispatch};

use super::Horizon;
use super::capsules::Capsules;
use super::first_casts::FirstCasts;
use crate::flight::FlightMode;
use crate::geometry::{Ball, Bounds, BroadPhaseScratch, MAX_UNGRIDDED, SweptBounds};
use crate::math::simd::{Columns, Lanes, ROWS, RowList, RowMask, bitmask, blocks};
use crate::projectile::pool::{Chunk, ChunkHeader, Wake, Wakes};
use crate::projectile::sweep::Sweeper;

/// Where the rows of a chunk go in this tick.
pub(super) struct Sweeps<'a, const N: usize> {
    pub header: &'a ChunkHeader,
    pub horizon: &'a Horizon<N>,
    /// At the start of the tick, and at its end.
    pub positions: [&'a Columns<N>; 2],
    /// These are filled in only for a kind that has a bounding capsule.
    pub headings: [&'a Columns<N>; 2],
    /// These are filled in only for a kind that has a trail.
    pub slots: &'a [u32; ROWS],
    pub wakes: &'a Wakes,
}

/// What is known of a row that needs a sweep.
#[derive(Clone, Copy)]
pub(in crate::projectile) struct Findings {
    pub near_bodies: bool,
    /// The host has been asked about it. See [`FirstCasts::take`].
    pub has_first_cast: bool,
}

pub(in crate::projectile) struct Screen<const N: usize> {
    pub first_casts: FirstCasts<N>,
    capsules: Capsules<N>,
    broad_phase: BroadPhaseScratch,
    /// Around the bodies that are tested one by one.
    boxes: [Bounds<N>; MAX_UNGRIDDED],
    rows: RowList,
}

impl<const N: usize> Default for Screen<N> {
    fn default() -> Self {
        Self {
            first_casts: FirstCasts::default(),
            capsules: Capsules::default(),
            broad_phase: BroadPhaseScratch::default(),
            boxes: [Bounds::EMPTY; MAX_UNGRIDDED],
            rows: RowList::EMPTY,
        }
    }
}

impl<const N: usize> Screen<N> {
    /// Gives `mark` each row that needs a sweep. It prefetches `next` meanwhile.
    #[inline]
    pub(super) fn mark(
        &mut self,
        sweeper: &Sweeper<'_, N>,
        sweeps: &Sweeps<'_, N>,
        next: *const Chunk<N>,
        mark: &mut impl FnMut(usize, Findings),
    ) {
        let group = sweeps.header.group;
        let host = sweeper.queries.host.filter(|_| sweeper.asks_host(group));
        let host_hits = match host {
            _ if sweeper.needs_every_sweep(group) => None,
            Some(host) => {
                let kind = sweeper.queries.cx.catalog.kind(group.kind);
                self.first_casts.ask(host, kind, sweeps)
            }
            None => Some(RowMask::NONE),
        };
        let Some(host_hits) = host_hits else {
            let unknown = Findings {
                near_bodies: true,
                has_first_cast: false,
            };
            return (0..sweeps.header.len as usize).for_each(|row| mark(row, unknown));
        };

        let near_bodies = self.list_rows(sweeper, sweeps, host_hits, next);
        for row in self.rows.iter() {
            if host.is_some() {
                self.first_casts.keep(row);
            }
            let findings = Findings {
                near_bodies: near_bodies.contains(row),
                has_first_cast: host.is_some(),
            };
            mark(row, findings);
        }
    }

    /// Lists those that need a sweep, with those that are `marked` already. Gives the rows that are
    /// near a body.
    #[inline(never)]
    fn list_rows(
        &mut self,
        sweeper: &Sweeper<'_, N>,
        sweeps: &Sweeps<'_, N>,
        marked: RowMask,
        next: *const Chunk<N>,
    ) -> RowMask {
        let set = sweeper.queries.cx.options.instruction_set;
        dispatch!(set.0, simd => self.list_rows_with(simd, sweeper, sweeps, marked, next))
    }

    #[cfg_attr(optimised, inline(always))]
    fn list_rows_with<S: Simd>(
        &mut self,
        simd: S,
        sweeper: &Sweeper<'_, N>,
        sweeps: &Sweeps<'_, N>,
        mut marked: RowMask,
        next: *const Chunk<N>,
    ) -> RowMask {
        let cx = sweeper.queries.cx;
        let bodies = sweeper.queries.bodies;
        let group = sweeps.header.group;
        let rows = sweeps.header.len as usize;

        let mut near = RowMask::NONE;
        if group.mode != FlightMode::Delayed {
            let kind = cx.catalog.kind(group.kind);
            let (ends, radius) = self.capsules.fit(simd, kind, sweeps, sweeper.slots);
            let mut count = 0;
            let mut list = |ball: Ball<N>| {
                self.boxes[count] = ball.entry_bounds(radius);
                count += 1;
            };
            if let Some(balls) = sweeps.horizon.balls() {
                balls.iter().copied().for_each(list);
            } else {
                let grid = bodies.grid();
                let scratch = &mut self.broad_phase;
                let prefetch = |slot: u32| bodies.prefetch(slot);
                grid.broad_phase(simd, ends, rows, radius, scratch, &mut near, prefetch);
                grid.ungridded_balls().for_each(&mut list);
            }
            if let [first, others @ ..] = &self.boxes[..count] {
                for row in blocks(rows) {
                    let from = Lanes::load_vector(simd, ends[0], row);
                    let swept = SweptBounds::new(from, Lanes::load_vector(simd, ends[1], row));
                    let mut is_clear = swept.misses(first);
                    for bounds in others {
                        is_clear &= swept.misses(bounds);
                    }
                    near.insert_block(row, !bitmask(simd, is_clear));
                }
            }
        }

        marked.insert_all(&near);
        let space = cx.settings.space();
        let last_due = Wake::last_due(cx.timing.tick_on(group.clock).end);
        for row in blocks(rows) {
            Chunk::prefetch_stream(next, row);
            let to = Lanes::load_vector(simd, sweeps.positions[1], row);
            let is_clear = space.contains_lanes(to) & sweeps.wakes.sleep(simd, row, last_due);
            marked.insert_block(row, !bitmask(simd, is_clear));
        }
        marked.collect_into(rows, &mut self.rows);
        near
    }
}
