//! Sprites in the main world: their components, and the batches that they are packed into.

mod art;
mod attached;
mod batch;
mod batches;
mod collage;
mod frames;
mod layer;
mod material;
mod member;
mod packing;
mod ranges;
mod standee;
mod style;

use bevy::image::TextureAtlasPlugin;
use bevy::prelude::*;

pub use self::standee::{Directions, Standee};
pub(crate) use art::{Art, Gallery};
pub use attached::OnCard;
pub(crate) use batch::{Batch, BatchKey, PAGE};
pub(crate) use batches::Batches;
pub(crate) use collage::Collage;
pub use frames::PackedFrames;
pub use layer::SpriteLayer;
pub(crate) use material::add_material_type;
pub use material::{SpriteMaterial, StandeeMaterial};
#[cfg(any(feature = "check", feature = "picking"))]
pub(crate) use member::{Member, SpriteEntity};
pub use style::{
    OverheadView, SeenOpacity, SpriteArt, SpriteLook, SpriteMarker, SpritePose, SpriteRegion,
};

use crate::base::StandeeSystems;

pub(crate) fn plugin(app: &mut App) {
    // It comes with Bevy's 2D sprites, which a 3D game may leave out.
    if !app.is_plugin_added::<TextureAtlasPlugin>() {
        app.add_plugins(TextureAtlasPlugin);
    }
    app.add_plugins(attached::plugin)
        .register_type::<Standee>()
        .register_type::<SpriteLayer>()
        .register_type::<SpriteMarker>()
        .register_type::<SeenOpacity>()
        .register_type::<OverheadView>()
        .register_type::<SpriteArt>()
        .register_type::<SpritePose>()
        .register_type::<SpriteRegion>()
        .register_type::<SpriteLook>()
        .init_resource::<PackedFrames>()
        .init_resource::<Batches>()
        .add_systems(
            PostUpdate,
            (ranges::measure_ranges, packing::pack_sprites, packing::warn_of_missing_frames)
                .chain()
                .in_set(StandeeSystems::PackSprites),
        );
}
