//! All that leans on how Bevy works inside. A port to another Bevy starts here.
//!
//! Each module says what it assumes. These files of `tests/bevy` fail when that stops being so:
//! `internals.rs` for the edits, the data, the sampler, the lights' order and the layers; `cache.rs`
//! for the shadow views; `features.rs` for recompiling; `early_depth.rs` for close-ups' depth; and
//! `mesh_standees.rs` for meshes' cards.

pub(super) mod depth_texture;
mod early_depth;
pub(super) mod light_order;
mod mesh_cards;
mod pipeline_copies;
pub(super) mod recompiling;
mod shader_edits;
pub(super) mod shadow_views;
pub(super) mod view_data;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::render::{GpuResourceAppExt, RenderApp};
use bevy::shader::load_shader_library;

use crate::StandeeSystems;

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "internals/mesh_card.wgsl");
    app.add_systems(
        PostUpdate,
        (shader_edits::edit_bevy_shaders.after(AssetEventSystems)).before(StandeeSystems::Plan),
    );
    let render_app = app.sub_app_mut(RenderApp);
    render_app
        .init_resource::<shadow_views::MapViews>()
        .init_gpu_resource::<depth_texture::DepthTexture>()
        .init_gpu_resource::<recompiling::Compiled>();
    early_depth::build(render_app);
    mesh_cards::build(render_app);
}
