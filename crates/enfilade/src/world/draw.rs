//! The API for drawing.

use std::ops::Range;
use std::sync::Arc;

use crate::math::simd::ROWS;
use crate::projectile::{Kind, Mode, Motion, read};
use crate::{Colour, Look, ProjectileHandle, Vector, World};

/// One thing to draw, laid out for a GPU: three vectors of `f32` (position, direction, size), then four bytes of
/// colour, padded to 32 bytes in 2D and 48 in 3D.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Instance<const N: usize>([[u32; N]; 4]);

impl<const N: usize> Instance<N> {
    #[inline(always)]
    fn new(position: Vector<N>, direction: Vector<N>, size: Vector<N>, colour: Colour) -> Self {
        let mut last = [0; N];
        last[0] = u32::from_ne_bytes(colour.0);
        Self([
            position.map(f32::to_bits).0,
            direction.map(f32::to_bits).0,
            size.map(f32::to_bits).0,
            last,
        ])
    }

    /// Its centre.
    pub fn position(&self) -> Vector<N> {
        Vector(self.0[0]).map(f32::from_bits)
    }

    /// The unit vector that its own +x points along; see [`Rotation::facing`](crate::Rotation::facing).
    pub fn direction(&self) -> Vector<N> {
        Vector(self.0[1]).map(f32::from_bits)
    }

    /// Its full size on each of its own axes.
    pub fn size(&self) -> Vector<N> {
        Vector(self.0[2]).map(f32::from_bits)
    }

    /// Its tint.
    pub fn colour(&self) -> Colour {
        Colour(self.0[3][0].to_ne_bytes())
    }
}

impl<const N: usize> std::fmt::Debug for Instance<N> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_tuple("Instance");
        fields
            .field(&self.position())
            .field(&self.direction())
            .field(&self.size())
            .field(&self.colour())
            .finish()
    }
}

/// Instances that one draw call can take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// Their sprite, mesh, layer and blending. Colour and size are in each instance.
    pub look: Arc<Look>,
    /// They are waiting out a delay, or are lasers in their warning, and cannot hurt yet.
    pub harmless: bool,
    /// Their places in [`DrawData::instances`].
    pub range: Range<usize>,
}

/// More about an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// Its projectile.
    pub handle: ProjectileHandle,
    /// In seconds; negative while it waits out a delay.
    pub age: f32,
    /// Its user value.
    pub user: u64,
}

/// A buffer for [`World::write_instances`]. Keep it between frames, and filling it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct DrawData<const N: usize> {
    /// Everything to draw, batch by batch.
    pub instances: Vec<Instance<N>>,
    /// In drawing order: by layer, and then by look.
    pub batches: Vec<Batch>,
    /// One for each instance, if asked for with [`with_details`](Self::with_details).
    pub details: Vec<Detail>,
    wants_details: bool,
    /// Each chunk in use, behind its look and whether it can hurt.
    order: Vec<(u32, bool, usize)>,
    /// The rows of an ordered batch, behind their serials.
    rows: Vec<(u64, u32)>,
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

impl<const N: usize> World<N> {
    /// Fills a buffer with everything to draw. After [`advance`](Self::advance) it is interpolated by the time left
    /// over, and so runs one tick behind; after [`step`](Self::step) it shows the present.
    pub fn write_instances(&self, data: &mut DrawData<N>) {
        let share = self
            .scratch
            .owed
            .map_or(1.0, |owed| owed.seconds() * self.settings.tick_rate);
        self.write_instances_at(share as f32, data);
    }

