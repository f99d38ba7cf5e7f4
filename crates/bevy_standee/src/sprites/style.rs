//! What most sprites don't need, as components to put beside a [`Standee`]. A layer that lacks one
//! has its parent's.

use bevy::asset::HandleTemplate;
use bevy::ecs::template::OptionTemplate;
use bevy::prelude::*;
use standee::{Frame, Style};

use super::standee::Standee;
use crate::base::components::templated;
use crate::base::modes::{Alpha as SpriteAlpha, Sampling};

/// How a sprite's art is filtered and blended.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::style"]
#[require(Standee)]
pub struct SpriteArt {
    /// How its pixels are read. The image's own sampler plays no part.
    pub sampling: Sampling,
    /// What their alpha does.
    pub alpha: SpriteAlpha,
    /// The least alpha that [`SpriteAlpha::Cutout`] shows, from 0 to 1. Default 0.5.
    pub cutoff: f32,
}

impl SpriteArt {
    /// Painted art with solid shapes.
    pub const SMOOTH: Self = Self::new(Sampling::Smooth, SpriteAlpha::Cutout);
    /// Pixel art that moves without shimmer.
    pub const SHARP: Self = Self::new(Sampling::Sharp, SpriteAlpha::Cutout);
    /// Painted art with soft edges, such as smoke.
    pub const SOFT: Self = Self::new(Sampling::Smooth, SpriteAlpha::Blend);

    /// With the default cutoff.
    pub const fn new(sampling: Sampling, alpha: SpriteAlpha) -> Self {
        Self { sampling, alpha, cutoff: 0.5 }
    }

    pub(crate) fn apply(&self, style: &mut Style) {
        (style.sampling, style.alpha) = (self.sampling.into(), self.alpha.into());
        style.cutoff = self.cutoff;
    }
}

impl Default for SpriteArt {
    fn default() -> Self {
        Self::new(default(), default())
    }
}

/// The part of its frame that a sprite shows, and its size, as on Bevy's `Sprite`. A layer doesn't
/// take its parent's.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::style"]
#[require(Standee)]
pub struct SpriteRegion {
    /// In pixels from the top left of its image, or of its frame in an atlas. That part is then its
    /// frame, for the pivot too. Each different rectangle is a draw of its own.
    pub rect: Option<URect>,
    /// The frame's width and height in metres, in place of [`Standee::pixels_per_meter`].
    pub custom_size: Option<Vec2>,
}

impl SpriteRegion {
    pub(crate) fn apply(&self, sprite: &mut standee::Sprite, frames: &[Frame]) {
        if let Some((size, frame)) = self.custom_size.zip(frames.get(sprite.frame as usize)) {
            let natural_size = UVec2::from(frame.cell_size).as_vec2() / sprite.pixels_per_meter;
            sprite.scale = (Vec2::from(sprite.scale) * size / natural_size).into();
        }
    }
}

/// How a sprite's card is bent, and where it lies in depth. Its shadow follows.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::style"]
#[require(Standee)]
pub struct SpritePose {
    /// Turns it about the pivot, anticlockwise as seen from its front: a topple.
    pub roll: f32,
    /// Leans it, as wind does: metres to the right for each metre up.
    pub shear: f32,
    /// A [`Billboard::Fixed`](crate::Billboard::Fixed) card takes all of its [`Transform`]'s
    /// rotation, and not only its heading.
    pub follows_rotation: bool,
    /// At one depth, the higher is in front. Each step moves its depth by about two screen pixels'
    /// worth, so keep the numbers small.
    pub order: i8,
    /// Art below the pivot is drawn over level ground, not buried in it.
    pub over_ground: bool,
    /// Metres toward the camera, for what hides it and nothing else. Stairs and walls then don't cut
    /// off a leg or a staff.
    pub depth_offset: f32,
    /// It casts, but isn't drawn.
    pub cast_only: bool,
}

