//! What a layer takes from its body, and how it lies on it.

use bevy::prelude::*;
use standee::{Frame, SidePlace, SidePlaces, Sprite};

use super::standee::Standee;
use crate::base::modes::{Billboard, Side};

/// How a [layer](Standee::layer) differs from its body on purpose. Most need none.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Standee)]
pub struct SpriteLayer {
    /// Only its own `flip_x` and `flip_y` count, so that a letter on a shirt stays readable.
    pub own_flips: bool,
    /// Only its own `color` counts, even if that is white.
    pub own_color: bool,
    /// It casts and receives though its body has `NotShadowCaster` or `NotShadowReceiver`.
    pub own_shadows: bool,
    /// Its place on each side, as [`on`](Self::on) adds them.
    pub sides: Vec<(Side, IVec2, i8)>,
}

impl SpriteLayer {
    /// While its body shows `side`, it moves right and up by `pixels`, and its layer is `layer`: from
    /// -8 to 7, behind the body if below 0, and its usual one if 0. A side that has no place takes the
    /// mirror image of the other in its left and right pair.
    #[must_use]
    pub fn on(mut self, side: Side, pixels: IVec2, layer: i8) -> Self {
        self.sides.push((side, pixels, layer));
        self
    }

    pub(super) fn side_places(&self) -> SidePlaces {
        self.sides.iter().fold(default(), |places, &(side, pixels, layer)| {
            let offset = pixels.to_array().map(|own| own.clamp(-127, 127) as i8);
            places.with(side.into(), SidePlace { offset, layer })
        })
    }

    /// A layer with what it leaves to its body filled in. Directions need a sheet `is_laid_out_alike`.
    pub(super) fn filled(&self, own: &Standee, body: &Standee, is_laid_out_alike: bool) -> Standee {
        let is_white = own.color.to_linear().with_alpha(1.0) == LinearRgba::WHITE;
        let tint = if is_white && !self.own_color { body.color } else { own.color };
        let alpha =
            if own.color.is_fully_opaque() && !self.own_color { body.color } else { own.color };
        let has_own_billboard = own.billboard != Billboard::default();
        Standee {
            color: tint.with_alpha(alpha.alpha()),
            flip_x: own.flip_x || (body.flip_x && !self.own_flips),
            flip_y: own.flip_y || (body.flip_y && !self.own_flips),
            billboard: if has_own_billboard { own.billboard } else { body.billboard },
            caster: own.caster.or(body.caster),
            directions: own.directions.or(body.directions.filter(|_| is_laid_out_alike)),
            ..own.clone()
        }
    }
}

/// Where a child lies on its body's card: metres right and up from the body's pivot.
pub(super) fn place_on(body: &GlobalTransform, child: &Transform) -> Vec2 {
    let axes = body.affine().matrix3;
    child.translation.xy() * vec2(axes.x_axis.length(), axes.y_axis.length())
}

/// Layers must share their body's position to turn with it, so an offset moves the art within the card
/// instead, by moving its pivot the other way. `offset` is in metres along the layer's own axes.
pub(super) fn hang_on(layer: &mut Sprite, body: &GlobalTransform, offset: Vec2, frames: &[Frame]) {
    layer.position = body.translation().into();
    let pivot = layer.pivot.or_else(|| Some(frames.get(layer.frame as usize)?.pivot));
    if let Some(pivot) = pivot.filter(|_| offset != Vec2::ZERO) {
        let pixels = offset * vec2(1.0, -1.0) / Vec2::from(layer.pixel_size()).abs();
        layer.pivot = Some((Vec2::from(pivot) - pixels).into());
    }
}
