//! The viewer: a scene in a window or a web page, with its settings live.
//!
//! `OpenScene` holds all that the user has changed, and needs no window. `ui` shows and edits it.
//! What needs a disk, a thread or a page is in `host`: one module for each, with the same items.
//! `window` starts the app on a desktop, and `page` starts it in a browser.

mod app;
mod command;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod hero;
mod open_scene;
mod orbit;
#[cfg(target_arch = "wasm32")]
mod page;
mod picture;
mod reference;
mod sun_place;
mod trace_job;
mod tuning;
mod ui;
mod walls;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(not(target_arch = "wasm32"))]
use self::desktop as host;
#[cfg(target_arch = "wasm32")]
use self::web as host;
#[cfg(not(target_arch = "wasm32"))]
pub use self::window::{NoDisplay, run};
