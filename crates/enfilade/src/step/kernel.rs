//! The SIMD part of the tick: flies every row of a chunk, and marks the few that need a closer look.

use fearless_simd::{i32x16, prelude::*};

use crate::geometry::{BroadPhaseScratch, MAX_UNGRIDDED, SweptBounds};
use crate::math::simd::{Columns, Lanes, ROWS, RowList, RowMask, WIDTH, bitmask, blocks, prefetch};
use crate::math::{Real, SMALL_TURN, UnitArc};
use crate::projectile::{Chunk, Dynamics, Mode, Motion, Place, Stride, Wake, read};
use crate::{Bounds, Vector, World};

/// A row that is near a body, out of bounds, or due.
#[derive(Clone, Copy)]
pub(super) struct Marked<const N: usize> {
    pub place: Place,
    /// As it was at the start of the tick.
    pub from: Motion<N>,
    pub near_bodies: bool,
}

/// The kernel's working memory.
#[repr(C, align(64))]
pub(super) struct Room<const N: usize> {
    /// As they were at the start of the tick; the last two only if they can have changed.
    position: Columns<N>,
    heading: Columns<N>,
    speed: [f32; ROWS],
    bends: [[f32; ROWS]; 3],
    sieve: BroadPhaseScratch,
    has_heading: bool,
    has_speed: bool,
    boxes: [Bounds<N>; MAX_UNGRIDDED],
    rows: RowList,
    /// Of every chunk since they were last taken.
    pub marked: Vec<Marked<N>>,
}

impl<const N: usize> Default for Room<N> {
    fn default() -> Self {
        Self {
            position: [[0.0; ROWS]; N],
            heading: [[0.0; ROWS]; N],
            speed: [0.0; ROWS],
            bends: [[0.0; ROWS]; 3],
            sieve: BroadPhaseScratch::default(),
            has_heading: false,
            has_speed: false,
            boxes: [Bounds::EMPTY; MAX_UNGRIDDED],
            rows: RowList::EMPTY,
            marked: Vec::with_capacity(3 * ROWS),
        }
    }
}

/// The chunk that is being flown.
pub(super) struct Job<'a, const N: usize> {
    pub index: usize,
    pub chunk: &'a mut Chunk<N>,
    pub room: &'a mut Room<N>,
    /// The chunk to fetch meanwhile, as columns are too short for the processor to fetch ahead by itself.
    pub next: (usize, *const Chunk<N>),
}

