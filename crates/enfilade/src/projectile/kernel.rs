//! The SIMD part of the tick. It flies every row of a chunk, and marks the few that need a sweep.

use fearless_simd::{i32x16, prelude::*};

use super::pool::{Chunk, ChunkHeader, Location, Wake};
use super::sweep::Sweeper;
use crate::flight::{Dynamics, FlightMode, Integrator, Motion};
use crate::geometry::{Bounds, BroadPhaseScratch, MAX_UNGRIDDED, SweptBounds};
use crate::math::simd::{
    Columns, Lanes, ROWS, RowList, RowMask, WIDTH, bitmask, blocks, prefetch, read_row,
};
use crate::math::{Real, SMALL_TURN, UnitArc, Vector};

/// A row that is near a body, out of bounds, or due to wake.
#[derive(Clone, Copy)]
pub(super) struct MarkedRow<const N: usize> {
    pub location: Location,
    /// As it was at the start of the tick.
    pub from: Motion<N>,
    pub near_bodies: bool,
}

/// The kernel's working memory.
#[repr(C, align(64))]
pub(super) struct KernelScratch<const N: usize> {
    /// The rows as they were at the start of the tick. Heading and speed are kept only if they can
    /// have changed.
    position: Columns<N>,
    heading: Columns<N>,
    speed: [f32; ROWS],
    arcs: [[f32; ROWS]; 3],
    broad_phase: BroadPhaseScratch,
    has_heading: bool,
    has_speed: bool,
    ungridded: [Bounds<N>; MAX_UNGRIDDED],
    rows: RowList,
    /// From every chunk since they were last swept.
    pub marked: Vec<MarkedRow<N>>,
}

impl<const N: usize> Default for KernelScratch<N> {
    fn default() -> Self {
        Self {
            position: [[0.0; ROWS]; N],
            heading: [[0.0; ROWS]; N],
            speed: [0.0; ROWS],
            arcs: [[0.0; ROWS]; 3],
            broad_phase: BroadPhaseScratch::default(),
            has_heading: false,
            has_speed: false,
            ungridded: [Bounds::EMPTY; MAX_UNGRIDDED],
            rows: RowList::EMPTY,
            marked: Vec::with_capacity(3 * ROWS),
        }
    }
}

/// The flight of one chunk through one tick.
pub(super) struct Kernel<'a, const N: usize> {
    pub sweeper: &'a Sweeper<'a, N>,
    pub headers: &'a [ChunkHeader],
    pub index: usize,
    pub chunk: &'a mut Chunk<N>,
    pub scratch: &'a mut KernelScratch<N>,
    /// The chunk to prefetch meanwhile. Columns are too short for the processor to do so itself.
    pub next: *const Chunk<N>,
    pub next_index: usize,
}

