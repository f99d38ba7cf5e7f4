//! What every other folder builds on: the order of a frame, the device's limits, and small helpers.

pub(crate) mod assets;
mod compiling;
pub(crate) mod components;
pub(crate) mod hierarchy;
pub(crate) mod lamps;
mod limits;
pub(crate) mod modes;
mod sets;
pub(crate) mod spaces;
pub(crate) mod version;
mod warnings;

use bevy::prelude::*;

pub(crate) use compiling::Compiling;
pub(crate) use limits::{IS_WEBGL, Limits};
pub use sets::StandeeSystems;
pub(crate) use sets::{ChooseSides, DrawMaps, ExtractStep, MainStep, RenderStep};
pub(crate) use warnings::Warnings;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((sets::plugin, limits::plugin, compiling::plugin));
}
