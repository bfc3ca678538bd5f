//! Binds and draws a batch.

use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::prelude::*;
use bevy::render::mesh::allocator::MeshAllocator;
use bevy::render::mesh::{RenderMesh, RenderMeshBufferInfo};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{
    PhaseItem, RenderCommand, RenderCommandResult, SetItemPipeline, TrackedRenderPass,
};
use bevy::render::render_resource::{
    BindGroup, BindGroupEntries, DynamicUniformBuffer, PipelineCache, ShaderType, TextureDimension,
    TextureSampleType,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::view::{ViewUniformOffset, ViewUniforms};

use super::extract::Batch;
use super::pipeline::Pipeline;
use crate::view::{Form, SHAPES};

#[derive(ShaderType)]
pub(super) struct BatchUniform {
    world_from_local: Mat4,
    part: Vec4,
    shape: u32,
    opacity: f32,
    cover: f32,
}

#[derive(Resource, Default)]
pub(super) struct BatchUniforms(DynamicUniformBuffer<BatchUniform>);

#[derive(Component)]
pub(super) struct Binding {
    group: BindGroup,
    offset: u32,
}

pub(super) fn prepare(
    mut commands: Commands,
    batches: Query<(Entity, &Batch)>,
    mut uniforms: ResMut<BatchUniforms>,
    views: Res<ViewUniforms>,
    (images, fallback): (Res<RenderAssets<GpuImage>>, Res<FallbackImage>),
    (pipeline, cache): (Res<Pipeline>, Res<PipelineCache>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    uniforms.0.clear();
    let offsets: Vec<u32> = batches
        .iter()
        .map(|(_, batch)| uniforms.0.push(&uniform(batch)))
        .collect();
    uniforms.0.write_buffer(&device, &queue);
    let Some((views, uniforms)) = views.uniforms.binding().zip(uniforms.0.binding()) else {
        return;
    };
    let layout = cache.get_bind_group_layout(&pipeline.layout);
    for ((entity, batch), offset) in batches.iter().zip(offsets) {
        let image = if let Form::Sprite(image, _) = batch.form {
            images.get(image)
        } else {
            Some(&fallback.d2)
        };
        let Some(image) = image else { continue };
        if !can_sample(image, &device) {
            bevy::log::error_once!(
                "a look's sprite must be a 2D image of one layer, in a format that can be filtered"
            );
            continue;
        }
        let entries = BindGroupEntries::sequential((
            views.clone(),
            uniforms.clone(),
            &image.texture_view,
            &image.sampler,
        ));
        commands.entity(entity).insert(Binding {
            group: device.create_bind_group("enfilade", &layout, &entries),
            offset,
        });
    }
}

/// Binding any other image is an error at which Bevy quits.
fn can_sample(GpuImage { texture, .. }: &GpuImage, device: &RenderDevice) -> bool {
    let sample = texture.format().sample_type(None, Some(device.features()));
    (texture.dimension(), texture.depth_or_array_layers()) == (TextureDimension::D2, 1)
        && sample == Some(TextureSampleType::Float { filterable: true })
}

fn uniform(batch: &Batch) -> BatchUniform {
    let (shape, part) = match batch.form {
        Form::Shape(shape) => (shape, Rect::default()),
        Form::Sprite(_, part) => (SHAPES.len(), part),
        Form::Mesh(_) => default(),
    };
    BatchUniform {
        world_from_local: batch.frame.to_matrix(),
        part: (part.min, part.max).into(),
        shape: shape as u32,
        opacity: batch.opacity,
        cover: if batch.is_additive { 0.0 } else { 1.0 },
    }
}

pub(super) type DrawProjectiles = (SetItemPipeline, DrawBatch);

pub(super) struct DrawBatch;

impl<P: PhaseItem> RenderCommand<P> for DrawBatch {
    type Param = (SRes<RenderAssets<RenderMesh>>, SRes<MeshAllocator>);
    type ViewQuery = Read<ViewUniformOffset>;
    type ItemQuery = (Read<Batch>, Read<Binding>);

    fn render<'w>(
        _: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        item: Option<ROQueryItem<'w, '_, Self::ItemQuery>>,
        (meshes, allocator): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let Some((batch, binding)) = item else {
            return RenderCommandResult::Skip;
        };
        pass.set_bind_group(0, &binding.group, &[view.offset, binding.offset]);
        pass.set_vertex_buffer(0, batch.buffer.slice(batch.bytes.clone()));
        let Form::Mesh(id) = batch.form else {
            pass.draw(0..4, 0..batch.count);
            return RenderCommandResult::Success;
        };
        let allocator = allocator.into_inner();
        let Some((mesh, vertices)) = meshes.get(id).zip(allocator.mesh_vertex_slice(&id)) else {
            return RenderCommandResult::Skip;
        };
        pass.set_vertex_buffer(1, vertices.buffer.slice(..));
        match (&mesh.buffer_info, allocator.mesh_index_slice(&id)) {
            (
                &RenderMeshBufferInfo::Indexed {
                    index_format,
                    count,
                },
                Some(indices),
            ) => {
                pass.set_index_buffer(indices.buffer.slice(..), index_format);
                let start = indices.range.start;
                pass.draw_indexed(
                    start..start + count,
                    vertices.range.start as i32,
                    0..batch.count,
                );
            }
            _ => pass.draw(vertices.range, 0..batch.count),
        }
        RenderCommandResult::Success
    }
}
