//! The viewer: a scene in a window or a web page, with its settings live.
//!
//! `OpenScene` holds all that the user has changed, and needs no window. `ui` shows and edits it.
//! `window` starts the app on a desktop, and `page` starts it in a browser.

mod app;
mod cascades;
mod command;
mod framing;
mod gamma;
mod hero;
mod host;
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
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use self::window::{NoDisplay, run};
