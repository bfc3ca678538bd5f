//! Binds and draws a batch.

use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::lifetimeless::{Read, SRes};
use bevy::ecs::system::{SystemParam, SystemParamItem};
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
use crate::view::{Drawable, SHAPES};

/// The shader's `Batch`.
#[derive(ShaderType)]
pub(super) struct BatchUniform {
    world_from_local: Mat4,
    uv_rect: Vec4,
    shape: u32,
    opacity: f32,
    occlusion: f32,
}

#[derive(Resource, Default)]
pub(super) struct BatchUniforms(DynamicUniformBuffer<BatchUniform>);

#[derive(Component)]
pub(super) struct Binding {
    group: BindGroup,
    uniform_offset: u32,
}

#[derive(SystemParam)]
pub(super) struct Gpu<'w> {
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
    images: Res<'w, RenderAssets<GpuImage>>,
    fallback_image: Res<'w, FallbackImage>,
}

impl Gpu<'_> {
    /// Returns the image to bind for a batch, if it is ready and can be sampled.
    fn image_for(&self, drawable: Drawable) -> Option<&GpuImage> {
        let image = match drawable {
            Drawable::Sprite(image, _) => self.images.get(image)?,
            Drawable::Shape(_) | Drawable::Mesh(_) => &self.fallback_image.d2,
        };
        let texture = &image.texture;
        let features = self.device.features();
        let sample_type = texture.format().sample_type(None, Some(features));
        let can_sample = texture.dimension() == TextureDimension::D2
            && texture.depth_or_array_layers() == 1
            && sample_type == Some(TextureSampleType::Float { filterable: true });
        // Binding any other image is a validation error, at which Bevy exits.
        if !can_sample {
            bevy::log::error_once!(
                "a look's sprite must be a 2D image of one layer, in a format that can be filtered"
            );
            return None;
        }
        Some(image)
    }
}

pub(super) fn prepare_bind_groups(
    mut commands: Commands,
    batches: Query<(Entity, &Batch)>,
    mut uniforms: ResMut<BatchUniforms>,
    views: Res<ViewUniforms>,
    pipeline: Res<Pipeline>,
    cache: Res<PipelineCache>,
    gpu: Gpu,
) {
    uniforms.0.clear();
    let mut offsets: Vec<u32> = Vec::new();
    for (_, batch) in &batches {
        offsets.push(uniforms.0.push(&uniform_for(batch)));
    }
    uniforms.0.write_buffer(&gpu.device, &gpu.queue);
    let Some(view_binding) = views.uniforms.binding() else {
        return;
    };
    let Some(batch_binding) = uniforms.0.binding() else {
        return;
    };

    let layout = cache.get_bind_group_layout(&pipeline.layout);
    for ((entity, batch), uniform_offset) in batches.iter().zip(offsets) {
        let Some(image) = gpu.image_for(batch.style.drawable) else {
            continue;
        };
        let entries = BindGroupEntries::sequential((
            view_binding.clone(),
            batch_binding.clone(),
            &image.texture_view,
            &image.sampler,
        ));
        commands.entity(entity).insert(Binding {
            group: gpu.device.create_bind_group("enfilade", &layout, &entries),
            uniform_offset,
        });
    }
}

fn uniform_for(batch: &Batch) -> BatchUniform {
    /// The shader's `IMAGE`.
    const IMAGE_SHAPE: usize = SHAPES.len();

    let (shape, uv_rect) = match batch.style.drawable {
        Drawable::Shape(shape) => (shape, Rect::default()),
        Drawable::Sprite(_, uv_rect) => (IMAGE_SHAPE, uv_rect),
        Drawable::Mesh(_) => (0, Rect::default()),
    };
    BatchUniform {
        world_from_local: batch.transform.to_matrix(),
        uv_rect: (uv_rect.min, uv_rect.max).into(),
        shape: shape as u32,
        opacity: batch.style.opacity,
        occlusion: if batch.style.is_additive { 0.0 } else { 1.0 },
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
        pass.set_bind_group(0, &binding.group, &[view.offset, binding.uniform_offset]);
        pass.set_vertex_buffer(0, batch.buffer.slice(batch.bytes.clone()));
        let instances = 0..batch.count;
        let Drawable::Mesh(id) = batch.style.drawable else {
            // The shader makes a quad from the vertex index.
            pass.draw(0..4, instances);
            return RenderCommandResult::Success;
        };
        let allocator = allocator.into_inner();
        let Some((mesh, vertices)) = meshes.get(id).zip(allocator.mesh_vertex_slice(&id)) else {
            return RenderCommandResult::Skip;
        };
        pass.set_vertex_buffer(1, vertices.buffer.slice(..));
        if let RenderMeshBufferInfo::Indexed {
            index_format,
            count,
        } = mesh.buffer_info
            && let Some(indices) = allocator.mesh_index_slice(&id)
        {
            pass.set_index_buffer(indices.buffer.slice(..), index_format);
            let first = indices.range.start;
            let base_vertex = vertices.range.start as i32;
            pass.draw_indexed(first..first + count, base_vertex, instances);
        } else {
            pass.draw(vertices.range, instances);
        }
        RenderCommandResult::Success
    }
}
