//! The sun's component.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::light::CascadeShadowConfig;
use bevy::prelude::*;
use standee::{MAX_CASCADES, RESOLUTIONS};

use crate::base::components::mirrored;
use crate::base::modes::{Filter, Quality};

mirrored! {
    /// Gives a [`DirectionalLight`] Standee's maps and filters in place of Bevy's cascades.
    ///
    /// Adding it sets [`DirectionalLight::shadow_maps_enabled`], which still turns shadows off. The
    /// light's own biases and its [`CascadeShadowConfig`] go unused. It fades as it nears the horizon,
    /// and gives no light below it. For a moon, add a second such light: one that has set costs nothing.
    /// A light without it keeps Bevy's cascades, and sprites and unique shadows work with those.
    #[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::sun"]
    #[require(DirectionalLight)]
    #[component(on_add = enable_shadow_maps)]
    pub struct SunShadow mirrors standee::SunShadow {
        /// Texels along each map's side, 256 to 8192. Raise it if edges look blocky. Default 2048.
        pub resolution: u32,
        /// With one map, the radius covered around the camera's [`ShadowTarget`](crate::ShadowTarget);
        /// with cascades, how far from the camera. Shadows fade over the outer tenth. `None`, the
        /// default, fits what is visible.
        pub distance: Option<f32>,
        /// How many maps share the distance, up to 4. Default 1, which leaves the number to Standee
        /// while there is no `distance`.
        pub cascades: u32,
        /// With no `distance` and one cascade, the maps follow the view: one for a diorama, and
        /// several when the camera is near something and sees far. False always keeps one map, around the
        /// [`ShadowTarget`](crate::ShadowTarget), which is cheapest but coarse at eye level. Default
        /// true.
        pub follow_view: bool,
        /// Where each cascade but the last ends, in metres from the camera; further entries are
        /// ignored. `None`, the default, grows them evenly in ratio.
        pub splits: Option<[f32; MAX_CASCADES - 1]>,
        /// How much further toward the sun casters keep their true depth. Those beyond still cast.
        /// Default 60 m.
        pub pullback: f32,
        /// How edges are smoothed.
        pub filter: Filter,
        /// Samples for [`Filter::Pcss`].
        pub quality: Quality,
        /// The share of the sun that shade takes away, in unique shadows too. Default 1.
        pub strength: f32,
        /// The elevation below which the light fades, to nothing at the horizon. At 0 it goes out at
        /// once. Default 3°.
        pub sunset: f32,
        /// Whether it goes out at the horizon. Turn it off for a key light that is level, or shines from
        /// below. Default true.
        pub sets: bool,
        /// How much nearer the sun a caster must be, in texels. Too much parts shadows from feet.
        pub depth_bias: f32,
        /// How far meshes move their lookup along the normal, in texels. Too little stripes curved
        /// surfaces; too much shifts shadows. [`Filter::Pcss`] does without it.
        pub normal_bias: f32,
        /// The shortest shadow of a sprite, as a share of its height. At 0, characters seem to float
        /// at noon. Default 0.35.
        pub min_length: f32,
        /// The longest shadow of a sprite, as a multiple of its height. `None`, the default, lets
        /// shadows stretch under a low sun as real ones do.
        pub max_length: Option<f32>,
        /// Gives each art pixel one shadow value: sprites use their own pixels, and meshes a world
        /// grid of this many to the metre.
        pub pixel_grid: Option<f32>,
        /// The bytes that all unique shadows' maps may fill together. Default 320 MiB.
        pub unique_budget: u64,
        /// Keeps meshes that haven't changed in the maps, rather than drawing them in every frame. Turn
        /// it off if you copy new vertices straight into Bevy's mesh buffers. Default true.
        pub cache: bool,
    } own {
        /// Sets the width of [`Filter::Pcss`] penumbrae. The default is the real sun's 0.53°.
        pub angular_diameter: f32,
        /// The colour of sunlight left in the shade. Default black.
        pub tint: Color,
    }
}

fn enable_shadow_maps(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut light) = world.get_mut::<DirectionalLight>(context.entity) {
        light.shadow_maps_enabled = true;
    }
}

impl Default for SunShadow {
    fn default() -> Self {
        standee::Sun::new(Vec3::Y).into()
    }
}

impl From<standee::Sun> for SunShadow {
    fn from(sun: standee::Sun) -> Self {
        let tint = LinearRgba::from_f32_array_no_alpha(sun.shadow.tint);
        Self::mirroring(&sun.shadow, sun.angular_diameter, tint.into())
    }
}

impl SunShadow {
    /// Settings whose maps lie about where Bevy's cascades do, to size unique shadows against.
    pub(super) fn like_cascades(config: &CascadeShadowConfig, map_size: usize) -> Self {
        let bounds = &config.bounds[..config.bounds.len().min(MAX_CASCADES)];
        Self {
            resolution: (map_size as u32).clamp(*RESOLUTIONS.start(), *RESOLUTIONS.end()),
            distance: bounds.last().copied(),
            cascades: bounds.len() as u32,
            splits: Some(std::array::from_fn(|index| {
                bounds.get(index).copied().unwrap_or_default()
            })),
            sets: false,
            ..default()
        }
    }

    pub(super) fn to_sun(self, toward_sun: Vec3) -> standee::Sun {
        let mut sun = standee::Sun::new(toward_sun);
        sun.angular_diameter = self.angular_diameter;
        sun.shadow.tint = self.tint.to_linear().to_f32_array_no_alpha();
        self.write_mirrored(&mut sun.shadow);
        sun
    }
}