impl<const N: usize> World<N> {
    /// Each stage is a short loop of its own, as the processor cannot overlap the turns of a long one.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn fly_chunk<S: Simd>(&self, simd: S, mut job: Job<'_, N>) {
        let group = self.pool.heads[job.index].group;
        let stride = Stride::new(self.dynamics(group), self.timing.on(group.clock));
        let (dynamics, plain) = (stride.dynamics, Dynamics::default());
        let only_turns = !dynamics.is_forced()
            && dynamics.speed_limits.is_none()
            && self.pool.acceleration.is_unused(job.index);
        // Each arm is the same loop, with facts that the compiler can use to drop most of it.
        if dynamics.is_steady() {
            self.fly_rows(
                simd,
                &mut job,
                stride.under(Dynamics {
                    still: dynamics.still,
                    ..plain
                }),
            );
        } else if !dynamics.steered {
            let falling = Dynamics {
                steered: false,
                pushed: false,
                framed: false,
                still: false,
                ..dynamics
            };
            self.fly_rows(simd, &mut job, stride.under(falling));
        } else if dynamics.framed {
            self.fly_rows(
                simd,
                &mut job,
                stride.under(Dynamics {
                    framed: true,
                    steered: true,
                    ..plain
                }),
            );
        } else if only_turns && self.fastest_turn(simd, job.index) * stride.turning() <= SMALL_TURN
        {
            let curving = Dynamics {
                steered: true,
                keeps_speed: true,
                turns_slightly: true,
                ..plain
            };
            self.fly_rows(simd, &mut job, stride.under(curving));
        } else if only_turns {
            self.fly_rows(
                simd,
                &mut job,
                stride.under(Dynamics {
                    steered: true,
                    keeps_speed: true,
                    ..plain
                }),
            );
        } else {
            self.fly_rows(simd, &mut job, stride);
        }
        self.mark_rows(simd, &mut job);
    }

    #[cfg_attr(optimised, inline(always))]
    fn fastest_turn<S: Simd>(&self, simd: S, index: usize) -> f32 {
        let (rates, mut fastest) = (self.pool.turn_rate.chunk(index), Lanes::splat(simd, 0.0));
        for row in blocks(self.pool.heads[index].len as usize) {
            fastest = fastest.exact_max(Lanes::load(simd, rates, row).abs());
        }
        let bits = fastest.0.to_array().map(f32::to_bits);
        f32::from_bits(bits.into_iter().fold(0, u32::max))
    }

    #[cfg_attr(optimised, inline(always))]
    fn fly_rows<S: Simd>(&self, simd: S, job: &mut Job<'_, N>, stride: Stride<N>) {
        let Job {
            index,
            chunk,
            room,
            next: (_, next),
        } = job;
        let (dynamics, steering) = (stride.dynamics, self.pool.steering_columns(*index));
        let rows = self.pool.heads[*index].len as usize;
        let bends_first = dynamics.steered && !dynamics.turns_slightly;
        if bends_first {
            for row in blocks(rows) {
                let UnitArc {
                    forward: ahead,
                    sideways: aside,
                    radians,
                } = stride.bend(Lanes::load(simd, steering.turn_rate, row));
                Lanes::store_vector(Vector([ahead, aside, radians]), &mut room.bends, row);
            }
        }
        let (turns, gains) = (
            !dynamics.is_steady(),
            !dynamics.is_steady() && !dynamics.keeps_speed,
        );
        (room.has_heading, room.has_speed) = (turns, gains);
        (chunk.kept, chunk.flown) = (
            if gains { RowMask::ALL } else { RowMask::NONE },
            stride.seconds(),
        );
        for row in blocks(rows) {
            Chunk::stream(*next, 0..N, row);
            let (from, steering) = (chunk.lanes(simd, row), steering.load(simd, row));
            let Vector([ahead, aside, radians]) = Lanes::load_vector(simd, &room.bends, row);
            let bend = if bends_first {
                UnitArc {
                    forward: ahead,
                    sideways: aside,
                    radians,
                }
            } else {
                stride.bend(steering.turn_rate)
            };
            let to = stride.fly_with(from, &steering, bend);
            Lanes::store_vector(from.position, &mut room.position, row);
            Lanes::store_vector(to.position, &mut chunk.position, row);
            if turns {
                Lanes::store_vector(from.heading, &mut room.heading, row);
                Lanes::store_vector(to.heading, &mut chunk.heading, row);
            }
            if gains {
                Chunk::stream(*next, Chunk::<N>::PREVIOUS, row);
                Lanes::store_vector(from.position, &mut chunk.previous, row);
                from.speed.store(&mut room.speed, row);
                to.speed.store(&mut chunk.speed, row);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn mark_rows<S: Simd>(&self, simd: S, job: &mut Job<'_, N>) {
        let Job {
            index,
            chunk,
            room,
            next: (next_index, next),
        } = job;
        let (group, rows) = (
            self.pool.heads[*index].group,
            self.pool.heads[*index].len as usize,
        );
        let last_due = Wake::last_due(self.timing.on(group.clock).end);
        let (mut marks, mut near_bodies, mut boxes) = (RowMask::ALL, RowMask::ALL, &[][..]);
        if self.is_scalar(group) {
            chunk.first_wake = last_due;
        } else {
            near_bodies = RowMask::NONE;
            if group.mode != Mode::Waiting {
                let (grid, sense) = (&self.bodies.grid, self.catalog.kind(group.kind).sense);
                let (ends, note) = ([&room.position, &chunk.position], |slot: u32| {
                    self.bodies.prefetch(slot)
                });
                grid.broad_phase(
                    simd,
                    ends,
                    rows,
                    sense,
                    &mut room.sieve,
                    &mut near_bodies,
                    note,
                );
                boxes = grid.ungridded_bounds(sense, &mut room.boxes);
            }
            marks = near_bodies;
            let (space, is_next_steered) = (
                self.settings.space(),
                self.pool.heads[*next_index].group.mode != Mode::Coasting,
            );
            let turn_rates = self.pool.turn_rate.chunk(if is_next_steered {
                *next_index
            } else {
                usize::MAX
            });
            Chunk::fetch_tail(*next);
            for row in blocks(rows) {
                Chunk::stream(*next, N..Chunk::<N>::MOTION.end, row);
                prefetch(&raw const turn_rates[row]);
                let to = Lanes::load_vector(simd, &chunk.position, row);
                let (way, mut is_clear) = (
                    SweptBounds::new(Lanes::load_vector(simd, &room.position, row), to),
                    space.contains_lanes(to),
                );
                for bounds in boxes {
                    is_clear &= way.misses(bounds);
                }
                marks.insert_block(row, !bitmask(simd, is_clear));
            }
            if chunk.first_wake.is_due(last_due) {
                mark_due(simd, chunk, *next, rows, last_due, &mut marks);
            }
        }

        marks.collect_into(rows, &mut room.rows);
        for row in room.rows.iter() {
            Chunk::fetch(
                &raw const **chunk,
                Chunk::<N>::PREVIOUS.start..Chunk::<N>::ALL.end,
                row,
            );
            let from = Motion {
                position: read(&room.position, row),
                heading: read(
                    if room.has_heading {
                        &room.heading
                    } else {
                        &chunk.heading
                    },
                    row,
                ),
                speed: (if room.has_speed {
                    &room.speed
                } else {
                    &chunk.speed
                })[row],
            };
            let way = SweptBounds::new(from.position, read(&chunk.position, row));
            let near_bodies = boxes
                .iter()
                .fold(near_bodies.contains(row), |is_near, bounds| {
                    is_near | !way.misses(bounds)
                });
            room.marked.push(Marked {
                place: Place { chunk: *index, row },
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
    marks: &mut RowMask,
) {
    let furthest = i32x16::splat(simd, 1 << 28);
    let (wakes, mut least) = (
        bytemuck::cast_ref::<_, [i32; ROWS]>(chunk.wakes()),
        furthest,
    );
    for row in blocks(rows) {
        Chunk::stream(next, Chunk::<N>::WAKE, row);
        let left = i32x16::from_slice(simd, &wakes[row..row + WIDTH]) - last_due.0;
        let is_due = left.simd_le(0);
        least = least.min(is_due.select(furthest, left));
        marks.insert_block(row, bitmask(simd, is_due));
    }
    chunk.first_wake = Wake(
        last_due
            .0
            .wrapping_add(least.to_array().into_iter().fold(i32::MAX, i32::min)),
    );
}
