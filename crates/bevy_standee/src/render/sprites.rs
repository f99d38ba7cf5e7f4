//! Drawing sprites. Each view's phase gets one item, which draws every batch.

mod blended;
mod buffers;
mod draw;
mod lists;
mod materials;
mod pipelines;
mod queue;

use bevy::core_pipeline::core_3d::{AlphaMask3d, Transparent3d};
use bevy::core_pipeline::prepass::AlphaMask3dPrepass;
use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::render_phase::{AddRenderCommand, sort_phase_system};
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{GpuResourceAppExt, Render, RenderStartup, RenderSystems};

pub(crate) use materials::add_material;

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<buffers::GpuBatches>()
        .init_gpu_resource::<queue::SpriteViews>()
        .init_gpu_resource::<blended::BlendedRuns>()
        .init_gpu_resource::<materials::MaterialBindGroups>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipelines::SpritePipelines>>()
        .add_render_command::<AlphaMask3d, draw::DrawSprites>()
        .add_render_command::<Transparent3d, draw::DrawBlendedSprites>()
        .add_render_command::<AlphaMask3dPrepass, draw::DrawSpriteDepth>()
        .add_render_command::<Shadow, draw::DrawSpriteDepth>()
        .add_systems(
            RenderStartup,
            pipelines::init_pipelines.after(bevy::pbr::init_prepass_pipeline),
        )
        .add_systems(ExtractSchedule, buffers::upload_batches)
        .add_systems(
            Render,
            (
                (queue::queue_in_cameras, queue::queue_in_shadow_maps)
                    .chain()
                    .in_set(RenderSystems::QueueMeshes),
                (blended::queue_blended.in_set(RenderSystems::PhaseSort))
                    .before(sort_phase_system::<Transparent3d>),
                (queue::upload_views, buffers::bind_batches)
                    .chain()
                    .in_set(RenderSystems::PrepareBindGroups),
            ),
        );
}
