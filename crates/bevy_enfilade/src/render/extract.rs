//! Copies each view's instances to the GPU, and its batches to the render world.

use std::ops::Range;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::{Buffer, BufferDescriptor, BufferUsages};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::TemporaryRenderEntity;
use enfilade::{Instance, Vector};

use crate::view::{BEAM_SHAPE, BeamLook, Drawable, LineKind};
use crate::{Looks, VectorExt, View};

/// The opacity of a projectile that cannot hurt yet.
const HARMLESS_OPACITY: f32 = 0.3;

/// One draw call. It is on a render entity that lasts for one frame.
#[derive(Component)]
pub(super) struct Batch {
    pub buffer: Buffer,
    /// Where its instances are in the buffer.
    pub bytes: Range<u64>,
    pub count: u32,
    pub dimensions: usize,
    pub style: Style,
    /// Its index among its view's batches.
    pub order: usize,
    pub transform: GlobalTransform,
    pub render_layers: RenderLayers,
}

/// How a batch's instances are drawn.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub drawable: Drawable,
    pub opacity: f32,
    pub is_additive: bool,
    pub layer: i32,
}

const LINE_STYLE: Style = Style {
    drawable: BEAM_SHAPE,
    opacity: 1.0,
    is_additive: false,
    layer: 0,
};

#[derive(Resource, Default)]
pub(super) struct InstanceBuffers<const N: usize> {
    /// Each view's buffer holds its projectiles, and then its lines.
    by_view: EntityHashMap<Buffer>,
    /// Scratch space for one view's lines.
    lines: Vec<Instance<N>>,
}

pub(super) fn extract<const N: usize>(
    mut commands: Commands,
    views: Extract<
        Query<(
            Entity,
            &View<N>,
            &GlobalTransform,
            &InheritedVisibility,
            Option<&RenderLayers>,
        )>,
    >,
    looks: Extract<Res<Looks>>,
    mut buffers: ResMut<InstanceBuffers<N>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let InstanceBuffers { by_view, lines } = &mut *buffers;
    by_view.retain(|&view, _| views.contains(view));
    for (entity, view, &transform, visibility, render_layers) in views.iter() {
        if !visibility.get() {
            continue;
        }
        write_lines(view, &looks, lines);
        let projectiles = &view.data.instances;
        let total = projectiles.len() + lines.len();
        let Some(buffer) = reserve::<N>(by_view, entity, total, &device) else {
            bevy::log::error_once!(
                "the GPU has no buffer large enough to draw {total} projectiles"
            );
            continue;
        };
        // Write straight to the GPU's staging memory, to save a copy in the render world.
        let lines_offset = size_in_bytes::<N>(projectiles.len());
        queue.write_buffer(buffer, 0, bytemuck::cast_slice(projectiles));
        queue.write_buffer(buffer, lines_offset, bytemuck::cast_slice(lines));

        let mut order = 0;
        let mut spawn_batch = |range: Range<usize>, style: Style| {
            if range.is_empty() {
                return;
            }
            let batch = Batch {
                buffer: buffer.clone(),
                bytes: size_in_bytes::<N>(range.start)..size_in_bytes::<N>(range.end),
                count: range.len() as u32,
                dimensions: N,
                style,
                order,
                transform,
                render_layers: render_layers.cloned().unwrap_or_default(),
            };
            commands.spawn((batch, TemporaryRenderEntity));
            order += 1;
        };
        spawn_batch(projectiles.len()..total, LINE_STYLE);
        for batch in &view.data.batches {
            let style = Style {
                drawable: looks.drawable(&batch.look, view),
                opacity: if batch.harmless {
                    HARMLESS_OPACITY
                } else {
                    1.0
                },
                is_additive: batch.look.additive,
                layer: batch.look.layer,
            };
            spawn_batch(batch.range.clone(), style);
        }
    }
}

fn size_in_bytes<const N: usize>(instances: usize) -> u64 {
    (instances * size_of::<Instance<N>>()) as u64
}

/// Returns a view's buffer, grown to hold `instances`, or `None` if the GPU has none that large.
fn reserve<'a, const N: usize>(
    buffers: &'a mut EntityHashMap<Buffer>,
    view: Entity,
    instances: usize,
    device: &RenderDevice,
) -> Option<&'a Buffer> {
    let needed = size_in_bytes::<N>(instances);
    let max_size = device.limits().max_buffer_size;
    if needed > max_size {
        return None;
    }
    if buffers.get(&view).is_none_or(|old| old.size() < needed) {
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("enfilade instances"),
            size: size_in_bytes::<N>(instances.next_power_of_two()).min(max_size),
            usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        buffers.insert(view, buffer);
    }
    buffers.get(&view)
}

/// Fills `instances` with a view's beams and tracers.
fn write_lines<const N: usize>(view: &View<N>, looks: &Looks, instances: &mut Vec<Instance<N>>) {
    let default_beam = BeamLook {
        colour: Color::srgb(1.0, 0.35, 0.3),
        // A 2D unit tends to be a pixel, and a 3D unit a metre.
        width: if N == 2 { 4.0 } else { 0.1 },
    };
    instances.clear();
    for line in &view.tracers.lines {
        let look = match (line.kind, looks.beam(line.weapon)) {
            (LineKind::Beam, look) => look.unwrap_or(default_beam),
            (LineKind::Tracer { opacity }, Some(look)) => BeamLook {
                colour: look.colour.with_alpha(look.colour.alpha() * opacity),
                ..look
            },
            (LineKind::Tracer { .. }, None) => continue,
        };
        instances.push(line_instance(line.from, line.to, look));
    }
}

/// An instance is laid out as a position, a direction, a size, and a colour with padding.
fn line_instance<const N: usize>(from: Vec3, to: Vec3, look: BeamLook) -> Instance<N> {
    let bits = |vector: Vec3| Vector::<N>::from_vec3(vector).0.map(f32::to_bits);
    let position = from.midpoint(to);
    let direction = (to - from).normalize_or(Vec3::X);
    let size = Vec3::new(from.distance(to), look.width, look.width);
    let mut colour = [0; N];
    colour[0] = u32::from_ne_bytes(look.colour.to_srgba().to_u8_array());
    bytemuck::cast([bits(position), bits(direction), bits(size), colour])
}
