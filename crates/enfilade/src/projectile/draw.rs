//! Turns projectiles into instances for a GPU.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Projectiles;
use super::pool::{Motions, Pool};
use crate::colour::Colour;
use crate::defs::Look;
use crate::flight::{FlightMode, Motion};
use crate::handle::ProjectileHandle;
use crate::math::Vector;
use crate::math::simd::{ROWS, RowList, RowMask, write_row};
use crate::tick::Context;

/// One thing to draw, laid out for a GPU.
///
/// It is three vectors of `f32` (position, direction and size) and then four bytes of colour,
/// padded to 32 bytes in 2D and 48 in 3D.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Instance<const N: usize>([[u32; N]; 4]);

impl<const N: usize> Instance<N> {
    #[inline(always)]
    fn new(position: Vector<N>, direction: Vector<N>, size: Vector<N>, colour: Colour) -> Self {
        let bits = |vector: Vector<N>| vector.map(f32::to_bits).0;
        let mut last = [0; N];
        last[0] = u32::from_ne_bytes(colour.0);
        Self([bits(position), bits(direction), bits(size), last])
    }

    /// The centre of the sprite or mesh.
    pub fn position(&self) -> Vector<N> {
        Vector(self.0[0]).map(f32::from_bits)
    }

    /// The unit vector that its own +x points along. [`Rotation::facing`](crate::Rotation::facing)
    /// makes a rotation of that.
    pub fn direction(&self) -> Vector<N> {
        Vector(self.0[1]).map(f32::from_bits)
    }

    /// Its full size along each of its own axes.
    pub fn size(&self) -> Vector<N> {
        Vector(self.0[2]).map(f32::from_bits)
    }

    /// The tint to draw it with.
    pub fn colour(&self) -> Colour {
        Colour(self.0[3][0].to_ne_bytes())
    }
}

impl<const N: usize> fmt::Debug for Instance<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Instance")
            .field(&self.position())
            .field(&self.direction())
            .field(&self.size())
            .field(&self.colour())
            .finish()
    }
}

/// Instances that one draw call can draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// Their sprite, mesh, layer and blending. Colour and size are in each instance.
    pub look: Arc<Look>,
    /// Whether they cannot hurt yet, as they are waiting out a delay or a laser's warning.
    pub harmless: bool,
    /// Their indexes in [`DrawData::instances`].
    pub range: Range<usize>,
}

/// More about an [`Instance`], for a game that animates or picks its bullets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The projectile that the instance shows.
    pub handle: ProjectileHandle,
    /// Its age in seconds. That is negative while it waits out a delay.
    pub age: f32,
    /// Its user value.
    pub user: u64,
}

/// A buffer for [`World::write_instances`](crate::World::write_instances).
///
/// Keep it between frames, and filling it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct DrawData<const N: usize> {
    /// Everything to draw, batch by batch.
    pub instances: Vec<Instance<N>>,
    /// The batches in drawing order, which is by layer and then by look.
    pub batches: Vec<Batch>,
    /// One for each instance, if the buffer was made [`with_details`](Self::with_details).
    pub details: Vec<Detail>,
    wants_details: bool,
    sorted_chunks: Vec<SortedChunk>,
    /// The slots of an ordered batch, each behind its serial.
    sorted_slots: Vec<(u64, u32)>,
}

