//! A shadow map of its own for a character near the camera.

mod component;
mod early_depth;
mod far_meshes;
mod gathering;

use bevy::prelude::*;
use bevy::render::RenderApp;

pub use component::{Focus, UniqueShadow};

use crate::base::MainStep;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<UniqueShadow>()
        .add_systems(PostUpdate, gathering::gather_characters.in_set(MainStep::GatherInputs));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        early_depth::build(render_app);
        app.add_plugins(far_meshes::plugin);
    }
}
