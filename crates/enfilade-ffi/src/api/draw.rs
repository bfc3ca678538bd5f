//! Draw data, in the library's own layout and in those that engines take.

use bytemuck::CheckedBitPattern;
use enfilade::{DrawData, Instance, Rotation, Vector};

use super::{List, Maybe, Optional, ProjectileHandle, Result, Tag, World};

/// How the floats of each instance are laid out. The transforms place a mesh of size 1 that points
/// along +x.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(u8)]
pub enum Layout {
    /// The fastest layout: position, unit direction and full size, then a float whose bytes are
    /// RGBA. It is padded to 8 floats in 2D and 12 in 3D.
    Compact,
    /// A column-major matrix of 16 floats, like Unity's Matrix4x4 and the instance matrices of
    /// three.js. The colours come in a list of their own.
    Matrices,
    /// The buffer of a Godot MultiMesh with colours: a row-major transform, then RGBA. That is 12
    /// floats in 2D and 16 in 3D.
    MultiMesh,
}

/// Options for `draw()`.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct DrawOptions {
    /// The layout of each instance.
    pub layout: Layout,
    /// Whether to return each instance's handle, age and user value too.
    pub details: bool,
    /// The fraction of the last tick to draw at, from 0 to 1. By default it is the end of the tick,
    /// or after `advance()`, the time left over.
    pub share: Maybe<f32>,
}

/// A run of instances that one draw call can draw.
#[repr(C)]
pub struct Batch {
    /// The name of their sprite.
    pub sprite: Tag,
    /// The name of their mesh.
    pub mesh: Tag,
    /// The index of the first instance.
    pub first: u32,
    /// The number of instances.
    pub count: u32,
    /// Their drawing layer. Higher layers are drawn later.
    pub layer: i32,
    /// Whether they use additive blending.
    pub additive: bool,
    /// Whether they cannot do damage yet: they are in a launch delay, or are lasers that are still
    /// showing their warning.
    pub harmless: bool,
}

impl From<&enfilade::Batch> for Batch {
    fn from(batch: &enfilade::Batch) -> Self {
        let tag = |name: Option<&str>| Tag::from(name.map(enfilade::Tag::from));
        Self {
            sprite: tag(batch.look.sprite.as_deref()),
            mesh: tag(batch.look.mesh.as_deref()),
            first: batch.range.start as u32,
            count: batch.range.len() as u32,
            layer: batch.look.layer,
            additive: batch.look.additive,
            harmless: batch.harmless,
        }
    }
}

/// Extra data about an instance.
#[repr(C)]
pub struct Detail {
    /// The instance's projectile.
    pub handle: ProjectileHandle,
    /// The projectile's user value.
    pub user: u64,
    /// The projectile's age in seconds. It is negative during a launch delay.
    pub age: f32,
}

impl From<&enfilade::Detail> for Detail {
    #[inline]
    fn from(detail: &enfilade::Detail) -> Self {
        Self {
            handle: detail.handle.into(),
            user: detail.user,
            age: detail.age,
        }
    }
}

/// Everything to draw.
#[repr(C)]
pub struct Drawing {
    /// The number of instances.
    pub count: u32,
    /// The number of floats in each instance.
    pub stride: u32,
    /// The instances, batch by batch.
    pub instances: List<f32>,
    /// With the matrix layout only: each instance's sRGB red, green, blue and alpha, from 0 to 1.
    pub colours: List<f32>,
    /// The batches, in drawing order.
    pub batches: List<Batch>,
    /// The details of each instance, if the options asked for them.
    pub details: List<Detail>,
}

/// The buffers that a [`Drawing`] points into.
pub(super) struct DrawBuffers<const N: usize> {
    plain: DrawData<N>,
    detailed: DrawData<N>,
    transforms: Vec<[f32; 4]>,
    colours: Vec<[f32; 4]>,
    batches: Vec<Batch>,
    details: Vec<Detail>,
}

impl<const N: usize> Default for DrawBuffers<N> {
    fn default() -> Self {
        Self {
            plain: DrawData::default(),
            detailed: DrawData::with_details(),
            transforms: Vec::new(),
            colours: Vec::new(),
            batches: Vec::new(),
            details: Vec::new(),
        }
    }
}

/// The columns of an instance's matrix: its scaled x, y and z axes, and its position.
#[inline]
fn columns<const N: usize>(instance: &Instance<N>) -> [[f32; 4]; 4] {
    let [x, y, z] = instance.position().resize().0;
    let [length, height, depth] = instance.size().resize().0;
    let [forward, up, side]: [Vector<3>; 3] = if N == 2 {
        let [cos, sin] = instance.direction().resize().0;
        [
            Vector([cos, sin, 0.0]) * length,
            Vector([-sin, cos, 0.0]) * height,
            Vector([0.0, 0.0, 1.0]),
        ]
    } else {
        let direction: Vector<3> = instance.direction().resize();
        let facing = Rotation::<3>::facing(direction);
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

fn write_matrices<const N: usize>(instances: &[Instance<N>], out: &mut Vec<[f32; 4]>) {
    out.resize(instances.len() * 4, [0.0; 4]);
    let (matrices, _) = out.as_chunks_mut();
    for (matrix, instance) in matrices.iter_mut().zip(instances) {
        *matrix = columns(instance);
    }
}

/// Writes the first `N` rows of each instance's matrix, and then its colour.
fn write_multi_mesh<const N: usize>(instances: &[Instance<N>], out: &mut Vec<[f32; 4]>) {
    out.resize(instances.len() * (N + 1), [0.0; 4]);
    for (rows, instance) in out.chunks_exact_mut(N + 1).zip(instances) {
        let columns = columns(instance);
        for row in 0..N {
            rows[row] = columns.map(|column| column[row]);
        }
        rows[N] = colour(instance);
    }
}

impl<const N: usize> World<N> {
    /// Returns everything to draw, ready for instanced rendering.
    pub fn draw(&mut self, options: Optional<&DrawOptions>) -> Result<Drawing> {
        let buffers = &mut self.draw_buffers;
        let data = if options.details {
            &mut buffers.detailed
        } else {
            &mut buffers.plain
        };
        match options.share.get() {
            Some(fraction) => self.inner.write_instances_at(fraction, data),
            None => self.inner.write_instances(data),
        }
        buffers.colours.clear();
        let (stride, floats) = match options.layout {
            Layout::Compact => (4 * N, bytemuck::cast_slice(&data.instances)),
            Layout::Matrices => {
                write_matrices(&data.instances, &mut buffers.transforms);
                buffers.colours.extend(data.instances.iter().map(colour));
                (16, buffers.transforms.as_flattened())
            }
            Layout::MultiMesh => {
                write_multi_mesh(&data.instances, &mut buffers.transforms);
                (4 * (N + 1), buffers.transforms.as_flattened())
            }
        };
        Ok(Drawing {
            count: data.instances.len() as u32,
            stride: stride as u32,
            instances: List::of(floats),
            colours: List::of(buffers.colours.as_flattened()),
            batches: List::store(&mut buffers.batches, &data.batches),
            details: List::store(&mut buffers.details, &data.details),
        })
    }
}
