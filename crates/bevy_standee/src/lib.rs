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

mod batch;
mod blobs;
mod bounds;
mod camera;
mod casters;
mod character;
#[cfg(feature = "check")]
pub mod check;
pub mod diagnostics;
mod frames;
mod gizmos;
mod lamps;
mod limits;
mod material;
mod material_kinds;
mod mesh_cards;
mod mesh_shadows;
mod modes;
mod packing;
#[cfg(feature = "picking")]
mod picking;
mod planning;
mod render;
mod shaders;
#[cfg(feature = "sheets")]
mod sheets;
mod sprite;
mod stillness;
mod style;
mod sun;
mod triangles;
mod version;

use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::image::TextureAtlasPlugin;
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;

pub use camera::{CameraCut, ShadowDebugView, ShadowTarget};
pub use character::{Focus, UniqueShadow};
pub use gizmos::StandeeGizmos;
pub use lamps::LampIgnores;
pub use material::{SpriteMaterial, StandeeMaterial, StandeeMaterialPlugin};
pub use mesh_cards::MeshStandee;
pub use mesh_shadows::{Cast, MeshShadows};
pub use modes::{
    Activation, Billboard, Caster, Filter, Lookup, Quality, Sampling, Side, SpriteAlpha,
};
pub use planning::{ShadowFeatures, ShadowPlans};
#[cfg(feature = "sheets")]
pub use sheets::{Playhead, Sheet, SheetSettings, SheetSprite, TagEnded};
pub use sprite::{Blob, Directions, PackedFrames, Standee};
pub use standee::{self, Features, Frame};
pub use style::{SpriteArt, SpriteLook, SpritePose, SpriteRegion};
pub use sun::{SunCookie, SunShadow};

/// For this crate's own tests.
#[doc(hidden)]
pub mod testing {
    pub use crate::version::{cleared_depths, pbr_module, shader, subview};

    /// The module `bevy_standee::core`, as a browser gets it on a device with these limits.
    pub fn core_in_browser(
        features: crate::Features,
        device: &bevy::render::settings::WgpuLimits,
    ) -> bevy::prelude::Shader {
        let mut limits = crate::limits::Limits::of(device, false);
        limits.is_browser = true;
        crate::shaders::core(features, &limits)
    }
}

#[cfg(all(doctest, feature = "check", feature = "sheets"))]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/bevy.md")]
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
        LampIgnores, Lookup, MeshShadows, MeshStandee, Quality, Sampling, ShadowDebugView,
        ShadowTarget, Side, SpriteAlpha, SpriteArt, SpriteLook, SpriteMaterial, SpritePose,
        SpriteRegion, Standee, StandeeMaterial, StandeeMaterialPlugin, StandeePlugin, SunCookie,
        SunShadow, UniqueShadow,
    };
    #[cfg(feature = "sheets")]
    pub use crate::{SheetSprite, TagEnded};
}

/// Draws [`Standee`]s, and the shadows of [`SunShadow`] and [`UniqueShadow`]. Add it after
/// `DefaultPlugins`. Until one of its components is used, it changes no pixel.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandeePlugin;

/// The plugin's systems in [`PostUpdate`], in the order that they run. All come after transforms,
/// visibility and bounds are known.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StandeeSystems {
    /// Packs the [`Standee`]s that have changed.
    PackSprites,
    /// Fits the maps. After it, [`ShadowPlans`] is this frame's.
    Plan,
    /// Finds the meshes that cast into each map.
    FindCasters,
}

impl Plugin for StandeePlugin {
    fn build(&self, app: &mut App) {
        use StandeeSystems::*;
        // It comes with Bevy's 2D sprites, which a 3D game may leave out.
        if !app.is_plugin_added::<TextureAtlasPlugin>() {
            app.add_plugins(TextureAtlasPlugin);
        }
        app.register_type::<SunShadow>()
            .register_type::<SunCookie>()
            .register_type::<Standee>()
            .register_type::<SpriteArt>()
            .register_type::<SpritePose>()
            .register_type::<SpriteRegion>()
            .register_type::<SpriteLook>()
            .register_type::<MeshStandee>()
            .register_type::<MeshShadows>()
            .register_type::<LampIgnores>()
            .register_type::<Blob>()
            .register_type::<UniqueShadow>()
            .register_type::<ShadowTarget>()
            .register_type::<CameraCut>()
            .register_type::<ShadowDebugView>()
            .init_resource::<PackedFrames>()
            .init_resource::<packing::Batches>()
            .init_resource::<mesh_cards::MeshCards>()
            .init_resource::<mesh_shadows::MeshRoles>()
            .init_resource::<material_kinds::MaterialKinds>()
            .init_resource::<lamps::IgnoredByLamps>()
            .init_resource::<stillness::StillMeshes>()
            .init_resource::<ShadowPlans>()
            .init_resource::<ShadowFeatures>()
            .init_resource::<limits::Limits>()
            .configure_sets(
                PostUpdate,
                (
                    (PackSprites, Plan, FindCasters).chain(),
                    PackSprites
                        .after(VisibilitySystems::VisibilityPropagate)
                        .after(AssetEventSystems),
                    Plan.after(CameraUpdateSystems)
                        .after(VisibilitySystems::CalculateBounds)
                        .after(SimulationLightSystems::UpdateDirectionalLightCascades)
                        .before(SimulationLightSystems::UpdateLightFrusta),
                    FindCasters
                        .after(VisibilitySystems::CheckVisibility)
                        .before(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible),
                ),
            )
            .add_systems(
                PostUpdate,
                (
                    packing::pack_sprites.in_set(PackSprites),
                    (mesh_cards::turn_to_camera.after(AnimationSystems))
                        .before(TransformSystems::Propagate)
                        .run_if(any_with_component::<MeshStandee>),
                    (mesh_cards::collect_cards.after(TransformSystems::Propagate))
                        .after(VisibilitySystems::CalculateBounds)
                        .before(Plan),
                    (mesh_shadows::assign_roles.before(VisibilitySystems::CheckVisibility))
                        .before(Plan),
                    (material_kinds::sort_materials.after(AssetEventSystems)).before(Plan),
                    (
                        planning::plan_shadows,
                        blobs::land_blobs,
                        mesh_shadows::measure_characters,
                    )
                        .chain()
                        .in_set(Plan),
                    (sun::hide_set_suns.in_set(FindCasters))
                        .before(SimulationLightSystems::CheckLightVisibility),
                    mesh_shadows::hide_from_cameras.in_set(FindCasters),
                    (lamps::leave_out_ignored.after(SimulationLightSystems::CheckLightVisibility))
                        .after(Plan),
                    (stillness::watch_meshes, casters::find_casters)
                        .chain()
                        .in_set(FindCasters),
                ),
            )
            .add_plugins((diagnostics::plugin, gizmos::plugin));
        #[cfg(feature = "sheets")]
        app.add_plugins(sheets::plugin);
        if app.get_sub_app(bevy::render::RenderApp).is_some() {
            app.add_plugins((shaders::plugin, render::plugin));
        }
    }

    fn finish(&self, app: &mut App) {
        limits::read_device_limits(app.world_mut());
        #[cfg(feature = "picking")]
        picking::join_if_present(app);
    }
}
