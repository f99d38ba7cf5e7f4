//! The shader modules.

use bevy::asset::{embedded_asset, load_embedded_asset, uuid_handle};
use bevy::pbr::MAX_DIRECTIONAL_LIGHTS;
use bevy::prelude::*;
use bevy::shader::load_shader_library;
use standee::gpu::{DepthPass, PeakCells};
use standee::{Features, wgsl};

pub(crate) const COPY_PASS: Handle<Shader> = uuid_handle!("2d9b6c41-7e35-4a08-b1f2-c85a0e6d3f97");
pub(crate) const PEAKS_PASS: Handle<Shader> = uuid_handle!("a7e14f52-0c98-4d63-8b27-59f3d1c6e04a");

/// The shaders that sprite pipelines run, with one set of hooks.
#[derive(Resource, Clone)]
pub(crate) struct SpriteShaders {
    pub drawn: Handle<Shader>,
    pub prepass: Handle<Shader>,
    pub caster: Handle<Shader>,
}

impl SpriteShaders {
    /// Pipelines wait for them until they are [filled](Self::fill).
    pub fn reserve(shaders: &Assets<Shader>) -> Self {
        Self {
            drawn: shaders.reserve_handle(),
            prepass: shaders.reserve_handle(),
            caster: shaders.reserve_handle(),
        }
    }

    /// The hooks join each entry point's own text, since an imported module can't call back.
    pub fn fill(&self, shaders: &mut Assets<Shader>, name: &str, hooks: &str) {
        for (handle, pass, entry_points) in [
            (
                &self.drawn,
                "drawn",
                include_str!("shaders/sprite_drawn.wgsl"),
            ),
            (
                &self.prepass,
                "prepass",
                include_str!("shaders/sprite_prepass.wgsl"),
            ),
            (
                &self.caster,
                "caster",
                include_str!("shaders/sprite_caster.wgsl"),
            ),
        ] {
            let source = [
                include_str!("shaders/sprite_hooks.wgsl"),
                entry_points,
                hooks,
            ]
            .concat();
            let shader = Shader::from_wgsl(source, format!("bevy_standee/{name}/{pass}.wgsl"));
            (shaders.insert(handle, shader)).expect("a reserved handle is alive while it is held");
        }
    }
}

pub(crate) fn load_cookie_copy(assets: &AssetServer) -> Handle<Shader> {
    load_embedded_asset!(assets, "shaders/cookie_copy.wgsl")
}

/// The module `bevy_standee::core`, with only these features.
pub(crate) fn core(features: Features) -> Shader {
    let source = [
        include_str!("render/internals/view_data.wgsl"),
        include_str!("shaders/surface.wgsl"),
        &wgsl::common_with(features),
        wgsl::LOOKUP,
        wgsl::SPRITES,
        &format!("const STANDEE_LIGHT_SLOTS = {MAX_DIRECTIONAL_LIGHTS}u;"),
        &format!("const STANDEE_PEAK_CELL = {}u;", PeakCells::SIDE),
    ];
    // Browsers refuse a filtering sampler on depths, even to gather them.
    let gathers = (!cfg!(target_arch = "wasm32")).then(|| "STANDEE_GATHERS".into());
    let defs = gathers.into_iter().collect();
    Shader::from_wgsl_with_defs(source.concat(), "bevy_standee/core.wgsl", defs)
}

pub(crate) fn plugin(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, source, path) in [
        (
            COPY_PASS,
            DepthPass::COPY_WGSL,
            "bevy_standee/copy_pass.wgsl",
        ),
        (
            PEAKS_PASS,
            DepthPass::PEAKS_WGSL,
            "bevy_standee/peaks_pass.wgsl",
        ),
    ] {
        (shaders.insert(&handle, Shader::from_wgsl(source, path)))
            .expect("an asset with a UUID can always be inserted");
    }
    let unhooked = SpriteShaders::reserve(&shaders);
    unhooked.fill(
        &mut shaders,
        "sprites",
        &[wgsl::NO_MOVE, wgsl::NO_PAINT].concat(),
    );
    (app.sub_app_mut(bevy::render::RenderApp)).insert_resource(unhooked);

    load_shader_library!(app, "shaders/sun.wgsl");
    load_shader_library!(app, "shaders/shading.wgsl");
    load_shader_library!(app, "shaders/sprite_bindings.wgsl");
    embedded_asset!(app, "shaders/cookie_copy.wgsl");
}
