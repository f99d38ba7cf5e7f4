//! Keeping the still casters of the sun's maps from frame to frame.
//!
//! Two things save work. A map's still meshes are [`kept`] in a texture of their own, and copied
//! back in place of being drawn. And a map [rests](resting) where nothing in it has moved.

mod drawing;
mod kept;
mod resting;
mod stillness;

use bevy::core_pipeline::Core3d;
use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, Render, RenderApp};
use standee::gpu::DepthPass;

pub use drawing::reused_maps;

use crate::base::assets::add_wgsl;
use crate::base::{DrawMaps, ExtractStep, MainStep, RenderStep, StandeeSystems};
use crate::maps::LayerDrawers;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<stillness::Watched>().add_systems(
        PostUpdate,
        stillness::watch_meshes.in_set(StandeeSystems::FindCasters).before(MainStep::ListCasters),
    );
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    let mut drawers = render_app.world_mut().resource_mut::<LayerDrawers>();
    drawers.0.push(drawing::draw_layer);
    render_app
        .init_gpu_resource::<kept::Cache>()
        .init_gpu_resource::<resting::RestingLayers>()
        .add_systems(ExtractSchedule, kept::decide.in_set(ExtractStep::Features))
        .add_systems(Render, kept::queue_still_views.in_set(RenderStep::QueueViews))
        .add_systems(Core3d, resting::begin_camera.before(DrawMaps));
    add_wgsl(app, &kept::COPY_SHADER, "copy_pass", DepthPass::COPY_WGSL);
}
