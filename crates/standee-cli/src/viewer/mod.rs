//! The viewer: a scene in a window or a web page, with its settings live.
//!
//! `OpenScene` holds all that the user has changed, and needs no window. `ui` shows and edits it.
//! What needs a disk, a thread or a page is in `host`: one module for each, with the same items.

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod hero;
mod open_scene;
mod orbit;
mod picture;
mod reference;
mod sun_place;
mod tuning;
mod ui;
mod walls;
#[cfg(target_arch = "wasm32")]
mod web;

use std::sync::Arc;

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};

#[cfg(not(target_arch = "wasm32"))]
use self::desktop as host;
#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::{NoDisplay, run};
#[cfg(target_arch = "wasm32")]
use self::web as host;

/// Has eframe open the device that the stage needs.
fn wgpu_setup() -> WgpuSetup {
    let mut setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(standee_stage::Gpu::device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    setup.instance_descriptor.flags = standee_stage::Gpu::instance_flags();
    setup.into()
}
