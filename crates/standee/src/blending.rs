//! The order in which see-through sprites are drawn.

use crate::{Alpha, Sprite};

/// Metres by which each layer of a character is sorted from the next.
const LAYER_SORT_STEP: f32 = 1e-3;
/// Sprites at one depth are sorted by their slot's remainder of this, within one layer's step.
const TIE_SLOTS: u32 = 61;
/// The layers in one step of [`Style::order`](crate::Style::order).
const LAYERS_IN_AN_ORDER: f32 = 16.0;

/// How a sprite that is partly see-through is drawn: after all that is solid, furthest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blending {
    layer: u8,
    order: i8,
    has_cover: bool,
}

/// One of a see-through sprite's draws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendedDraw {
    /// Metres by which it is sorted as nearer than its sprite's pivot.
    pub sort_bias: f32,
    /// A cover draws only depth, and only where its art is solid. Each layer of a fading character
    /// has one, before any of its colour. That hides the layers below, so they fade as one picture.
    pub is_cover: bool,
}

impl Blending {
    /// Its cover, if it has one, and its colour. `slot`, its place in its batch, settles ties that
    /// rounding would otherwise decide anew in each frame.
    pub fn draws(self, slot: u32) -> impl Iterator<Item = BlendedDraw> {
        let tie = (slot % TIE_SLOTS) as f32 / TIE_SLOTS as f32;
        let steps = LAYERS_IN_AN_ORDER * f32::from(self.order) + tie;
        let draw = |layer: f32, is_cover| BlendedDraw {
            sort_bias: LAYER_SORT_STEP * (steps + layer),
            is_cover,
        };
        let cover = self.has_cover.then(|| draw(-1.0, true));
        cover.into_iter().chain([draw(self.layer.into(), false)])
    }
}

impl Sprite {
    /// How it takes its place among things that blend.
    pub fn blending(&self) -> Blending {
        let style = self.style.unwrap_or_default();
        let fades_with_body = self.layer > 0 && self.opacity < 1.0 && !self.is_veil;
        Blending {
            layer: self.layer,
            order: style.order,
            has_cover: fades_with_body && style.alpha != Alpha::Add,
        }
    }
}
