//! The maps in the render world: where each lies in the depth texture, and the pass that draws them.

mod depth_passes;
mod extract;
mod frame;
mod pass;
mod peaks;
mod texture;
mod tiles;

use bevy::core_pipeline::Core3d;
use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, Render, RenderApp};

pub(crate) use depth_passes::{
    DepthReader, DepthSquare, DepthWriter, Gpu, begin_depth_pass, draw_within,
};
pub(crate) use frame::{CameraShadows, MeshList, PlacedMap, Shadows, SunShadows, listed, tile_at};
pub(crate) use pass::{LayerDrawers, MapLayer};
pub(crate) use texture::DepthTexture;

use crate::base::{DrawMaps, ExtractStep, RenderStep};

pub(crate) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    app.add_plugins(peaks::plugin)
        .sub_app_mut(RenderApp)
        .init_resource::<Shadows>()
        .init_resource::<LayerDrawers>()
        .init_gpu_resource::<DepthTexture>()
        .add_systems(ExtractSchedule, extract::extract_shadows.in_set(ExtractStep::Begin))
        .add_systems(Render, tiles::place_tiles.in_set(RenderStep::PlaceTiles))
        .add_systems(Core3d, pass::draw_maps.in_set(DrawMaps));
}
