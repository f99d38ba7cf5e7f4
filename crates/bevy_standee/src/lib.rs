//! Sun shadows for the sprites and close-up characters of a Bevy game.
//!
//! Add [`StandeePlugin`], and one component each to the sun, a sprite and a character:
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_standee::prelude::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, StandeePlugin))
//!         .add_systems(Startup, spawn)
//!         .run();
//! }
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     let toward_ground = Transform::default().looking_to(vec3(-2.0, -2.0, -1.0), Vec3::Y);
//!     commands.spawn((DirectionalLight::default(), SunShadow::default(), toward_ground));
//!     commands.spawn(Standee::from_image(assets.load("hero.png")));
//!     let knight = WorldAssetRoot(assets.load("knight.glb#Scene0"));
//!     commands.spawn((knight, UniqueShadow::default()));
//! }
//! ```
//!
//! Lengths are metres and angles radians, and +Y is up. Settings may gain fields, so end each
//! struct literal with `..default()`.

#![expect(
    clippy::too_many_arguments,
    clippy::type_complexity,
    reason = "a system's signature lists all that it reads"
)]
#![allow(
    unexpected_cfgs,
    reason = "deriving `Reflect` may name systems that this compiler doesn't know"
)]

// Each of these imports only from those above it.
mod base;

mod meshes;
mod sprites;

mod plan;

mod maps;

mod bevy_patch;

mod sprite_render;

mod features;

mod tools;

use bevy::prelude::*;

pub use base::StandeeSystems;
pub use base::modes::{
    Activation, Alpha as SpriteAlpha, Billboard, Cast, Caster, Filter, Lookup, Quality, Sampling,
    Side,
};
pub use bevy_patch::ShadowFeatures;
pub use features::{Blob, Focus, LampIgnores, MeshShadows, MeshStandee, SunCookie, UniqueShadow};
pub use plan::{CameraCut, ShadowDebugView, ShadowPlans, ShadowTarget, SunShadow};
pub use sprite_render::StandeeMaterialPlugin;
pub use sprites::{
    Directions, OnCard, OverheadView, PackedFrames, SeenOpacity, SpriteArt, SpriteLayer,
    SpriteLook, SpriteMarker, SpriteMaterial, SpritePose, SpriteRegion, Standee, StandeeMaterial,
};
pub use standee::{self, Features, Frame};
#[cfg(feature = "check")]
pub use tools::check;
#[cfg(feature = "sheets")]
pub use tools::{FrameReached, Playhead, Sheet, SheetSettings, SheetSprite, TagEnded};
pub use tools::{StandeeGizmos, diagnostics};

/// For this crate's own tests.
#[doc(hidden)]
pub mod testing {
    pub use crate::base::version::{cleared_depths, pbr_module, shader, subview};
    pub use crate::bevy_patch::{core_in_browser, has_edited_bevys_shaders, is_compiling_lookup};
    pub use crate::features::{reused_maps, wall_cuts};
}

#[cfg(all(doctest, feature = "check", feature = "sheets"))]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../docs/hero.md")]
#[doc = include_str!("../../../docs/sprites.md")]
#[doc = include_str!("../../../docs/styles.md")]
#[doc = include_str!("../../../docs/shaders.md")]
#[doc = include_str!("../../../docs/close-ups.md")]
#[doc = include_str!("../../../docs/settings.md")]
#[doc = include_str!("../../../docs/check-in-bevy.md")]
#[doc = include_str!("../../../docs/night.md")]
#[doc = include_str!("../../../docs/what-casts.md")]
#[doc = include_str!("../../../docs/own-meshes.md")]
#[doc = include_str!("../../../docs/viewer.md")]
struct Manual;

/// The plugin, its components and their settings.
pub mod prelude {
    pub use crate::{
        Activation, Billboard, Blob, CameraCut, Cast, Caster, Directions, Filter, Focus,
        LampIgnores, Lookup, MeshShadows, MeshStandee, OnCard, OverheadView, Quality, Sampling,
        SeenOpacity, ShadowDebugView, ShadowTarget, Side, SpriteAlpha, SpriteArt, SpriteLayer,
        SpriteLook, SpriteMarker, SpriteMaterial, SpritePose, SpriteRegion, Standee,
        StandeeMaterial, StandeeMaterialPlugin, StandeePlugin, SunCookie, SunShadow, UniqueShadow,
    };
    #[cfg(feature = "sheets")]
    pub use crate::{FrameReached, Sheet, SheetSprite, TagEnded};
}

/// Draws [`Standee`]s, and the shadows of [`SunShadow`] and [`UniqueShadow`]. Add it after
/// `DefaultPlugins`. Until one of its components is used, it changes no pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandeePlugin;

impl Plugin for StandeePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            base::plugin,
            meshes::plugin,
            sprites::plugin,
            plan::plugin,
            maps::plugin,
            bevy_patch::plugin,
            sprite_render::plugin,
            features::plugin,
            tools::plugin,
        ));
    }
}
