//! The maps in the render world: where each lies in the depth texture, and the pass that draws them.

mod casting;
mod cuts;
mod depth_passes;
mod extract;
mod frame;
mod overlay_pass;
mod pass;
mod peaks;
mod scratch;
mod texture;
mod tiles;

use bevy::core_pipeline::Core3d;
use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub(crate) use casting::{CASTING_GROUP, CastingPass, casting_layout};
pub(crate) use depth_passes::{
    DepthReader, DepthSquare, DepthWriter, Gpu, begin_depth_pass, draw_only, draw_within,
};
pub(crate) use frame::{
    CameraShadows, LampShadows, MeshList, PlacedMap, Shadows, SunShadows, listed, tile_at,
};
pub(crate) use overlay_pass::CasterDrawers;
pub(crate) use pass::{Drawn, LayerDrawers, MapLayer};
pub(crate) use scratch::draw_into_veil;
pub(crate) use texture::DepthTexture;

use crate::base::{DrawMaps, ExtractStep, RenderStep};

pub(crate) fn plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    app.add_plugins((peaks::plugin, overlay_pass::plugin))
        .sub_app_mut(RenderApp)
        .init_resource::<Shadows>()
        .init_resource::<LayerDrawers>()
        .init_gpu_resource::<DepthTexture>()
        .init_gpu_resource::<casting::Casting>()
        .init_gpu_resource::<cuts::CutTexture>()
        .add_systems(
            ExtractSchedule,
            (extract::extract_shadows, cuts::upload_cuts).in_set(ExtractStep::Begin),
        )
        .add_systems(
            Render,
            (
                tiles::choose_layer_side.in_set(RenderStep::ChooseLayerSide),
                tiles::place_tiles.in_set(RenderStep::PlaceTiles),
                casting::bind_casting.in_set(RenderSystems::PrepareBindGroups),
            ),
        )
        .add_systems(Core3d, pass::draw_maps.in_set(DrawMaps));
}
