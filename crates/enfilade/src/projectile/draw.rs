//! Turns projectiles into instances for a GPU.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Projectiles;
use super::pool::Pool;
use crate::colour::Colour;
use crate::defs::Look;
use crate::flight::FlightMode;
use crate::handle::ProjectileHandle;
use crate::math::Vector;
use crate::math::simd::{ROWS, read_row};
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
        let mut instance = Self([bits(position), bits(direction), bits(size), [0; N]]);
        instance.set_colour(colour);
        instance
    }

    #[inline(always)]
    fn set_colour(&mut self, colour: Colour) {
        self.0[3][0] = u32::from_ne_bytes(colour.0);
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
        for (index, header) in pool.headers.iter().enumerate() {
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
        let pool = self.pool;
        let mut scratch = [[0.0; ROWS]; N];
        for &SortedChunk { index, .. } in chunks {
            let previous = if self.fraction == 1.0 {
                &pool.chunks[index].position
            } else {
                pool.previous_columns(self.cx.options.instruction_set, index, &mut scratch)
            };
            let rows = 0..pool.headers[index].len as usize;
            self.write_rows(index, rows, |row| read_row(previous, row));
        }
    }

    fn write_in_launch_order(&mut self, chunks: &[SortedChunk], sorted: &mut Vec<(u64, u32)>) {
        let pool = self.pool;
        sorted.clear();
        for &SortedChunk { index, .. } in chunks {
            let slots = &pool.chunks[index].slot[..pool.headers[index].len as usize];
            sorted.extend(slots.iter().map(|&slot| (pool.slots.serial(slot), slot)));
        }
        sorted.sort_unstable();
        for &(_, slot) in &*sorted {
            let location = pool.slots.location(slot);
            let previous = pool.previous(location);
            self.write_rows(location.chunk, location.row..location.row + 1, |_| previous);
        }
    }

    /// `previous` gives where a row was at the start of the last tick.
    fn write_rows(
        &mut self,
        index: usize,
        rows: Range<usize>,
        previous: impl Fn(usize) -> Vector<N>,
    ) {
        let pool = self.pool;
        let chunk = &pool.chunks[index];
        let kind = self.cx.catalog.kind(pool.headers[index].group.kind);
        let look = &kind.def.look;
        let behind = 1.0 - self.fraction;
        let instance_of = |row: usize| {
            // The remainder only spares bounds checks.
            let motion = chunk.motion(row % ROWS);
            let position = motion.position.lerp(previous(row % ROWS), behind);
            let direction = if look.faces {
                motion.heading
            } else {
                Vector::X
            };
            let centre = position + motion.heading * kind.draw_shift;
            Instance::new(centre, direction, kind.draw_size, look.colour)
        };
        if kind.def.trail.is_some() {
            for row in rows {
                self.write_trail(chunk.slot[row], instance_of(row));
            }
            return;
        }

        let start = self.instances.len();
        self.instances.extend(rows.clone().map(instance_of));
        let slots = &chunk.slot[rows];
        if pool.slots.has_data() {
            for (instance, &slot) in self.instances[start..].iter_mut().zip(slots) {
                if let Some(colour) = pool.slots.data(slot).colour {
                    instance.set_colour(colour);
                }
            }
        }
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
        let colour = self.pool.slots.data(slot).colour.unwrap_or(head.colour());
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
