//! Compares a camera's shadows with ray-traced ones, in the live world. It needs the `check` feature.
//!
//! Add [`ShadowCheckPlugin`], and put [`CheckShadows`] on a camera. A test calls [`check_now`].

mod copies;
mod judging;
mod meshes;
mod outcome;
mod posing;
mod render_facts;
mod snapshot;
mod twin;
mod underway;

use std::sync::{Arc, Mutex};

use bevy::app::PluginsState;
use bevy::prelude::*;
use standee::Features;
pub use standee_trace::report::Report;
pub use standee_trace::{Fault, Standard};

use crate::bevy_patch::ShadowFeatures;
pub use outcome::{CheckError, CheckShadows, ShadowReport, ShadowsChecked};
use render_facts::RenderFacts;

/// Answers [`CheckShadows`], and logs each report. It compiles the debug views from the start, so
/// that no frame waits for them. Those cost a little on every pixel, so leave it out of a release.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShadowCheckPlugin;

/// For a test: updates the app until the camera has been checked. Load the level first.
///
/// # Errors
///
/// If the check can't be made. Faults are no error: see [`ShadowReport::passed`].
pub fn check_now(
    app: &mut App,
    camera: Entity,
    request: CheckShadows,
) -> Result<ShadowReport, CheckError> {
    start_headless(app);
    if !app.world().contains_resource::<RenderFacts>() {
        return Err(CheckError::NoPicture);
    }
    let outcome = Arc::new(Mutex::new(None));
    let sink = outcome.clone();
    let observer = app.world_mut().add_observer(move |checked: On<ShadowsChecked>| {
        if let Some(mut sink) = sink.lock().ok().filter(|_| checked.entity == camera) {
            *sink = Some(checked.outcome.clone());
        }
    });
    let observer = observer.id();
    if let Ok(mut camera) = app.world_mut().get_entity_mut(camera) {
        camera.insert(request);
    }
    while app.world().get::<CheckShadows>(camera).is_some() {
        app.update();
        // A test has no use for more frames, and they would take the tracer's cores.
        underway::wait_for_trace(app.world_mut());
    }
    app.world_mut().despawn(observer);
    let outcome = outcome.lock().ok().and_then(|mut own| own.take());
    outcome.unwrap_or(Err(CheckError::NoCamera))
}

/// Readies an app that is never [run](App::run), so that a test can call [`App::update`].
pub fn start_headless(app: &mut App) {
    while app.plugins_state() == PluginsState::Adding {
        #[cfg(not(target_arch = "wasm32"))]
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    if app.plugins_state() == PluginsState::Ready {
        app.finish();
    }
    if app.plugins_state() == PluginsState::Finished {
        app.cleanup();
    }
}

impl Plugin for ShadowCheckPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<CheckShadows>();
        underway::build(app);
        render_facts::build(app);
    }

    fn finish(&self, app: &mut App) {
        app.world_mut().get_resource_or_init::<ShadowFeatures>().0 |= Features::DEBUG_VIEWS;
    }
}
