//! The settings of a sprite that the viewer offers.

use standee::{Alpha, Billboard, Caster, Directions, Lookup, Sampling, Style};
use standee_scene::SpriteObject;

/// What the viewer can change about a sprite, apart from its unique shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub billboard: Billboard,
    pub caster: Caster,
    pub lookup: Lookup,
    pub opacity: f32,
    pub blob: Option<f32>,
    pub flip_x: bool,
    pub flip_y: bool,
    pub directions: Option<Directions>,
    pub sampling: Sampling,
    pub alpha: Alpha,
    /// Degrees.
    pub roll: f32,
    pub shear: f32,
    pub over_ground: bool,
    pub frame_size: Option<[u32; 2]>,
    pub frame: u32,
    pub pixels_per_meter: f32,
}

/// For each field that differs between `before` and `after`, sets the one in `target`.
macro_rules! copy_changed {
    ($before:expr, $after:expr, $target:expr; $($field:ident),+) => {$(
        if $before.$field != $after.$field {
            $target.$field = $after.$field;
        }
    )+};
}

impl Look {
    pub fn of(sprite: &SpriteObject) -> Self {
        let style = style_of(sprite);
        Self {
            sampling: style.sampling,
            alpha: style.alpha,
            roll: typed_degrees(style.roll),
            shear: style.shear,
            over_ground: sprite.over_ground,
            billboard: sprite.billboard,
            caster: sprite.caster,
            lookup: sprite.lookup,
            opacity: sprite.opacity,
            blob: sprite.blob,
            flip_x: sprite.flip_x,
            flip_y: sprite.flip_y,
            directions: sprite.directions,
            frame_size: sprite.source.grid.cell_size,
            frame: sprite.frame,
            pixels_per_meter: sprite.pixels_per_meter,
        }
    }

    /// With frames of another size, whose longer side is as long in the world as the sprite's is now.
    pub fn with_frame_size(self, size: [u32; 2], sprite: &SpriteObject) -> Self {
        let [old, new] = [sprite.sheet.frames[0].cell_size, size].map(|[x, y]| x.max(y) as f32);
        Self { frame_size: Some(size), pixels_per_meter: self.pixels_per_meter * new / old, ..self }
    }

    /// Gives a sprite what has changed since `before`, and leaves it the rest of its own look.
    /// Directions are only switched: each sheet has its own, which `as_read` holds.
    pub fn apply(self, before: Self, sprite: &mut SpriteObject, as_read: &SpriteObject) {
        copy_changed!(before, self, sprite; billboard, caster, lookup, opacity, blob, flip_x, flip_y, over_ground);
        let is_same_cut = (self.frame_size, self.frame) == (before.frame_size, before.frame);
        if is_same_cut || sprite.cut(self.frame_size, self.frame) {
            copy_changed!(before, self, sprite; pixels_per_meter);
        }
        let mut style = style_of(sprite);
        copy_changed!(before, self, style; sampling, alpha, shear);
        if self.roll != before.roll {
            style.roll = self.roll.to_radians();
        }
        sprite.style = (style != Style::default()).then(|| style.into());
        if self.directions != before.directions {
            sprite.directions = self.directions.and(as_read.directions);
        }
    }
}

fn style_of(sprite: &SpriteObject) -> Style {
    sprite.style.as_deref().copied().unwrap_or_default()
}

/// Degrees that have been through radians, rounded back to what was typed.
pub fn typed_degrees(radians: f32) -> f32 {
    (radians.to_degrees() * 1000.0).round() / 1000.0
}
