//! What most sprites don't need.

use glam::{Vec2, Vec3, Vec4};

use crate::SidePlaces;
use crate::modes::{Alpha, Sampling};

/// A sprite's filtering, motion, order and looks. Its shadow is always of what is drawn. A sprite
/// whose style isn't finite is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// How its pixels are read.
    pub sampling: Sampling,
    /// What their alpha does.
    pub alpha: Alpha,
    /// The least alpha that [`Alpha::Cutout`] shows, from 0 to 1. Default 0.5.
    pub cutoff: f32,
    /// Turns it about the pivot, anticlockwise as seen from its front.
    pub roll: f32,
    /// Turns it as `roll` does, but is mirrored along with the art: a layer's angle on its body.
    pub turn: f32,
    /// Leans it: metres to the right for each metre up.
    pub shear: f32,
    /// Tips a [`Fixed`](crate::Billboard::Fixed) card's top toward its front. With the yaw and the
    /// roll, that gives any rotation.
    pub pitch: f32,
    /// At one depth, the higher is in front. Each step moves its depth by about two screen pixels'
    /// worth, so keep the numbers small.
    pub order: i8,
    /// Art down to this many metres below the pivot is drawn over level ground, not buried in it.
    /// [`Sprite::depth_below_pivot`](crate::Sprite::depth_below_pivot) gives all of it.
    pub over_ground: f32,
    /// Metres toward the camera, for what hides it and nothing else.
    pub depth_offset: f32,
    /// For a layer with [`directions`](crate::Sprite::directions), its place on each side.
    pub side_places: SidePlaces,
    /// The linear colour that it is drawn in where something hides it.
    pub silhouette: Option<[f32; 3]>,
    /// Fades what cameras see of it, and leaves its shadow whole. Default 1.
    pub seen_opacity: f32,
    /// Whether shadows fall on it. Default true.
    pub receives: bool,
    /// Draws it over all else, unlit and with no shadow: a health bar.
    pub is_marker: bool,
    /// Keeps a marker's size on screen, as if the picture were always this many metres tall.
    pub screen_height: Option<f32>,
    /// A linear colour that no light changes, and how much of it covers the sprite: a hit flash.
    pub overlay: [f32; 4],
    /// The width in art pixels of a line around it, up to 64.
    pub outline_width: f32,
    /// That line's linear colour, which no light changes. Default white.
    pub outline_color: [f32; 3],
    /// Linear light that it gives off. Above 1 it blooms, where the renderer has bloom.
    pub glow: [f32; 3],
    /// Shows the art's own colours whatever the light.
    pub unlit: bool,
    /// It casts, but isn't drawn.
    pub cast_only: bool,
    /// Handed to your own shader hooks.
    pub numbers: [f32; 4],
}

impl Default for Style {
    fn default() -> Self {
        Self {
            sampling: Sampling::Nearest,
            alpha: Alpha::Cutout,
            cutoff: 0.5,
            roll: 0.0,
            turn: 0.0,
            shear: 0.0,
            pitch: 0.0,
            order: 0,
            over_ground: 0.0,
            depth_offset: 0.0,
            side_places: SidePlaces::default(),
            silhouette: None,
            seen_opacity: 1.0,
            receives: true,
            is_marker: false,
            screen_height: None,
            overlay: [0.0; 4],
            outline_width: 0.0,
            outline_color: [1.0; 3],
            glow: [0.0; 3],
            unlit: false,
            cast_only: false,
            numbers: [0.0; 4],
        }
    }
}

impl Style {
    /// The most that [`outline_width`](Self::outline_width) may be.
    pub const MAX_OUTLINE_WIDTH: f32 = 64.0;

    /// The least alpha, of 255, that is cut out as solid. `None` if nothing is cut out.
    pub fn least_solid_alpha(&self) -> Option<u8> {
        (self.alpha == Alpha::Cutout).then(|| ((self.cutoff * 255.0).ceil() as u8).max(1))
    }

    pub(crate) fn is_finite(&self) -> bool {
        let lengths = self.over_ground + self.outline_width + self.cutoff + self.depth_offset;
        let lengths = lengths + self.seen_opacity + self.screen_height.map_or(0.0, f32::ln);
        (self.roll + self.turn + self.shear + self.pitch + lengths).is_finite()
            && (Vec4::from(self.overlay) + Vec3::from(self.glow).extend(0.0)).is_finite()
    }

    /// Where a point of the card goes, in metres right and up from the pivot. `mirror` is -1 if the
    /// art is mirrored, or else 1.
    pub(crate) fn bend(&self, offset: Vec2, mirror: f32) -> Vec2 {
        Vec2::from_angle(self.roll + mirror * self.turn)
            .rotate(offset + Vec2::X * self.shear * offset.y)
    }

    pub(crate) fn outline_pixels(&self) -> f32 {
        self.outline_width.clamp(0.0, Self::MAX_OUTLINE_WIDTH)
    }
}
