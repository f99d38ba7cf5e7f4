//! What helps to make a game, beyond its shadows.

#[cfg(feature = "check")]
pub mod check;
pub mod diagnostics;
mod gizmos;
#[cfg(feature = "picking")]
mod picking;
#[cfg(feature = "sheets")]
mod sheets;

use bevy::prelude::*;

pub use gizmos::StandeeGizmos;
#[cfg(feature = "sheets")]
pub use sheets::{FrameReached, Playhead, Sheet, SheetSettings, SheetSprite, TagEnded};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((diagnostics::plugin, gizmos::plugin));
    #[cfg(feature = "picking")]
    app.add_plugins(picking::plugin);
    #[cfg(feature = "sheets")]
    app.add_plugins(sheets::plugin);
}
