//! The render world's side: drawing the maps and sprites, and handing the maps to shaders.
//!
//! A [`frame`] is filled in by one step after another, and no step reads what a later one writes:
//! [`extract`], [`cache`], the lights' order and the sun's layers, the other [`tiles`], the depth
//! texture, the shadow views, and the shaders' data. [`map_pass`] then draws it. Every step that
//! leans on how Bevy works inside is in [`internals`].

mod cache;
mod cookies;
mod depth_passes;
mod extract;
mod frame;
mod highest_depths;
mod images;
mod internals;
mod map_pass;
mod resting;
mod sprites;
mod tiles;

use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{LATE_SHADOW_PASS, per_view_shadow_pass, prepare_lights};
use bevy::prelude::*;
use bevy::render::render_asset::prepare_assets;
use bevy::render::texture::GpuImage;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

use internals::{depth_texture, lamp_records, light_order, recompiling, shadow_views, view_data};
pub(crate) use sprites::add_material;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(internals::plugin);
    let before_lights = (
        depth_texture::replace_cascades,
        shadow_views::shelter_phases,
    );
    let after_lights = (
        light_order::number_lights,
        depth_texture::place_sun_maps,
        tiles::place_other_tiles,
        depth_texture::provide_texture,
        lamp_records::take_slots,
        shadow_views::retire_replaced_cascades,
        shadow_views::update_views,
        recompiling::compile_new_features,
    );
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .init_resource::<frame::Shadows>()
        .init_gpu_resource::<depth_passes::DepthPasses>()
        .init_gpu_resource::<cache::Cache>()
        .init_gpu_resource::<cookies::CookiePipeline>()
        .init_gpu_resource::<highest_depths::HighestDepths>()
        .add_systems(
            ExtractSchedule,
            (extract::extract_shadows, cache::place_still_casters).chain(),
        )
        .add_systems(
            Render,
            (
                (
                    before_lights.before(prepare_lights),
                    (after_lights.chain().after(prepare_lights)).after(prepare_assets::<GpuImage>),
                )
                    .in_set(RenderSystems::CreateViews),
                view_data::write_view_data.in_set(RenderSystems::PrepareResourcesFlush),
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
