//! Writes the instances of one batch after another.

use fearless_simd::{dispatch, prelude::*, u32x4};

use super::{Detail, Instance, SortedChunk};
use crate::colour::Colour;
use crate::defs::Kind;
use crate::flight::Motion;
use crate::math::simd::{Lanes, ROWS, RowList, RowMask, WIDTH, blocks, write_row};
use crate::math::{Real, Vector, for_each_axis};
use crate::projectile::pool::{Chunk, ChunkHeader, Motions, Pool};
use crate::tick::Context;

/// The rows that go from columns to instances at a time.
const QUAD: usize = 4;

pub(super) struct InstanceWriter<'a, const N: usize> {
    pub cx: Context<'a, N>,
    pub pool: &'a Pool<N>,
    pub fraction: f32,
    /// Those of the last frame are written over, which spares clearing the memory first.
    pub instances: &'a mut Vec<Instance<N>>,
    pub written: usize,
    pub details: Option<&'a mut Vec<Detail>>,
}

impl<const N: usize> InstanceWriter<'_, N> {
    pub fn write_chunks(&mut self, chunks: &[SortedChunk]) {
        let pool = self.pool;
        let set = self.cx.options.instruction_set;
        let mut motions = Motions::ZERO;
        for (turn, sorted) in chunks.iter().enumerate() {
            let header = &pool.rows.headers()[sorted.index];
            let chunk = &pool.rows.chunks()[sorted.index];
            let next = &pool.rows.chunks()[chunks.get(turn + 1).unwrap_or(sorted).index];
            let kind = self.cx.catalog.kind(header.group.kind);
            let slots = chunk.slots(header);
            self.find_motions(header, chunk, &mut motions);
            if kind.def.trail.is_some() {
                for (row, &slot) in slots.iter().enumerate() {
                    self.write_one(slot, motions.get(row));
                }
                continue;
            }
            let room = self.room(slots.len().next_multiple_of(QUAD));
            dispatch!(set.0, simd => {
                place_rows(simd, kind, &mut motions, slots.len());
                interleave(simd, &motions, kind.draw_size, &chunk.colour, room, next);
            });
            self.written += slots.len();
            if let Some(details) = &mut self.details {
                let detail_of = |&slot: &u32| detail(self.cx, pool, slot, self.fraction);
                details.extend(slots.iter().map(detail_of));
            }
        }
    }

    pub fn write_in_launch_order(&mut self, chunks: &[SortedChunk], sorted: &mut Vec<(u64, u32)>) {
        let pool = self.pool;
        sorted.clear();
        for &SortedChunk { index, .. } in chunks {
            let slots = pool.rows.chunks()[index].slots(&pool.rows.headers()[index]);
            sorted.extend(slots.iter().map(|&slot| (pool.slots.serial(slot), slot)));
        }
        sorted.sort_unstable();
        for &(_, slot) in &*sorted {
            self.write_one(slot, self.drawn_motion(slot));
        }
    }

    /// The next instances, which do not yet count as written.
    #[inline]
    fn room(&mut self, count: usize) -> &mut [Instance<N>] {
        let end = self.written + count;
        if self.instances.len() < end {
            self.instances.resize(end, bytemuck::Zeroable::zeroed());
        }
        &mut self.instances[self.written..end]
    }

    #[inline]
    fn push(&mut self, instance: Instance<N>) {
        self.room(1)[0] = instance;
        self.written += 1;
    }

    /// [`drawn_motion`](Self::drawn_motion) for each row of a chunk.
    fn find_motions(&self, header: &ChunkHeader, chunk: &Chunk<N>, motions: &mut Motions<N>) {
        let cx = self.cx;
        let rows = header.len as usize;
        let exceptions = if header.group.dynamics(cx).has_closed_form() {
            let tick = cx.timing.tick_on(header.group.clock);
            chunk.follow_paths(cx, header, tick.at(self.fraction.into()), motions);
            header.has_previous
        } else {
            let set = cx.options.instruction_set;
            dispatch!(set.0, simd => interpolate(simd, chunk, rows, self.fraction, motions));
            header.has_previous.complement()
        };
        if exceptions != RowMask::NONE {
            let mut list = RowList::EMPTY;
            exceptions.collect_into(rows, &mut list);
            for row in list.iter() {
                let position = self.drawn_motion(chunk.slot[row]).position;
                write_row(&mut motions.position, row, position);
            }
        }
    }

    /// It is on its path, unless that began within the tick, when it was already in flight.
    fn drawn_motion(&self, slot: u32) -> Motion<N> {
        let group = self.pool.group(slot);
        let dynamics = group.dynamics(self.cx);
        let tick = self.cx.timing.tick_on(group.clock);
        let path = self.pool.path(slot);
        let mut motion = path.at(&dynamics, tick.at(self.fraction.into()));
        if let Some(previous) = self.pool.previous(slot) {
            let last = path.at(&dynamics, tick.end).position;
            motion.position = last.lerp(previous, 1.0 - self.fraction);
        }
        motion
    }

    fn write_one(&mut self, slot: u32, motion: Motion<N>) {
        let kind = self.cx.catalog.kind(self.pool.group(slot).kind);
        let Motion {
            position, heading, ..
        } = place(kind, motion);
        let head = Instance::new(position, heading, kind.draw_size, self.pool.colour(slot));
        if kind.def.trail.is_some() {
            self.write_trail(slot, head);
        } else {
            self.push(head);
        }
        if let Some(details) = &mut self.details {
            let detail = detail(self.cx, self.pool, slot, self.fraction);
            details.resize(self.written, detail);
        }
    }

    /// An instance for each piece of a curvy laser, from its head back. It tapers toward both ends.
    fn write_trail(&mut self, slot: u32, head: Instance<N>) {
        let trail = self.pool.slots.cold(slot).trail.points();
        // Pieces overlap a little, so that bends show no gaps.
        let overlap = head.size()[1] / 8.0;
        let mut ahead = head.position();
        for (index, behind) in trail.iter().rev().enumerate() {
            let along = (index as f32 + 0.5) / trail.len() as f32;
            let taper = (8.0 * along * (1.0 - along)).min(1.0).sqrt();
            let piece = ahead - behind.position;
            let mut size = head.size() * taper;
            size[0] = piece.length() + overlap;
            let middle = ahead.lerp(behind.position, 0.5);
            let direction = piece.unit_or(head.direction());
            self.push(Instance::new(middle, direction, size, head.colour()));
            ahead = behind.position;
        }
    }
}

