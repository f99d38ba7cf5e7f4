//! The sprites' shaders, with or without a material's hooks.

use bevy::prelude::*;
use bevy::render::RenderApp;
use standee::wgsl;

use crate::base::assets::add_wgsl_module;
use crate::base::version;
use crate::bevy_patch::Patches;

/// The shaders that sprite pipelines run, with one set of hooks.
#[derive(Resource, Clone)]
pub(super) struct SpriteShaders {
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
        let drawn = [include_str!("wgsl/drawn.wgsl"), version::LAMPS_END_WGSL].concat();
        for (handle, pass, entry_points) in [
            (&self.drawn, "drawn", &*drawn),
            (&self.prepass, "prepass", include_str!("wgsl/prepass.wgsl")),
            (&self.caster, "caster", include_str!("wgsl/caster.wgsl")),
        ] {
            let source = [include_str!("wgsl/hooks.wgsl"), entry_points, &hooks].concat();
            let shader = version::shader(&source, &format!("bevy_standee/{name}/{pass}.wgsl"));
            shaders.insert(handle, shader).expect("a reserved handle is alive while it is held");
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    add_wgsl_module(app, "sprite_bindings", include_str!("wgsl/bindings.wgsl"));
    let unhooked = SpriteShaders::reserve(app.world().resource());
    app.sub_app_mut(RenderApp).insert_resource(unhooked.clone());
    // It waits for the modules that they import, or Bevy 0.20 would warn that those are missing.
    let fill_unhooked = move |patches: Res<Patches>, mut shaders: ResMut<Assets<Shader>>| {
        if patches.has_bevy_loaded() && !shaders.contains(&unhooked.drawn) {
            unhooked.fill(&mut shaders, "sprites", &[wgsl::NO_MOVE, wgsl::NO_PAINT].concat());
        }
    };
    app.add_systems(Update, fill_unhooked);
}
