//! The viewer: a scene in a window, with its settings live.
//!
//! [`OpenScene`] holds all that the user has changed, and needs no window. `ui` shows and edits it.

mod app;
mod hero;
mod open_scene;
mod orbit;
mod picture;
mod reference;
mod sun_place;
mod tuning;
mod ui;
mod watch;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::{WgpuError, WgpuSetupCreateNew};
use standee_stage::Gpu;

use self::app::App;
use self::open_scene::OpenScene;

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
            Box::new(|context| Ok(Box::new(App::new(context, &mut open, device_loss.clone())))),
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
    options.wgpu_options.wgpu_setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    }
    .into();
    options
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::WinitEventLoop(_) => NoDisplay.into(),
        // With no driver at all, the surface fails before an adapter is asked for.
        eframe::Error::Wgpu(
            WgpuError::RequestAdapterError(_) | WgpuError::CreateSurfaceError(_),
        ) => standee_stage::Error::NoAdapter.into(),
        other => anyhow!("cannot open a window: {other}"),
    }
}
