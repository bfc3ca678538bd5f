//! Draw data, in the library's own layout and in those that engines take.

use bytemuck::CheckedBitPattern;
use enfilade::{DrawData, Instance, Rotation, Vector};

use super::{List, Maybe, Optional, ProjectileHandle, Result, Tag, World};

/// The floats of one instance. An engine's layout places a mesh of size 1 that points along +x.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(u8)]
pub enum Layout {
    /// The fastest: position, unit direction and full size, then a float whose bytes are RGBA, padded to 8 floats in
    /// 2D and 12 in 3D.
    Compact,
    /// 16 floats, a matrix by columns, as Unity's Matrix4x4 and three.js's instance matrices. Colours come apart.
    Matrices,
    /// As the buffer of Godot's MultiMesh with colours: a transform by rows, then RGBA. 12 floats in 2D, 16 in 3D.
    MultiMesh,
}

/// What to draw.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct DrawOptions {
    /// Of each instance.
    pub layout: Layout,
    /// Give each instance's handle, age and user value too.
    pub details: bool,
    /// How far through the last tick, from 0 to 1. By default its end, or after `advance()`, the time left over.
    pub share: Maybe<f32>,
}

/// Instances that one draw call can take.
#[repr(C)]
pub struct Batch {
    /// The name of their sprite.
    pub sprite: Tag,
    /// The name of their mesh.
    pub mesh: Tag,
    /// The place of the first among the instances.
    pub first: u32,
    /// How many there are.
    pub count: u32,
    /// Higher layers are drawn later.
    pub layer: i32,
    /// They add their light to what is behind them.
    pub additive: bool,
    /// They are waiting out a delay, or are lasers in their warning, and cannot hurt yet.
    pub harmless: bool,
}

impl From<&enfilade::Batch> for Batch {
    fn from(
        enfilade::Batch {
            look,
            harmless,
            range,
            ..
        }: &enfilade::Batch,
    ) -> Self {
        let [sprite, mesh] =
            [&look.sprite, &look.mesh].map(|name| name.as_deref().map(enfilade::Tag::from).into());
        let (first, count) = (range.start as u32, range.len() as u32);
        Self {
            sprite,
            mesh,
            first,
            count,
            layer: look.layer,
            additive: look.additive,
            harmless: *harmless,
        }
    }
}

/// More about an instance.
#[repr(C)]
pub struct Detail {
    /// Its projectile.
    pub handle: ProjectileHandle,
    /// Its user value.
    pub user: u64,
    /// In seconds; negative while it waits out a delay.
    pub age: f32,
}

/// Everything to draw.
#[repr(C)]
pub struct Drawing {
    /// The number of instances.
    pub count: u32,
    /// The floats that each has.
    pub stride: u32,
    /// The instances, batch by batch.
    pub instances: List<f32>,
    /// Only beside matrices: sRGB red, green, blue and alpha for each, from 0 to 1.
    pub colours: List<f32>,
    /// In drawing order.
    pub batches: List<Batch>,
    /// One for each instance, if asked for.
    pub details: List<Detail>,
}

/// The buffers that a [`Drawing`] points into.
pub(super) struct Canvas<const N: usize> {
    /// Without details, and with them.
    data: [DrawData<N>; 2],
    transforms: Vec<[f32; 4]>,
    colours: Vec<[f32; 4]>,
    batches: Vec<Batch>,
    details: Vec<Detail>,
}

impl<const N: usize> Default for Canvas<N> {
    fn default() -> Self {
        let data = [DrawData::default(), DrawData::with_details()];
        Self {
            data,
            transforms: Vec::new(),
            colours: Vec::new(),
            batches: Vec::new(),
            details: Vec::new(),
        }
    }
}

/// An instance's scaled x, y and z axes and its position, each with the last row of a matrix.
#[inline]
fn columns<const N: usize>(instance: &Instance<N>) -> [[f32; 4]; 4] {
    let ([x, y, z], [length, height, depth]) =
        (instance.position().resize().0, instance.size().resize().0);
    let [forward, up, side]: [Vector<3>; 3] = if N == 2 {
        let [cos, sin] = instance.direction().resize().0;
        [
            Vector([cos, sin, 0.0]) * length,
            Vector([-sin, cos, 0.0]) * height,
            Vector([0.0, 0.0, 1.0]),
        ]
    } else {
        let (direction, facing) = (
            instance.direction().resize(),
            Rotation::<3>::facing(instance.direction().resize()),
        );
        [
            direction * length,
            facing.apply([0.0, height, 0.0]),
            facing.apply([0.0, 0.0, depth]),
        ]
    };
    [
        forward.resize().0,
        up.resize().0,
        side.resize().0,
        [x, y, z, 1.0],
    ]
}

#[inline]
fn colour<const N: usize>(instance: &Instance<N>) -> [f32; 4] {
    instance.colour().0.map(|byte| f32::from(byte) / 255.0)
}

impl<const N: usize> World<N> {
    /// Everything to draw, ready for instancing.
    pub fn draw(&mut self, options: Optional<&DrawOptions>) -> Result<Drawing> {
        let Canvas {
            data,
            transforms,
            colours,
            batches,
            details,
        } = &mut self.canvas;
        let data = &mut data[usize::from(options.details)];
        match options.share.get() {
            Some(share) => self.inner.write_instances_at(share, data),
            None => self.inner.write_instances(data),
        }
        colours.clear();
        let mut lay_out = |rows: usize| {
            transforms.resize(data.instances.len() * rows, [0.0; 4]);
            4 * rows
        };
        let (stride, instances) = match options.layout {
            Layout::Compact => (4 * N, bytemuck::cast_slice(&data.instances)),
            Layout::Matrices => {
                let stride = lay_out(4);
                transforms
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(&data.instances)
                    .for_each(|(out, it)| *out = columns(it));
                colours.extend(data.instances.iter().map(colour));
                (stride, transforms.as_flattened())
            }
            Layout::MultiMesh => {
                let stride = lay_out(N + 1);
                for (out, instance) in transforms.chunks_exact_mut(N + 1).zip(&data.instances) {
                    let columns = columns(instance);
                    (0..N).for_each(|row| out[row] = columns.map(|column| column[row]));
                    out[N] = colour(instance);
                }
                (stride, transforms.as_flattened())
            }
        };
        let detail = |it: &enfilade::Detail| Detail {
            handle: it.handle.into(),
            user: it.user,
            age: it.age,
        };
        Ok(Drawing {
            count: data.instances.len() as u32,
            stride: stride as u32,
            instances: List::of(instances),
            colours: List::of(colours.as_flattened()),
            batches: List::keep(batches, &data.batches),
            details: List::keep(details, data.details.iter().map(detail)),
        })
    }
}
