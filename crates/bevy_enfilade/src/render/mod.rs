//! Draws views by instancing. Each batch is one item in a camera's transparent phase.

mod draw;
mod extract;
mod pipeline;
mod queue;

use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems};
use queue::Phase;

pub(crate) fn add(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    embedded_asset!(app, "projectiles.wgsl");
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::Pipeline>>()
        .init_gpu_resource::<extract::InstanceBuffers<2>>()
        .init_gpu_resource::<extract::InstanceBuffers<3>>()
        .init_gpu_resource::<draw::BatchUniforms>()
        .add_systems(RenderStartup, pipeline::init)
        .add_systems(
            ExtractSchedule,
            (extract::extract::<2>, extract::extract::<3>),
        )
        .add_systems(
            Render,
            draw::prepare_bind_groups.in_set(RenderSystems::PrepareBindGroups),
        );
    #[cfg(feature = "2d")]
    add_phase::<bevy::core_pipeline::core_2d::Transparent2d>(render_app);
    #[cfg(feature = "3d")]
    add_phase::<bevy::core_pipeline::core_3d::Transparent3d>(render_app);
}

fn add_phase<P: Phase>(render_app: &mut SubApp) {
    render_app
        .add_render_command::<P, draw::DrawProjectiles>()
        .add_systems(
            Render,
            queue::queue_batches::<P>.in_set(RenderSystems::QueueMeshes),
        );
}
