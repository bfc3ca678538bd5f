//! Puts each batch in the phase of each camera that sees it.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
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
use crate::view::Form;

pub(super) trait Phase: SortedPhaseItem + CachedRenderPipelinePhaseItem {
    /// Whether it draws worlds of these dimensions.
    fn shows(dimensions: usize) -> bool;
    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self;
}

#[cfg(feature = "2d")]
impl Phase for bevy::core_pipeline::core_2d::Transparent2d {
    fn shows(dimensions: usize) -> bool {
        dimensions == 2
    }

    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self {
        Self {
            sort_key: bevy::math::FloatOrd(batch.frame.translation().z + batch.layer as f32),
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
    fn shows(_: usize) -> bool {
        true
    }

    fn new(
        batch: &Batch,
        entity: (Entity, MainEntity),
        pipeline: CachedRenderPipelineId,
        draw: DrawFunctionId,
    ) -> Self {
        // A batch is all over the scene, so it has no one depth: solid ones go first, and the rest last.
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
        matches!(self.form, Form::Mesh(_)) && !self.is_additive && self.opacity == 1.0
    }
}

#[derive(SystemParam)]
pub(super) struct Pipelines<'w> {
    pipeline: Res<'w, Pipeline>,
    variants: ResMut<'w, SpecializedRenderPipelines<Pipeline>>,
    cache: Res<'w, PipelineCache>,
}

pub(super) fn queue<P: Phase>(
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
        .sort_by_key::<&Batch, _>(|batch| (batch.layer, batch.order))
        .collect();
    for (view, camera, msaa, layers) in &cameras {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else {
            continue;
        };
        for &(entity, batch) in &batches {
            if !P::shows(batch.dimensions)
                || !layers.unwrap_or_default().intersects(&batch.render_layers)
            {
                continue;
            }
            let mesh = match batch.form {
                Form::Mesh(mesh) => {
                    let Some(mesh) = meshes.get(mesh) else {
                        continue;
                    };
                    let wanted = [
                        Mesh::ATTRIBUTE_POSITION.at_shader_location(4),
                        Mesh::ATTRIBUTE_NORMAL.at_shader_location(5),
                    ];
                    let layout = mesh.layout.0.get_layout(&wanted);
                    let Ok(layout) = layout
                        .inspect_err(|error| bevy::log::error_once!("a look's mesh: {error}"))
                    else {
                        continue;
                    };
                    Some(layout)
                }
                _ => None,
            };
            let key = Key {
                dimensions: batch.dimensions,
                mesh,
                writes_depth: batch.writes_depth(),
                format: view.target_format,
                samples: msaa.samples(),
                space: camera.compositing_space,
            };
            let pipeline =
                pipelines
                    .variants
                    .specialize(&pipelines.cache, &pipelines.pipeline, key);
            // With a main entity, Bevy would batch it as any mesh that the entity has.
            phase.add_transient(P::new(
                batch,
                (entity, Entity::PLACEHOLDER.into()),
                pipeline,
                draw,
            ));
        }
    }
}