/// For a chunk that is stepped, and so keeps where its rows were a tick ago.
#[cfg_attr(optimised, inline(always))]
fn interpolate<S: Simd, const N: usize>(
    simd: S,
    chunk: &Chunk<N>,
    rows: usize,
    fraction: f32,
    motions: &mut Motions<N>,
) {
    let behind = Lanes::splat(simd, 1.0 - fraction);
    for row in blocks(rows) {
        let mut motion = chunk.origin.lanes(simd, row);
        let previous = Lanes::load_vector(simd, chunk.previous.columns(), row);
        motion.position = motion.position.lerp(previous, behind);
        motions.set_lanes(row, &motion);
    }
}

/// Gives the centre and the direction of a projectile's sprite or mesh.
#[inline(always)]
fn place<const N: usize, T: Real>(kind: &Kind<N>, mut motion: Motion<N, T>) -> Motion<N, T> {
    motion.position += motion.heading * motion.speed.constant(kind.draw_shift);
    if !kind.def.look.faces {
        motion.heading = Vector::broadcast(motion.speed, Vector::X);
    }
    motion
}

#[cfg_attr(optimised, inline(always))]
fn place_rows<S: Simd, const N: usize>(
    simd: S,
    kind: &Kind<N>,
    motions: &mut Motions<N>,
    rows: usize,
) {
    if kind.draw_shift != 0.0 || !kind.def.look.faces {
        for row in blocks(rows) {
            motions.set_lanes(row, &place(kind, motions.lanes(simd, row)));
        }
    }
}

/// [`Instance::new`] for each row. It stores four words at a time, which is several times as quick
/// as storing each. It prefetches `next` meanwhile.
#[cfg_attr(optimised, inline(always))]
fn interleave<S: Simd, const N: usize>(
    simd: S,
    motions: &Motions<N>,
    size: Vector<N>,
    colours: &[Colour; ROWS],
    instances: &mut [Instance<N>],
    next: &Chunk<N>,
) {
    let positions: &[[u32; ROWS]] = bytemuck::cast_slice(&motions.position);
    let directions: &[[u32; ROWS]] = bytemuck::cast_slice(&motions.heading);
    let colours: &[u32; ROWS] = bytemuck::cast_ref(colours);
    let (quads, _) = instances.as_chunks_mut::<QUAD>();
    for (quad, row) in quads.iter_mut().zip((0..ROWS).step_by(QUAD)) {
        if row % WIDTH == 0 {
            Chunk::prefetch_stream(next, row);
        }
        let mut words = [[u32x4::splat(simd, 0); N]; 4];
        for_each_axis!(axis, N, {
            words[0][axis] = u32x4::from_slice(simd, &positions[axis][row..row + QUAD]);
            words[1][axis] = u32x4::from_slice(simd, &directions[axis][row..row + QUAD]);
            words[2][axis] = u32x4::splat(simd, size[axis].to_bits());
        });
        words[3][0] = u32x4::from_slice(simd, &colours[row..row + QUAD]);

        let (parts, _) = words.as_flattened().as_chunks::<4>();
        let out: &mut [[u32; 4]] = bytemuck::cast_slice_mut(quad);
        for_each_axis!(part, N, {
            let [a, b, c, d] = parts[part];
            let (low_even, high_even) = a.interleave(c);
            let (low_odd, high_odd) = b.interleave(d);
            let (first, second) = low_even.interleave(low_odd);
            let (third, fourth) = high_even.interleave(high_odd);
            first.store_slice(&mut out[part]);
            second.store_slice(&mut out[N + part]);
            third.store_slice(&mut out[2 * N + part]);
            fourth.store_slice(&mut out[3 * N + part]);
        });
    }
}

#[inline]
fn detail<const N: usize>(cx: Context<'_, N>, pool: &Pool<N>, slot: u32, fraction: f32) -> Detail {
    let now = cx
        .timing
        .tick_on(pool.group(slot).clock)
        .at(fraction.into());
    Detail {
        handle: pool.slots.handle(slot),
        age: (now - pool.slots.born(slot)).seconds() as f32,
        user: pool.slots.data(slot).source.user,
    }
}
