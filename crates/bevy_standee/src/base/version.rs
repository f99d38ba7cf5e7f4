//! All that differs between the versions of Bevy. Each has one module, with the same items.
//!
//! Shaders are written once, in the dialect of Bevy 0.19: `#import`, `#ifdef` and `#{NAME}`.

#[cfg(not(bevy_0_20))]
mod bevy_0_19;
#[cfg(bevy_0_20)]
mod bevy_0_20;

#[cfg(not(bevy_0_20))]
pub use bevy_0_19::*;
#[cfg(bevy_0_20)]
pub use bevy_0_20::*;
