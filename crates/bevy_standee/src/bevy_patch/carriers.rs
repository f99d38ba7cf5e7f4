//! How our data reaches Bevy's shaders. Their bindings can't be added to, so it rides in parts of
//! them that Bevy leaves unused.
//!
//! | Data | Rides in | When | Module |
//! |---|---|---|---|
//! | A sun, its stance and its maps | The cascades of unused directional lights | One sun, and lights to spare | [`records`], [`upload`] |
//! | The same, blobs, characters' maps and lamps' overlays | The end of the camera's cluster buffer | Any more | [`records`], [`upload`] |
//! | The same | The last slots of the lamps' uniform | No storage buffers | [`lamp_slots`] |
//! | A mesh's card | The bits that its lightmap would use | The GPU builds meshes' uniforms | [`mesh_card`], [`card_bits`] |
//! | The same | Its last transform | The CPU builds them | [`mesh_card`] |
//! | Cookies, peaks and overlays | Tiles of the depth texture | Always | `maps::tiles` |
//!
//! Each carrier has one list of its fields. Its Rust end reads that list, and its WGSL end is
//! generated from it.

mod card_bits;
mod floats;
mod lamp_slots;
mod mesh_card;
mod records;
mod upload;

use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderSystems};

pub(super) use mesh_card::SwapCardPipelines;
pub(crate) use mesh_card::{CardUse, CarriedCards};
pub(super) use records::features_to_read;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(mesh_card::plugin);
    let render_app = app.sub_app_mut(RenderApp);
    lamp_slots::build(render_app);
    render_app
        .add_systems(Render, upload::write_records.in_set(RenderSystems::PrepareResourcesFlush));
}

/// The part of `bevy_standee::core` that reads a camera's suns.
pub(super) fn core_wgsl() -> String {
    records::wgsl() + &lamp_slots::wgsl()
}