impl<const N: usize> DrawData<N> {
    /// An empty buffer that also takes each instance's handle, age and user value.
    pub fn with_details() -> Self {
        Self {
            wants_details: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SortedChunk {
    look: u32,
    can_hurt: bool,
    index: usize,
}

impl<const N: usize> Projectiles<N> {
    /// Draws them as they were at a fraction, from 0 to 1, of the last tick.
    pub fn draw(&self, cx: Context<'_, N>, fraction: f32, data: &mut DrawData<N>) {
        let DrawData {
            instances,
            batches,
            details,
            wants_details,
            sorted_chunks,
            sorted_slots,
        } = data;
        instances.clear();
        batches.clear();
        details.clear();

        let pool = &self.pool;
        sorted_chunks.clear();
        for (index, header) in pool.rows.headers().iter().enumerate() {
            if header.len > 0 {
                let look = cx.catalog.look_of[header.group.kind as usize];
                let can_hurt = header.group.mode != FlightMode::Delayed;
                sorted_chunks.push(SortedChunk {
                    look,
                    can_hurt,
                    index,
                });
            }
        }
        sorted_chunks.sort_unstable();

        let details = wants_details.then_some(details);
        let mut writer = InstanceWriter {
            cx,
            pool,
            fraction,
            instances,
            details,
        };
        for batch in sorted_chunks.chunk_by(|a, b| a.look == b.look && a.can_hurt == b.can_hurt) {
            let look = &cx.catalog.looks[batch[0].look as usize];
            let start = writer.instances.len();
            if look.ordered {
                writer.write_in_launch_order(batch, sorted_slots);
            } else {
                writer.write_chunks(batch);
            }
            let range = start..writer.instances.len();
            batches.push(Batch {
                look: look.clone(),
                harmless: !batch[0].can_hurt,
                range,
            });
        }
    }
}

struct InstanceWriter<'a, const N: usize> {
    cx: Context<'a, N>,
    pool: &'a Pool<N>,
    fraction: f32,
    instances: &'a mut Vec<Instance<N>>,
    details: Option<&'a mut Vec<Detail>>,
}

impl<const N: usize> InstanceWriter<'_, N> {
    fn write_chunks(&mut self, chunks: &[SortedChunk]) {
        let cx = self.cx;
        let behind = 1.0 - self.fraction;
        let mut motions = Motions::ZERO;
        let mut turned = RowList::EMPTY;
        for &SortedChunk { index, .. } in chunks {
            let header = &self.pool.rows.headers()[index];
            let chunk = &self.pool.rows.chunks()[index];
            let rows = header.len as usize;
            if !header.group.dynamics(cx).has_closed_form() {
                self.write_rows(index, 0..rows, |row| {
                    let mut motion = chunk.origin.get(row);
                    if header.has_previous.contains(row) {
                        motion.position = motion.position.lerp(chunk.previous.get(row), behind);
                    }
                    motion
                });
                continue;
            }
            let time = cx
                .timing
                .tick_on(header.group.clock)
                .at(self.fraction.into());
            chunk.follow_paths(cx, header, time, &mut motions);
            if header.has_previous != RowMask::NONE {
                header.has_previous.collect_into(rows, &mut turned);
                for row in turned.iter() {
                    let position = self.drawn_motion(chunk.slot[row]).position;
                    write_row(&mut motions.position, row, position);
                }
            }
            self.write_rows(index, 0..rows, |row| motions.get(row));
        }
    }

    fn write_in_launch_order(&mut self, chunks: &[SortedChunk], sorted: &mut Vec<(u64, u32)>) {
        let pool = self.pool;
        sorted.clear();
        for &SortedChunk { index, .. } in chunks {
            let rows = pool.rows.headers()[index].len as usize;
            let slots = &pool.rows.chunks()[index].slot[..rows];
            sorted.extend(slots.iter().map(|&slot| (pool.slots.serial(slot), slot)));
        }
        sorted.sort_unstable();
        for &(_, slot) in &*sorted {
            let location = pool.slots.location(slot);
            let motion = self.drawn_motion(slot);
            self.write_rows(location.chunk, location.row..location.row + 1, |_| motion);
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

    fn write_rows(
        &mut self,
        index: usize,
        rows: Range<usize>,
        motion: impl Fn(usize) -> Motion<N>,
    ) {
        let pool = self.pool;
        let chunk = &pool.rows.chunks()[index];
        let kind = self.cx.catalog.kind(pool.rows.headers()[index].group.kind);
        let look = &kind.def.look;
        let instance_of = |row: usize| {
            let motion = motion(row);
            let direction = if look.faces {
                motion.heading
            } else {
                Vector::X
            };
            let centre = motion.position + motion.heading * kind.draw_shift;
            // The remainder only spares a bounds check.
            Instance::new(centre, direction, kind.draw_size, chunk.colour[row % ROWS])
        };
        if kind.def.trail.is_some() {
            for row in rows {
                self.write_trail(chunk.slot[row], instance_of(row));
            }
            return;
        }

        self.instances.extend(rows.clone().map(instance_of));
        let slots = &chunk.slot[rows];
        if let Some(details) = &mut self.details {
            details.extend(
                slots
                    .iter()
                    .map(|&slot| detail(self.cx, pool, slot, self.fraction)),
            );
        }
    }

    /// An instance for each piece of a curvy laser, from its head back. It tapers toward both ends.
    fn write_trail(&mut self, slot: u32, head: Instance<N>) {
        let trail = &self.pool.slots.cold(slot).trail;
        let colour = head.colour();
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
            self.instances.push(Instance::new(
                middle,
                piece.unit_or(head.direction()),
                size,
                colour,
            ));
            ahead = behind.position;
        }
        if let Some(details) = &mut self.details {
            details.resize(
                self.instances.len(),
                detail(self.cx, self.pool, slot, self.fraction),
            );
        }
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