impl SpritePose {
    pub(crate) fn apply(&self, sprite: &mut standee::Sprite, transform: &GlobalTransform) {
        let (mut pitch, mut roll) = (0.0, 0.0);
        if self.follows_rotation && sprite.billboard == standee::Billboard::Fixed {
            let axes = transform.affine().matrix3;
            sprite.scale = [axes.x_axis.length(), axes.y_axis.length()];
            // A mirrored card is the same as one seen from behind.
            let [right, up] = [axes.x_axis, axes.y_axis].map(|axis| Vec3::from(axis).normalize());
            (sprite.yaw, pitch, roll) =
                Quat::from_rotation_axes(right, up, right.cross(up)).to_euler(EulerRot::YXZ);
        }
        let style = sprite.style_mut();
        (style.roll, style.shear, style.pitch) = (roll + self.roll, self.shear, pitch);
        (style.order, style.cast_only) = (self.order, self.cast_only);
        style.depth_offset = self.depth_offset;
    }
}

templated! {
    /// A sprite's flash, outline, silhouette and glow. Sprites with different ones still share a draw, unless their
    /// glow maps differ.
    #[derive(Component, Clone, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::style"]
    #[require(Standee)]
    pub struct SpriteLook as SpriteLookTemplate {
        /// Covers the art by its alpha, and no light changes it: a hit flash. Default none.
        pub overlay: Color,
        /// The width in art pixels of a line around it, up to 64. Default 0.
        pub outline_width: f32,
        /// That line's colour, which no light changes. Default white.
        pub outline_color: Color,
        /// The colour that it is drawn in where something hides it. Default none.
        pub silhouette: Option<Color>,
        /// Light that it gives off. Above 1, it blooms under a camera with `Bloom`. Default black.
        pub glow: LinearRgba,
        /// Laid out like the image. It multiplies `glow`.
        pub glow_map: Option<Handle<Image>> => OptionTemplate<HandleTemplate<Image>>,
        /// Handed to the hooks of its [`SpriteMaterial`](crate::SpriteMaterial).
        pub numbers: Vec4,
    }
}

impl Default for SpriteLook {
    fn default() -> Self {
        Self {
            overlay: Color::NONE,
            outline_width: 0.0,
            outline_color: Color::WHITE,
            silhouette: None,
            glow: LinearRgba::BLACK,
            glow_map: None,
            numbers: Vec4::ZERO,
        }
    }
}

impl SpriteLook {
    pub(crate) fn apply(&self, style: &mut Style) {
        style.overlay = self.overlay.to_linear().to_f32_array();
        style.outline_width = self.outline_width;
        style.outline_color = self.outline_color.to_linear().to_f32_array_no_alpha();
        style.silhouette = self.silhouette.map(|own| own.to_linear().to_f32_array_no_alpha());
        (style.glow, style.numbers) = (self.glow.to_f32_array_no_alpha(), self.numbers.into());
    }
}

/// Draws a sprite over all else, parallel to the screen, unlit and with no shadow: a health bar or a
/// quest's mark.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Standee)]
pub struct SpriteMarker {
    /// Keeps its size on screen, as if the picture were always this many metres tall.
    pub screen_height: Option<f32>,
}

impl SpriteMarker {
    pub(crate) fn apply(&self, sprite: &mut standee::Sprite) {
        if sprite.billboard == standee::Billboard::Upright {
            sprite.billboard = standee::Billboard::Full;
        }
        let style = sprite.style_mut();
        (style.is_marker, style.screen_height) = (true, self.screen_height);
    }
}

/// Fades what cameras see, from 1 to 0, and leaves the shadow whole: a roof or a tree in front of the
/// hero. Put it on a sprite, or on meshes with a `StandardMaterial` or on any ancestor of theirs.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct SeenOpacity(pub f32);

impl Default for SeenOpacity {
    fn default() -> Self {
        Self(1.0)
    }
}

/// For a camera that looks straight down, such as a minimap's. It would see upright sprites edge on, so
/// it draws them parallel to its screen.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct OverheadView;
