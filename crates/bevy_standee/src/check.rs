//! Compares a camera's shadows with ray-traced ones, in the live world. It needs the `check` feature.
//!
//! Add [`ShadowCheckPlugin`], and put [`CheckShadows`] on a camera. A test calls [`check_now`].

mod copies;
mod judging;
mod meshes;
mod posing;
mod render_facts;
mod snapshot;
mod twin;
mod underway;

use std::fmt;
use std::sync::{Arc, Mutex};

use bevy::app::PluginsState;
use bevy::prelude::*;
use image::RgbImage;
pub use standee_trace::report::Report;
pub use standee_trace::{Fault, Standard};

use crate::{Features, ShadowFeatures};
use render_facts::RenderFacts;

/// Answers [`CheckShadows`], and logs each report. It compiles the debug views from the start, so
/// that no frame waits for them. Those cost a little on every pixel, so leave it out of a release.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShadowCheckPlugin;

/// Insert it on a 3D camera to have its shadows checked while the game goes on. Some seconds later
/// it is removed, and the camera gets a [`ShadowsChecked`].
#[derive(Component, Clone, Debug)]
pub struct CheckShadows {
    /// Of the pictures that are compared, in pixels, from 16 to 4096. Their shape is the camera's.
    /// Default 640.
    pub width: u32,
    /// What they are held to. Its `object` is ignored.
    pub standard: Standard,
}

impl Default for CheckShadows {
    fn default() -> Self {
        Self {
            width: 640,
            standard: Standard::default(),
        }
    }
}

/// The end of a check.
#[derive(EntityEvent, Debug)]
#[non_exhaustive]
pub struct ShadowsChecked {
    /// The camera.
    pub entity: Entity,
    /// What it found.
    pub outcome: Result<ShadowReport, CheckError>,
}

/// What a check found. It prints as `standee check` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShadowReport {
    /// The verdict and its figures.
    pub report: Report,
    /// Rendered, traced and their differences, side by side. The lamps' are below, if any casts.
    pub picture: RgbImage,
    /// The entities that show its faults, the worst first.
    pub faulty: Vec<Entity>,
    /// What couldn't be traced, and why. No pixel that it may cover or shade was judged.
    pub left_out: Vec<(Entity, &'static str)>,
}

impl ShadowReport {
    /// Whether it is free of faults.
    pub fn passed(&self) -> bool {
        self.report.passed
    }
}

impl fmt::Display for ShadowReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.report.fmt(out)
    }
}

/// Why a check couldn't be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// The entity is gone, isn't a 3D camera, or has a broken transform or projection.
    NoCamera,
    /// No light that the camera sees casts shadows that Standee has a part in.
    NoShadows,
    /// The app lacks a plugin or a renderer, or the picture never came back from the GPU.
    NoPicture,
}

impl fmt::Display for CheckError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NoCamera => "the entity is not a working 3D camera",
            Self::NoShadows => "the camera sees no casting lamp, and no sun with a `SunShadow` whose shadows are on",
            Self::NoPicture => "nothing was drawn: it needs a GPU, `StandeePlugin` and `ShadowCheckPlugin`",
        })
    }
}

impl std::error::Error for CheckError {}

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
    let observer = app
        .world_mut()
        .add_observer(move |checked: On<ShadowsChecked>| {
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
        underway::build(app);
        render_facts::build(app);
    }

    fn finish(&self, app: &mut App) {
        app.world_mut().get_resource_or_init::<ShadowFeatures>().0 |= Features::DEBUG_VIEWS;
    }
}
