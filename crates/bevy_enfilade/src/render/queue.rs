//! Puts each batch in the phase of each camera that sees it.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::mesh::RenderMesh;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::{
    CachedRenderPipelinePhaseItem, DrawFunctionId, DrawFunctions, PhaseItemExtraIndex,
    SortedPhaseItem, ViewSortedRenderPhases,
};
use bevy::render::render_resource::{
    CachedRenderPipelineId, PipelineCache, SpecializedRenderPipelines,
};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;

use super::draw::DrawProjectiles;
use super::extract::Batch;
use super::pipeline::{Key, Pipeline};
use crate::view::Drawable;

/// A render phase that can draw batches.
pub(super) trait Phase: SortedPhaseItem + CachedRenderPipelinePhaseItem {
    /// Returns whether it draws worlds with this many dimensions.
    fn can_draw(dimensions: usize) -> bool;

    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self;
}

#[cfg(feature = "2d")]
impl Phase for bevy::core_pipeline::core_2d::Transparent2d {
    fn can_draw(dimensions: usize) -> bool {
        dimensions == 2
    }

    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self {
        Self {
            sort_key: bevy::math::FloatOrd(
                batch.transform.translation().z + batch.style.layer as f32,
            ),
            entity,
            pipeline,
            draw_function: draw,
            batch_range: 0..1,
            extracted_index: usize::MAX,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        }
    }
}

#[cfg(feature = "3d")]
impl Phase for bevy::core_pipeline::core_3d::Transparent3d {
    fn can_draw(_: usize) -> bool {
        true
    }

    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self {
        // A batch is spread over the scene, so it has no one depth. Opaque batches are drawn first,
        // and the others last.
        let depth_bias = if batch.writes_depth() {
            f32::MIN
        } else {
            f32::MAX
        };
        let sorting_info = bevy::core_pipeline::core_3d::TransparentSortingInfo3d::Sorted {
            mesh_center: Vec3::ZERO,
            depth_bias,
        };
        Self {
            sorting_info,
            distance: 0.0,
            entity,
            pipeline,
            draw_function: draw,
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        }
    }
}

impl Batch {
    fn writes_depth(&self) -> bool {
        let style = self.style;
        matches!(style.drawable, Drawable::Mesh(_)) && !style.is_additive && style.opacity == 1.0
    }
}

#[derive(SystemParam)]
pub(super) struct Pipelines<'w> {
    pipeline: Res<'w, Pipeline>,
    variants: ResMut<'w, SpecializedRenderPipelines<Pipeline>>,
    cache: Res<'w, PipelineCache>,
}

impl Pipelines<'_> {
    fn specialize(&mut self, key: Key) -> CachedRenderPipelineId {
        self.variants.specialize(&self.cache, &self.pipeline, key)
    }
}

pub(super) fn queue_batches<P: Phase>(
    batches: Query<(Entity, &Batch)>,
    cameras: Query<(
        &ExtractedView,
        &ExtractedCamera,
        &Msaa,
        Option<&RenderLayers>,
    )>,
    meshes: Res<RenderAssets<RenderMesh>>,
    draw_functions: Res<DrawFunctions<P>>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    mut pipelines: Pipelines,
) {
    let draw = draw_functions.read().id::<DrawProjectiles>();
    // The phase's sort is stable, and so keeps this order within a layer.
    let batches: Vec<_> = batches
        .iter()
        .sort_by_key::<&Batch, _>(|batch| (batch.style.layer, batch.order))
        .collect();
    for (view, camera, msaa, layers) in &cameras {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else {
            continue;
        };
        for &(entity, batch) in &batches {
            let shares_layer = layers.unwrap_or_default().intersects(&batch.render_layers);
            if !P::can_draw(batch.dimensions) || !shares_layer {
                continue;
            }
            let mut key = Key {
                dimensions: batch.dimensions,
                mesh: None,
                writes_depth: batch.writes_depth(),
                format: view.target_format,
                samples: msaa.samples(),
                compositing_space: camera.compositing_space,
            };
            if let Drawable::Mesh(mesh) = batch.style.drawable {
                let Some(layout) = meshes.get(mesh).and_then(vertex_layout) else {
                    continue;
                };
                key.mesh = Some(layout);
            }
            let pipeline = pipelines.specialize(key);
            // With a real main entity, Bevy would batch it like any mesh on that entity.
            let main_entity = Entity::PLACEHOLDER.into();
            phase.add_transient(P::new(batch, (entity, main_entity), pipeline, draw));
        }
    }
}

/// Returns the layout of a mesh's positions and normals, or logs that it lacks them.
fn vertex_layout(mesh: &RenderMesh) -> Option<VertexBufferLayout> {
    let attributes = [
        Mesh::ATTRIBUTE_POSITION.at_shader_location(4),
        Mesh::ATTRIBUTE_NORMAL.at_shader_location(5),
    ];
    match mesh.layout.0.get_layout(&attributes) {
        Ok(layout) => Some(layout),
        Err(error) => {
            bevy::log::error_once!("a look's mesh: {error}");
            None
        }
    }
}
