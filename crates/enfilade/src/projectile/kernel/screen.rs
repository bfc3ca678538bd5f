//! Picks out, from the sweeps of a chunk, those that are near a body, out of bounds, or due to wake.

use fearless_simd::{Simd, dispatch};

use super::first_casts::FirstCasts;
use crate::flight::FlightMode;
use crate::geometry::{Bounds, BroadPhaseScratch, MAX_UNGRIDDED, SweptBounds};
use crate::math::simd::{Columns, Lanes, RowList, RowMask, bitmask, blocks, read_row};
use crate::projectile::pool::{Chunk, ChunkHeader, Wake, Wakes};
use crate::projectile::sweep::Sweeper;

/// Where the rows of a chunk go in this tick.
pub(super) struct Sweeps<'a, const N: usize> {
    pub header: &'a ChunkHeader,
    pub from: &'a Columns<N>,
    pub to: &'a Columns<N>,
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
    broad_phase: BroadPhaseScratch,
    ungridded: [Bounds<N>; MAX_UNGRIDDED],
    rows: RowList,
}

impl<const N: usize> Default for Screen<N> {
    fn default() -> Self {
        Self {
            first_casts: FirstCasts::default(),
            broad_phase: BroadPhaseScratch::default(),
            ungridded: [Bounds::EMPTY; MAX_UNGRIDDED],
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

        let (near_gridded, ungridded) = self.list_rows(sweeper, sweeps, host_hits, next);
        for row in self.rows.iter() {
            let swept = SweptBounds::new(read_row(sweeps.from, row), read_row(sweeps.to, row));
            let mut near_bodies = near_gridded.contains(row);
            for bounds in &self.ungridded[..ungridded] {
                near_bodies |= !swept.misses(bounds);
            }
            if host.is_some() {
                self.first_casts.keep(row);
            }
            let findings = Findings {
                near_bodies,
                has_first_cast: host.is_some(),
            };
            mark(row, findings);
        }
    }

    /// Lists those that need a sweep, with those that are `marked` already. Gives the rows that are
    /// near a body in the grid's cells, and the number of other bodies.
    #[inline(never)]
    fn list_rows(
        &mut self,
        sweeper: &Sweeper<'_, N>,
        sweeps: &Sweeps<'_, N>,
        marked: RowMask,
        next: *const Chunk<N>,
    ) -> (RowMask, usize) {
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
    ) -> (RowMask, usize) {
        let cx = sweeper.queries.cx;
        let bodies = sweeper.queries.bodies;
        let group = sweeps.header.group;
        let rows = sweeps.header.len as usize;

        let mut near_gridded = RowMask::NONE;
        let mut ungridded: &[Bounds<N>] = &[];
        if group.mode != FlightMode::Delayed {
            let radius = cx.catalog.kind(group.kind).sensing_radius;
            bodies.grid().broad_phase(
                simd,
                [sweeps.from, sweeps.to],
                rows,
                radius,
                &mut self.broad_phase,
                &mut near_gridded,
                |slot: u32| bodies.prefetch(slot),
            );
            ungridded = bodies.grid().ungridded_bounds(radius, &mut self.ungridded);
        }

        marked.insert_all(&near_gridded);
        let space = cx.settings.space();
        let last_due = Wake::last_due(cx.timing.tick_on(group.clock).end);
        for row in blocks(rows) {
            Chunk::prefetch_stream(next, row);
            let to = Lanes::load_vector(simd, sweeps.to, row);
            let swept = SweptBounds::new(Lanes::load_vector(simd, sweeps.from, row), to);
            let mut is_clear = space.contains_lanes(to) & sweeps.wakes.sleep(simd, row, last_due);
            for bounds in ungridded {
                is_clear &= swept.misses(bounds);
            }
            marked.insert_block(row, !bitmask(simd, is_clear));
        }
        marked.collect_into(rows, &mut self.rows);
        (near_gridded, ungridded.len())
    }
}
