//! What most sprites don't need.

use glam::{Vec2, Vec3, Vec4};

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
            shear: 0.0,
            pitch: 0.0,
            order: 0,
            over_ground: 0.0,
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
        let lengths = self.over_ground + self.outline_width + self.cutoff;
        (self.roll + self.shear + self.pitch + lengths).is_finite()
            && (Vec4::from(self.overlay) + Vec3::from(self.glow).extend(0.0)).is_finite()
    }

    /// Where a point of the card goes, in metres right and up from the pivot.
    pub(crate) fn bend(&self, offset: Vec2) -> Vec2 {
        Vec2::from_angle(self.roll).rotate(offset + Vec2::X * self.shear * offset.y)
    }

    pub(crate) fn outline_pixels(&self) -> f32 {
        self.outline_width.clamp(0.0, Self::MAX_OUTLINE_WIDTH)
    }
}
