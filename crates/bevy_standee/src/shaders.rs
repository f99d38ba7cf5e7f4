//! The shader modules, and the edits that make Bevy's own shaders call them.

mod edits;
mod readers;

use bevy::asset::{AssetEventSystems, embedded_asset, load_embedded_asset, uuid_handle};
use bevy::prelude::*;
use bevy::shader::load_shader_library;
use standee::gpu::PeakCells;
use standee::wgsl;

use crate::StandeeSystems;

pub(crate) use readers::CELL_BYTES;

const CORE: Handle<Shader> = uuid_handle!("6f0c1f0e-52a7-4b0f-9a53-1d6f7e0c84b2");

/// The shaders that sprite pipelines run.
#[derive(Clone)]
pub(crate) struct SpriteShaders {
    pub drawn: Handle<Shader>,
    pub prepass: Handle<Shader>,
    pub caster: Handle<Shader>,
}

impl SpriteShaders {
    pub fn load(assets: &AssetServer) -> Self {
        Self {
            drawn: load_embedded_asset!(assets, "shaders/sprite_drawn.wgsl"),
            prepass: load_embedded_asset!(assets, "shaders/sprite_prepass.wgsl"),
            caster: load_embedded_asset!(assets, "shaders/sprite_caster.wgsl"),
        }
    }
}

pub(crate) fn load_cookie_copy(assets: &AssetServer) -> Handle<Shader> {
    load_embedded_asset!(assets, "shaders/cookie_copy.wgsl")
}

pub(crate) fn load_peaks(assets: &AssetServer) -> Handle<Shader> {
    load_embedded_asset!(assets, "shaders/peaks.wgsl")
}

pub(crate) fn plugin(app: &mut App) {
    let core = [
        include_str!("shaders/view_data.wgsl"),
        include_str!("shaders/surface.wgsl"),
        &readers::struct_readers(),
        wgsl::COMMON,
        wgsl::LOOKUP,
        wgsl::SPRITES,
        wgsl::PEAKS,
        &format!("const STANDEE_PEAK_CELL = {}u;", PeakCells::SIDE),
    ];
    // Browsers refuse a filtering sampler on depths, even to gather them.
    let gathers = (!cfg!(target_arch = "wasm32")).then(|| "STANDEE_GATHERS".into());
    let defs = gathers.into_iter().collect();
    let core = Shader::from_wgsl_with_defs(core.concat(), "bevy_standee/core.wgsl", defs);
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    (shaders.insert(&CORE, core)).expect("an asset with a UUID can always be inserted");

    load_shader_library!(app, "shaders/sun.wgsl");
    load_shader_library!(app, "shaders/shading.wgsl");
    load_shader_library!(app, "shaders/sprite_bindings.wgsl");
    embedded_asset!(app, "shaders/cookie_copy.wgsl");
    embedded_asset!(app, "shaders/peaks.wgsl");
    embedded_asset!(app, "shaders/sprite_drawn.wgsl");
    embedded_asset!(app, "shaders/sprite_prepass.wgsl");
    embedded_asset!(app, "shaders/sprite_caster.wgsl");
    app.add_systems(
        PostUpdate,
        (edits::edit_bevy_shaders.after(AssetEventSystems)).before(StandeeSystems::Plan),
    );
}
