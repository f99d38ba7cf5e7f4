//! When Bevy compiles a pipeline that a frame asks for.

use bevy::prelude::*;
use bevy::render::{RenderApp, RenderPlugin};

/// Both worlds have it.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compiling {
    /// On another thread, while frames go on without it.
    InBackground,
    /// In that frame, because the platform allows nothing else.
    AtOnce,
    /// In that frame, because the game would rather wait than miss anything, as when it records.
    AtOnceByChoice,
}

pub(super) fn plugin(app: &mut App) {
    let renderer = app.get_added_plugins::<RenderPlugin>();
    let compiling = if renderer.first().is_none_or(|own| own.synchronous_pipeline_compilation) {
        Compiling::AtOnceByChoice
    } else if cfg!(target_os = "macos") || !bevy::tasks::cfg::multi_threaded!() {
        Compiling::AtOnce
    } else {
        Compiling::InBackground
    };
    app.insert_resource(compiling);
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(compiling);
    }
}
