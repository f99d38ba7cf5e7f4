//! What needs a disk, a thread or a page: one module for each platform, with the same items.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use self::desktop::*;
#[cfg(target_arch = "wasm32")]
pub use self::web::*;
