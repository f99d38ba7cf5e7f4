//! What a game can add to the sun's shadows. No feature imports another: they meet in the facts
//! about meshes and the planner's inputs.

mod blob;
mod both_sides;
mod cache;
mod close_up;
mod cookie;
mod lamps;
mod mesh_shadows;
mod mesh_standee;
mod seen_opacity;
mod walls;

use bevy::prelude::*;

pub use blob::Blob;
pub use cache::reused_maps;
pub use close_up::{Focus, UniqueShadow};
pub use cookie::SunCookie;
pub use lamps::LampIgnores;
pub use mesh_shadows::MeshShadows;
pub use mesh_standee::MeshStandee;
pub use walls::wall_cuts;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        blob::plugin,
        both_sides::plugin,
        cache::plugin,
        close_up::plugin,
        cookie::plugin,
        lamps::plugin,
        mesh_shadows::plugin,
        mesh_standee::plugin,
        seen_opacity::plugin,
        walls::plugin,
    ));
}
