//! All that leans on how Bevy works inside. What differs between its versions is in `crate::version`.
//!
//! Each module says what it assumes. These files of `tests/bevy` fail when that stops being so:
//! `internals.rs` for the edits, the data, the sampler, the lights' order and the layers; `cache.rs`
//! for the shadow views; `features.rs` for recompiling; `early_depth.rs` for close-ups' depth;
//! `mesh_standees.rs` for meshes' cards; `cases.rs` for the grading; and `basic_devices.rs` for the lamps' records.

pub(super) mod depth_texture;
mod early_depth;
mod grading;
pub(super) mod lamp_records;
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

use crate::StandeeSystems;

pub(super) fn plugin(app: &mut App) {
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
    lamp_records::build(render_app);
}
