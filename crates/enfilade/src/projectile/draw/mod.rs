//! Turns projectiles into instances for a GPU.

mod writer;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use self::writer::InstanceWriter;
use super::Projectiles;
use crate::colour::Colour;
use crate::defs::Look;
use crate::flight::FlightMode;
use crate::handle::ProjectileHandle;
use crate::math::Vector;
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
            written: 0,
            details,
        };
        for batch in sorted_chunks.chunk_by(|a, b| a.look == b.look && a.can_hurt == b.can_hurt) {
            let look = &cx.catalog.looks[batch[0].look as usize];
            let start = writer.written;
            if look.ordered {
                writer.write_in_launch_order(batch, sorted_slots);
            } else {
                writer.write_chunks(batch);
            }
            let range = start..writer.written;
            batches.push(Batch {
                look: look.clone(),
                harmless: !batch[0].can_hurt,
                range,
            });
        }
        writer.instances.truncate(writer.written);
    }
}