    /// As [`write_instances`](Self::write_instances), at a share from 0 to 1 of the way through the last tick.
    pub fn write_instances_at(&self, share: f32, data: &mut DrawData<N>) {
        let share = if share < 1.0 { share.max(0.0) } else { 1.0 };
        data.instances.clear();
        data.batches.clear();
        data.details.clear();
        let (mut order, mut rows) = (
            std::mem::take(&mut data.order),
            std::mem::take(&mut data.rows),
        );
        order.clear();
        for (chunk, head) in self
            .pool
            .heads
            .iter()
            .enumerate()
            .filter(|(_, head)| head.len > 0)
        {
            order.push((
                self.catalog.look_of[head.group.kind as usize],
                head.group.mode != Mode::Waiting,
                chunk,
            ));
        }
        order.sort_unstable();
        let mut room = [[0.0; ROWS]; N];

        for run in order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (look, start) = (&self.catalog.looks[run[0].0 as usize], data.instances.len());
            let chunks = run
                .iter()
                .map(|&(.., chunk)| (chunk, self.pool.heads[chunk].len as usize));
            if look.ordered {
                let slots = chunks.flat_map(|(chunk, len)| &self.pool.chunks[chunk].slot[..len]);
                rows.clear();
                rows.extend(slots.map(|&slot| (self.pool.slot(slot).serial, slot)));
                rows.sort_unstable();
                for place in rows.iter().map(|&(_, slot)| self.pool.place(slot)) {
                    let previous = self.pool.previous(place);
                    self.write_rows(
                        place.chunk,
                        place.row..place.row + 1,
                        |_| previous,
                        share,
                        data,
                    );
                }
            } else {
                for (chunk, len) in chunks {
                    let previous = if share == 1.0 {
                        &self.pool.chunks[chunk].position
                    } else {
                        self.pool
                            .all_previous(self.instruction_set(), chunk, &mut room)
                    };
                    self.write_rows(chunk, 0..len, |row| read(previous, row), share, data);
                }
            }
            data.batches.push(Batch {
                look: look.clone(),
                harmless: !run[0].1,
                range: start..data.instances.len(),
            });
        }
        (data.order, data.rows) = (order, rows);
    }

    fn write_rows(
        &self,
        chunk: usize,
        rows: Range<usize>,
        previous: impl Fn(usize) -> Vector<N>,
        share: f32,
        data: &mut DrawData<N>,
    ) {
        let (group, chunk) = (self.pool.heads[chunk].group, &self.pool.chunks[chunk]);
        let (kind, start) = (&**self.catalog.kind(group.kind), data.instances.len());
        let instance =
            |row: usize| instance(kind, &chunk.motion(row % ROWS), previous(row % ROWS), share);
        if kind.def.trail.is_some() {
            return rows
                .for_each(|row| self.write_trail(chunk.slot[row], instance(row), share, data));
        }
        data.instances.extend(rows.clone().map(instance));
        let slots = &chunk.slot[rows];
        if self.pool.has_extras() {
            for (instance, &slot) in data.instances[start..].iter_mut().zip(slots) {
                if let Some(colour) = self.pool.extra(slot).colour {
                    instance.0[3][0] = u32::from_ne_bytes(colour.0);
                }
            }
        }
        if data.wants_details {
            data.details
                .extend(slots.iter().map(|&slot| self.detail(slot, share)));
        }
    }

    /// An instance for each stretch of a curvy laser, from its head back. It tapers toward both ends.
    fn write_trail(&self, slot: u32, head: Instance<N>, share: f32, data: &mut DrawData<N>) {
        let (trail, colour) = (
            &self.pool.story(slot).trail,
            self.pool.extra(slot).colour.unwrap_or(head.colour()),
        );
        let mut ahead = head.position();
        for (index, &(behind, _)) in trail.iter().rev().enumerate() {
            let (along, width) = ((index as f32 + 0.5) / trail.len() as f32, head.size()[1]);
            let mut size = head.size() * (8.0 * along * (1.0 - along)).min(1.0).sqrt();
            size[0] = (ahead - behind).length() + width / 8.0;
            data.instances.push(Instance::new(
                ahead.lerp(behind, 0.5),
                (ahead - behind).unit_or(head.direction()),
                size,
                colour,
            ));
            ahead = behind;
        }
        if data.wants_details {
            data.details
                .resize(data.instances.len(), self.detail(slot, share));
        }
    }

    fn detail(&self, slot: u32, share: f32) -> Detail {
        let now = self.timing.on(self.pool.group(slot).clock).at(share.into());
        let (handle, age) = (
            self.pool.handle(slot),
            (now - self.pool.slot(slot).born).seconds() as f32,
        );
        Detail {
            handle,
            age,
            user: self.pool.extra(slot).source.user,
        }
    }
}

#[inline(always)]
fn instance<const N: usize>(
    kind: &Kind<N>,
    motion: &Motion<N>,
    previous: Vector<N>,
    share: f32,
) -> Instance<N> {
    let look = &kind.def.look;
    let position = motion.position.lerp(previous, 1.0 - share) + motion.heading * kind.draw_shift;
    Instance::new(
        position,
        if look.faces {
            motion.heading
        } else {
            Vector::X
        },
        kind.draw_size,
        look.colour,
    )
}