impl<const N: usize> Kernel<'_, N> {
    /// Each stage is a short loop of its own, as a processor cannot overlap the turns of a long
    /// one.
    #[cfg_attr(optimised, inline(always))]
    pub fn run<S: Simd>(mut self, simd: S) {
        let cx = self.sweeper.queries.cx;
        let group = self.headers[self.index].group;
        let integrator = Integrator::new(group.dynamics(cx), cx.timing.tick_on(group.clock));
        let dynamics = integrator.dynamics;
        let none = Dynamics::default();
        let only_turns = !dynamics.is_forced()
            && dynamics.speed_limits.is_none()
            && self.sweeper.steering.acceleration.is_unused(self.index);

        // Each arm is the same loop, with constants that let the compiler drop most of it.
        if dynamics.is_steady() {
            self.fly_rows(
                simd,
                integrator.with_dynamics(Dynamics {
                    still: dynamics.still,
                    ..none
                }),
            );
        } else if !dynamics.steered {
            let falling = Dynamics {
                steered: false,
                pushed: false,
                whole_frames: false,
                still: false,
                ..dynamics
            };
            self.fly_rows(simd, integrator.with_dynamics(falling));
        } else if dynamics.whole_frames {
            let bulletml = Dynamics {
                whole_frames: true,
                steered: true,
                ..none
            };
            self.fly_rows(simd, integrator.with_dynamics(bulletml));
        } else if only_turns && self.fastest_turn(simd) * integrator.turn_seconds() <= SMALL_TURN {
            let curving = Dynamics {
                steered: true,
                keeps_speed: true,
                small_turns: true,
                ..none
            };
            self.fly_rows(simd, integrator.with_dynamics(curving));
        } else if only_turns {
            let turning = Dynamics {
                steered: true,
                keeps_speed: true,
                ..none
            };
            self.fly_rows(simd, integrator.with_dynamics(turning));
        } else {
            self.fly_rows(simd, integrator);
        }
        self.mark_rows(simd);
    }

    #[inline(always)]
    fn row_count(&self) -> usize {
        self.headers[self.index].len as usize
    }

    #[cfg_attr(optimised, inline(always))]
    fn fastest_turn<S: Simd>(&self, simd: S) -> f32 {
        let rates = self.sweeper.steering.turn_rate.chunk(self.index);
        let mut fastest = Lanes::splat(simd, 0.0);
        for row in blocks(self.row_count()) {
            fastest = fastest.exact_max(Lanes::load(simd, rates, row).abs());
        }
        // The bits of floats that are not negative sort as the floats do.
        let bits = fastest.0.to_array().map(f32::to_bits);
        f32::from_bits(bits.into_iter().fold(0, u32::max))
    }

    #[cfg_attr(optimised, inline(always))]
    fn fly_rows<S: Simd>(&mut self, simd: S, integrator: Integrator<N>) {
        let rows = self.row_count();
        let steering = self.sweeper.steering.chunk(self.index);
        let Self {
            chunk,
            scratch,
            next,
            ..
        } = self;
        let dynamics = integrator.dynamics;

        let has_arc_stage = dynamics.steered && !dynamics.small_turns;
        if has_arc_stage {
            for row in blocks(rows) {
                let arc = integrator.arc(Lanes::load(simd, steering.turn_rate, row));
                let parts = Vector([arc.forward, arc.sideways, arc.radians]);
                Lanes::store_vector(parts, &mut scratch.arcs, row);
            }
        }

        let changes_heading = !dynamics.is_steady();
        let changes_speed = changes_heading && !dynamics.keeps_speed;
        scratch.has_heading = changes_heading;
        scratch.has_speed = changes_speed;
        chunk.has_previous = if changes_speed {
            RowMask::ALL
        } else {
            RowMask::NONE
        };
        chunk.seconds_flown = integrator.seconds();
        for row in blocks(rows) {
            Chunk::prefetch_stream(*next, 0..N, row);
            let from = chunk.motion_lanes(simd, row);
            let steering = steering.lanes(simd, row);
            let arc = if has_arc_stage {
                let Vector([forward, sideways, radians]) =
                    Lanes::load_vector(simd, &scratch.arcs, row);
                UnitArc {
                    forward,
                    sideways,
                    radians,
                }
            } else {
                integrator.arc(steering.turn_rate)
            };
            let to = integrator.fly_with(from, &steering, arc);
            Lanes::store_vector(from.position, &mut scratch.position, row);
            Lanes::store_vector(to.position, &mut chunk.position, row);
            if changes_heading {
                Lanes::store_vector(from.heading, &mut scratch.heading, row);
                Lanes::store_vector(to.heading, &mut chunk.heading, row);
            }
            if changes_speed {
                Chunk::prefetch_stream(*next, Chunk::<N>::PREVIOUS, row);
                Lanes::store_vector(from.position, &mut chunk.previous, row);
                from.speed.store(&mut scratch.speed, row);
                to.speed.store(&mut chunk.speed, row);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn mark_rows<S: Simd>(&mut self, simd: S) {
        let rows = self.row_count();
        let Self {
            sweeper,
            headers,
            index,
            chunk,
            scratch,
            next,
            next_index,
        } = self;
        let cx = sweeper.queries.cx;
        let bodies = sweeper.queries.bodies;
        let group = headers[*index].group;
        let last_due = Wake::last_due(cx.timing.tick_on(group.clock).end);

        let mut marked = RowMask::ALL;
        let mut near_gridded = RowMask::ALL;
        let mut ungridded: &[Bounds<N>] = &[];
        if sweeper.needs_every_sweep(group) {
            chunk.first_wake = last_due;
        } else {
            near_gridded = RowMask::NONE;
            if group.mode != FlightMode::Delayed {
                let radius = cx.catalog.kind(group.kind).sensing_radius;
                bodies.grid().broad_phase(
                    simd,
                    [&scratch.position, &chunk.position],
                    rows,
                    radius,
                    &mut scratch.broad_phase,
                    &mut near_gridded,
                    |slot: u32| bodies.prefetch(slot),
                );
                ungridded = bodies
                    .grid()
                    .ungridded_bounds(radius, &mut scratch.ungridded);
            }
            marked = near_gridded;

            let is_next_steered = headers[*next_index].group.mode != FlightMode::Coasting;
            let rates_to_prefetch = if is_next_steered {
                *next_index
            } else {
                usize::MAX
            };
            let next_turn_rates = sweeper.steering.turn_rate.chunk(rates_to_prefetch);
            let space = cx.settings.space();
            Chunk::prefetch_tail(*next);
            for row in blocks(rows) {
                Chunk::prefetch_stream(*next, N..Chunk::<N>::MOTION.end, row);
                prefetch(&raw const next_turn_rates[row]);
                let to = Lanes::load_vector(simd, &chunk.position, row);
                let swept = SweptBounds::new(Lanes::load_vector(simd, &scratch.position, row), to);
                let mut is_clear = space.contains_lanes(to);
                for bounds in ungridded {
                    is_clear &= swept.misses(bounds);
                }
                marked.insert_block(row, !bitmask(simd, is_clear));
            }
            if chunk.first_wake.is_due(last_due) {
                mark_due(simd, chunk, *next, rows, last_due, &mut marked);
            }
        }

        marked.collect_into(rows, &mut scratch.rows);
        let headings = if scratch.has_heading {
            &scratch.heading
        } else {
            &chunk.heading
        };
        let speeds = if scratch.has_speed {
            &scratch.speed
        } else {
            &chunk.speed
        };
        for row in scratch.rows.iter() {
            let other_columns = Chunk::<N>::PREVIOUS.start..Chunk::<N>::ALL.end;
            Chunk::prefetch_row(&raw const **chunk, other_columns, row);
            let from = Motion {
                position: read_row(&scratch.position, row),
                heading: read_row(headings, row),
                speed: speeds[row],
            };
            let swept = SweptBounds::new(from.position, read_row(&chunk.position, row));
            let mut near_bodies = near_gridded.contains(row);
            for bounds in ungridded {
                near_bodies |= !swept.misses(bounds);
            }
            let location = Location { chunk: *index, row };
            scratch.marked.push(MarkedRow {
                location,
                from,
                near_bodies,
            });
        }
    }
}

/// Marks the rows that are due, and makes the chunk's first wake the earliest of the others.
#[cfg_attr(optimised, inline(always))]
fn mark_due<const N: usize, S: Simd>(
    simd: S,
    chunk: &mut Chunk<N>,
    next: *const Chunk<N>,
    rows: usize,
    last_due: Wake,
    marked: &mut RowMask,
) {
    let wakes = bytemuck::cast_ref::<_, [i32; ROWS]>(chunk.wakes());
    let furthest = i32x16::splat(simd, 1 << 28);
    let mut soonest = furthest;
    for row in blocks(rows) {
        Chunk::prefetch_stream(next, Chunk::<N>::WAKE, row);
        let time_left = i32x16::from_slice(simd, &wakes[row..row + WIDTH]) - last_due.0;
        let is_due = time_left.simd_le(0);
        soonest = soonest.min(is_due.select(furthest, time_left));
        marked.insert_block(row, bitmask(simd, is_due));
    }
    let soonest = soonest.to_array().into_iter().fold(i32::MAX, i32::min);
    chunk.first_wake = Wake(last_due.0.wrapping_add(soonest));
}
