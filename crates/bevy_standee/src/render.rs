//! The render world's side: drawing the maps and sprites, and handing the maps to shaders.
//!
//! Bevy draws its own meshes into our maps, as shadow views that we add ([`map_views`]). The maps
//! lie in the depth texture that Bevy binds for directional lights ([`layers`]), and their
//! description rides in a buffer that it binds too ([`view_data`]). So no material needs a binding.

mod cookies;
mod depth_writer;
mod extract;
mod images;
mod layers;
mod map_pass;
mod map_views;
mod peaks;
mod sprites;
mod tiles;
mod view_data;

use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{LATE_SHADOW_PASS, per_view_shadow_pass, prepare_lights};
use bevy::prelude::*;
use bevy::render::render_asset::prepare_assets;
use bevy::render::texture::GpuImage;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

pub(crate) fn plugin(app: &mut App) {
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .init_resource::<extract::Shadows>()
        .init_resource::<map_views::MapViews>()
        .init_gpu_resource::<layers::Layers>()
        .init_gpu_resource::<cookies::CookiePipeline>()
        .init_gpu_resource::<peaks::Peaks>()
        .add_systems(ExtractSchedule, extract::extract_shadows)
        .add_systems(
            Render,
            (
                (
                    (layers::replace_cascades, map_views::shelter_phases).before(prepare_lights),
                    (layers::assign_layers, map_views::update_views)
                        .chain()
                        .after(prepare_lights)
                        .after(prepare_assets::<GpuImage>),
                )
                    .in_set(RenderSystems::CreateViews),
                view_data::append_view_data.in_set(RenderSystems::PrepareResourcesFlush),
            ),
        )
        .add_systems(
            Core3d,
            map_pass::draw_maps
                .after(per_view_shadow_pass::<LATE_SHADOW_PASS>)
                .before(Core3dSystems::MainPass),
        );
    sprites::build(render_app);
}
