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

use crate::view::{Form, SHAPES};
use crate::{Looks, VectorExt, View};

/// The opacity of what cannot hurt yet.
const HARMLESS: f32 = 0.3;

/// One draw call, on an entity that lasts a frame.
#[derive(Component)]
pub(super) struct Batch {
    pub buffer: Buffer,
    pub bytes: Range<u64>,
    pub count: u32,
    pub dimensions: usize,
    pub form: Form,
    pub opacity: f32,
    pub is_additive: bool,
    pub layer: i32,
    /// Its place among its view's batches.
    pub order: usize,
    pub frame: GlobalTransform,
    pub render_layers: RenderLayers,
}

#[derive(Resource, Default)]
pub(super) struct InstanceBuffers<const N: usize> {
    by_view: EntityHashMap<Buffer>,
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
    let bytes = |instances: usize| (instances * size_of::<Instance<N>>()) as u64;
    for (entity, view, &frame, _, render_layers) in
        views.iter().filter(|(.., visible, _)| visible.get())
    {
        lines.clear();
        write_lines(view, &looks, lines);
        let (shots, all) = (
            view.data.instances.len(),
            view.data.instances.len() + lines.len(),
        );
        if bytes(all) > device.limits().max_buffer_size {
            bevy::log::error_once!("the GPU has no buffer large enough to draw {all} projectiles");
            continue;
        }
        if by_view
            .get(&entity)
            .is_none_or(|buffer| buffer.size() < bytes(all))
        {
            let size = bytes(all.next_power_of_two()).min(device.limits().max_buffer_size);
            let (label, usage) = (
                Some("enfilade instances"),
                BufferUsages::VERTEX | BufferUsages::COPY_DST,
            );
            by_view.insert(
                entity,
                device.create_buffer(&BufferDescriptor {
                    label,
                    size,
                    usage,
                    mapped_at_creation: false,
                }),
            );
        }
        // Straight to the GPU's staging memory, as a copy in the render world would be a second one.
        let buffer = &by_view[&entity];
        queue.write_buffer(buffer, 0, bytemuck::cast_slice(&view.data.instances));
        queue.write_buffer(buffer, bytes(shots), bytemuck::cast_slice(lines));

        let beam = Form::Shape(
            SHAPES
                .iter()
                .position(|&shape| shape == "beam")
                .unwrap_or_default(),
        );
        let batches = view.data.batches.iter().map(
            |enfilade::Batch {
                 look,
                 harmless,
                 range,
                 ..
             }| {
                (
                    range.clone(),
                    looks.form(look, view),
                    if *harmless { HARMLESS } else { 1.0 },
                    look.additive,
                    look.layer,
                )
            },
        );
        let batches = [(shots..all, beam, 1.0, false, 0)]
            .into_iter()
            .chain(batches)
            .filter(|batch| !batch.0.is_empty());
        for (order, (range, form, opacity, is_additive, layer)) in batches.enumerate() {
            let batch = Batch {
                buffer: buffer.clone(),
                bytes: bytes(range.start)..bytes(range.end),
                count: range.len() as u32,
                dimensions: N,
                form,
                opacity,
                is_additive,
                layer,
                order,
                frame,
                render_layers: render_layers.cloned().unwrap_or_default(),
            };
            commands.spawn((batch, TemporaryRenderEntity));
        }
    }
}

fn write_lines<const N: usize>(view: &View<N>, looks: &Looks, instances: &mut Vec<Instance<N>>) {
    // A 2D unit tends to be a pixel, and a 3D one a metre.
    let plain = (Color::srgb(1.0, 0.35, 0.3), if N == 2 { 4.0 } else { 0.1 });
    for line in &view.tracers.lines {
        let Some((colour, width)) = looks
            .beam(line.weapon)
            .or(line.fading.is_none().then_some(plain))
        else {
            continue;
        };
        let ([from, to], colour) = (
            line.ends,
            colour.with_alpha(colour.alpha() * line.fading.unwrap_or(1.0)),
        );
        let size = Vec3::new(from.distance(to), width, width);
        let vectors = [
            from.midpoint(to),
            (to - from).normalize_or(Vec3::X),
            size,
            Vec3::ZERO,
        ];
        let mut words = vectors.map(|vector| Vector::<N>::from_vec3(vector).0.map(f32::to_bits));
        words[3][0] = u32::from_ne_bytes(colour.to_srgba().to_u8_array());
        instances.push(bytemuck::cast(words));
    }
}
