//! Drawing sprites. Each camera's phase gets one item, which draws every batch.

mod bind_groups;
mod blended;
mod buffers;
mod casting;
mod collages;
mod draw;
mod fading_depth;
mod material_plugin;
mod materials;
mod pipelines;
mod queue;
mod reflections;
mod shaders;
mod skipped;
mod specializer;
mod tables;
mod views;

use bevy::core_pipeline::core_3d::{AlphaMask3d, Transparent3d};
use bevy::core_pipeline::prepass::AlphaMask3dPrepass;
use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::render_phase::{AddRenderCommand, sort_phase_system};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems};

pub use material_plugin::StandeeMaterialPlugin;
pub(crate) use skipped::SkippedSprites;

use crate::base::ExtractStep;
use crate::maps::CasterDrawers;

pub(crate) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    render_app.world_mut().resource_mut::<CasterDrawers>().0.push(casting::draw_in_map);
    reflections::add_to(render_app);
    app.add_plugins((shaders::plugin, fading_depth::plugin))
        .sub_app_mut(RenderApp)
        .init_resource::<SkippedSprites>()
        .init_resource::<queue::OverheadViews>()
        .init_resource::<blended::OtherBlended>()
        .init_gpu_resource::<buffers::GpuBatches>()
        .init_gpu_resource::<views::SpriteViews>()
        .init_gpu_resource::<views::BlendedRuns>()
        .init_gpu_resource::<materials::MaterialBindGroups>()
        .init_gpu_resource::<specializer::QueuedPipelines>()
        .add_render_command::<AlphaMask3d, draw::DrawSprites>()
        .add_render_command::<Transparent3d, draw::DrawBlendedSprites>()
        .add_render_command::<AlphaMask3dPrepass, draw::DrawSpriteDepth>()
        .add_render_command::<Shadow, casting::SetView>()
        .add_systems(
            RenderStartup,
            pipelines::init_pipelines.after(bevy::pbr::init_prepass_pipeline),
        )
        .add_systems(
            ExtractSchedule,
            (
                buffers::upload_batches.in_set(ExtractStep::Features),
                (queue::find_overhead_views, blended::measure_others),
                skipped::skip_those_out_of_range.in_set(ExtractStep::Begin),
            ),
        )
        .add_systems(
            Render,
            (
                (queue::queue_in_cameras, casting::queue_in_maps)
                    .chain()
                    .in_set(RenderSystems::QueueMeshes),
                blended::queue_blended
                    .in_set(RenderSystems::PhaseSort)
                    .before(sort_phase_system::<Transparent3d>),
                blended::move_others_back
                    .in_set(RenderSystems::PhaseSort)
                    .after(sort_phase_system::<Transparent3d>),
                (views::upload_views, bind_groups::bind_batches)
                    .chain()
                    .in_set(RenderSystems::PrepareBindGroups),
            ),
        );
}
