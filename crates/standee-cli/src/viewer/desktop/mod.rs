//! The viewer in a window, with a disk and threads.

mod tracing;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use eframe::egui::{InputState, ViewportBuilder};
use eframe::egui_wgpu::WgpuError;

pub use self::tracing::Tracing;
pub use self::watch::Watch;
use super::app::App;
use super::open_scene::OpenScene;
use super::tuning;
use super::ui::Departure;

/// How many lost devices it takes to give up.
const MOST_WINDOWS: usize = 3;

/// There is no display to open a window on.
#[derive(Debug)]
pub struct NoDisplay;

impl std::fmt::Display for NoDisplay {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("there is no display to open a window on; `standee render` needs none")
    }
}

impl std::error::Error for NoDisplay {}

/// Shows a scene until its window is closed.
pub fn run(scene: &Path, overrides: &[String]) -> Result<()> {
    let mut open = OpenScene::new(scene, overrides)?;
    // eframe keeps one device for a window's life, so a lost device takes a new window.
    for _ in 0..MOST_WINDOWS {
        let device_loss = Arc::new(OnceLock::new());
        eframe::run_native(
            "Standee",
            window_options(),
            Box::new(|context| {
                if let Some(window) = &context.wgpu_render_state {
                    standee_stage::Gpu::check_adapter(&window.adapter)?;
                }
                Ok(Box::new(App::new(context, &mut open, device_loss.clone())))
            }),
        )
        .map_err(explain)?;
        match device_loss.get() {
            Some(cause) => eprintln!("warning: the graphics device was lost: {cause}"),
            None => return Ok(()),
        }
    }
    bail!("the graphics device was lost {MOST_WINDOWS} times")
}

fn window_options() -> eframe::NativeOptions {
    let mut options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            // Beside the panels, this leaves about 16:9 for the picture.
            .with_inner_size([1500.0, 720.0])
            .with_min_inner_size([480.0, 320.0]),
        // It would add noise to the shadow view.
        dithering: false,
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = super::wgpu_setup();
    options
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::WinitEventLoop(_) => NoDisplay.into(),
        // With no driver at all, the surface fails before an adapter is asked for.
        eframe::Error::Wgpu(
            WgpuError::RequestAdapterError(_) | WgpuError::CreateSurfaceError(_),
        ) => standee_stage::Error::NoAdapter.into(),
        eframe::Error::AppCreation(cause) => anyhow!(cause),
        other => anyhow!("cannot open a window: {other}"),
    }
}

pub fn dropped(input: &InputState) -> Option<Departure> {
    let file = input.raw.dropped_files.first()?;
    Some(Departure::Open(file.path().to_owned()))
}

/// The Scene menu's words for [`save`].
pub fn save_label(open: &OpenScene) -> &'static str {
    match open.has_scene_file() {
        true => "Save settings",
        false => "Save a copy…",
    }
}

/// A name to offer, if the settings need a new file.
pub fn name_for_copy(open: &OpenScene) -> Option<String> {
    (!open.has_scene_file()).then(|| {
        let name = tuning::free_name(&open.source);
        let whole_path = std::path::absolute(&name).unwrap_or(name);
        whole_path.display().to_string()
    })
}

/// Saves the settings, to the scene's own file or to a new `copy`, and says what was done.
pub fn save(open: &mut OpenScene, copy: Option<PathBuf>) -> Result<String> {
    let file = copy.as_ref().unwrap_or(&open.source).display().to_string();
    match copy {
        Some(copy) => (open.save_copy(&copy)).map(|()| format!("Saved a copy as {file}")),
        None => open.save().map(|count| match count {
            0 => "No setting has changed".into(),
            1 => format!("Saved 1 setting to {file}"),
            count => format!("Saved {count} settings to {file}"),
        }),
    }
}
