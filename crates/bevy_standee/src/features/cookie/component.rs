//! The cookie's component.

use bevy::asset::HandleTemplate;
use bevy::prelude::*;

use crate::base::components::templated;
use crate::plan::SunShadow;

templated! {
    /// A tiling texture that dims a sun, such as clouds. It lies on the plane y = 0 and is cast from
    /// there along the sunlight. Unlike Bevy's `DirectionalLightTexture`, it works on every device.
    #[derive(Component, Clone, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::sun"]
    #[require(SunShadow)]
    pub struct SunCookie as SunCookieTemplate {
        /// Its red is the share of the sun that gets through. Load it with `is_srgb` off.
        pub image: Handle<Image> => HandleTemplate<Image>,
        /// One tile's side. Default 40 m.
        pub size: f32,
        /// The X and Z of a tile's top left corner. Move it to scroll the cookie.
        pub offset: Vec2,
    }
}

impl Default for SunCookie {
    fn default() -> Self {
        Self { image: default(), size: 40.0, offset: Vec2::ZERO }
    }
}
