//! The shader modules.

use bevy::asset::{AssetEventSystems, embedded_asset, load_embedded_asset, uuid_handle};
use bevy::pbr::{MAX_DIRECTIONAL_LIGHTS, MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS};
use bevy::prelude::*;
use standee::gpu::{DepthPass, PeakCells};
use standee::{Features, wgsl};

use crate::limits::Limits;
use crate::version;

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
        let hooks = version::hooks(hooks);
        let drawn = [
            include_str!("shaders/sprite_drawn.wgsl"),
            version::LAMPS_END_WGSL,
        ]
        .concat();
        for (handle, pass, entry_points) in [
            (&self.drawn, "drawn", &*drawn),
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
                &hooks,
            ]
            .concat();
            let shader = version::shader(&source, &format!("bevy_standee/{name}/{pass}.wgsl"));
            (shaders.insert(handle, shader)).expect("a reserved handle is alive while it is held");
        }
    }
}

pub(crate) fn load_cookie_copy(assets: &AssetServer) -> Handle<Shader> {
    load_embedded_asset!(assets, "shaders/cookie_copy.wgsl")
}

/// Bevy's modules are queued to load before it, so its coming says that they have.
pub(crate) fn is_cookie_copy(shader: &Shader) -> bool {
    shader
        .path
        .ends_with("bevy_standee/shaders/cookie_copy.wgsl")
}

/// The module `bevy_standee::core` for a device, with only these features.
pub(crate) fn core(features: Features, limits: &Limits) -> Shader {
    let source = [
        include_str!("render/internals/view_data.wgsl"),
        version::FASTEST_DEPTHS_WGSL,
        include_str!("shaders/surface.wgsl"),
        &wgsl::common_with(features),
        match limits.is_basic {
            true => wgsl::LOOKUP_BY_COMPARISON,
            false => wgsl::LOOKUP,
        },
        wgsl::SPRITES,
        &format!("const STANDEE_LIGHT_SLOTS = {MAX_DIRECTIONAL_LIGHTS}u;"),
        &format!("const STANDEE_LAMP_SLOTS = {MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS}u;"),
        &format!("const STANDEE_PEAK_CELL = {}u;", PeakCells::SIDE),
    ];
    let mut shader = version::shader(&source.concat(), "bevy_standee/core.wgsl");
    let switches = [
        ("STANDEE_COMPARES", limits.is_basic),
        ("STANDEE_IN_BROWSER", limits.is_browser),
        ("STANDEE_RECORDS_IN_LAMPS", !limits.has_cluster_storage),
    ];
    let on = switches.into_iter().filter(|&(_, is_on)| is_on);
    shader.shader_defs = on.map(|(name, _)| name.into()).collect();
    shader
}

/// Keeps the modules that shaders import.
#[derive(Resource)]
struct Libraries {
    _handles: [Handle<Shader>; 4],
}

/// It waits for the modules that they import, or Bevy 0.20 would warn that those are missing.
fn fill_unhooked(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    unhooked: Res<SpriteShaders>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } = *event
            && shaders.get(id).is_some_and(is_cookie_copy)
        {
            unhooked.fill(
                &mut shaders,
                "sprites",
                &[wgsl::NO_MOVE, wgsl::NO_PAINT].concat(),
            );
        }
    }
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
    let libraries = [
        ("sun", include_str!("shaders/sun.wgsl")),
        ("shading", include_str!("shaders/shading.wgsl")),
        (
            "sprite_bindings",
            include_str!("shaders/sprite_bindings.wgsl"),
        ),
        ("mesh_card", include_str!("render/internals/mesh_card.wgsl")),
    ];
    let add = |(name, source)| {
        shaders.add(version::shader(
            source,
            &format!("bevy_standee/{name}.wgsl"),
        ))
    };
    let _handles = libraries.map(add);
    app.insert_resource(Libraries { _handles })
        .insert_resource(unhooked.clone())
        .add_systems(PostUpdate, fill_unhooked.after(AssetEventSystems));
    (app.sub_app_mut(bevy::render::RenderApp)).insert_resource(unhooked);
    embedded_asset!(app, "shaders/cookie_copy.wgsl");
}
