//! Running the viewer in a window.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use eframe::egui::ViewportBuilder;
use eframe::egui_wgpu::WgpuError;

use super::app::{App, wgpu_setup};
use super::open_scene::OpenScene;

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
            Some(cause) => {
                crate::console::warn(format_args!("the graphics device was lost: {cause}"))
            }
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
    options.wgpu_options.wgpu_setup = wgpu_setup();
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
