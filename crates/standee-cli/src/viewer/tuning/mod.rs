//! The settings that the user has changed: keeping them over a reload, saving and copying them.

mod copy;
mod edits;
mod matches;
mod rust_code;
mod save;
mod settings;

use standee::{Billboard, Caster, Directions, Lookup};
use standee_scene::{CloseUp, Scene, SpriteObject};

pub use self::copy::{free_name, save_copy};
pub use self::edits::{Edit, edits};
pub use self::matches::Matches;
pub use self::rust_code::rust_code;
pub use self::save::save;
pub use self::settings::{BYTES_PER_MIB, word};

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
}

/// For each field that is the same in `before` and `target`, takes the one in `tuned`.
macro_rules! keep_tuned {
    ($before:expr, $tuned:expr, $target:expr; $($field:ident),+) => {$(
        if $before.$field == $target.$field {
            $target.$field.clone_from(&$tuned.$field);
        }
    )+};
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
        Self {
            billboard: sprite.billboard,
            caster: sprite.caster,
            lookup: sprite.lookup,
            opacity: sprite.opacity,
            blob: sprite.blob,
            flip_x: sprite.flip_x,
            flip_y: sprite.flip_y,
            directions: sprite.directions,
        }
    }

    /// Gives a sprite what has changed since `before`, and leaves it the rest of its own look.
    /// Directions are only switched: each sheet has its own, which `as_read` holds.
    pub fn apply(self, before: Self, sprite: &mut SpriteObject, as_read: &SpriteObject) {
        copy_changed!(before, self, sprite; billboard, caster, lookup, opacity, blob, flip_x, flip_y);
        if self.directions != before.directions {
            sprite.directions = self.directions.and(as_read.directions);
        }
    }
}

/// Copies the user's settings from `tuned` to a `new` reading, except for those that the file has
/// changed since the `old` one.
pub fn carry_over(old: &Scene, tuned: &Scene, new: &mut Scene, matches: &Matches) {
    keep_tuned!(old.sun, tuned.sun, new.sun; azimuth, elevation, intensity, angular_diameter);
    keep_tuned!(
        old.sun.shadow, tuned.sun.shadow, new.sun.shadow;
        resolution, distance, cascades, splits, pullback, filter, quality, strength, tint,
        depth_bias, normal_bias, min_length, pixel_grid, unique_budget, cache, follow_view, sunset
    );
    for ((old, tuned), index) in old.meshes.iter().zip(&tuned.meshes).zip(&matches.meshes) {
        if let Some(index) = *index {
            keep_tuned!(old, tuned, new.meshes[index]; unique_shadow);
        }
    }
    for ((old, tuned), index) in old.sprites.iter().zip(&tuned.sprites).zip(&matches.sprites) {
        if let Some(index) = *index {
            keep_tuned!(
                old, tuned, new.sprites[index];
                billboard, caster, lookup, opacity, blob, flip_x, flip_y, directions, unique_shadow
            );
        }
    }
}

/// An object's unique shadow, by its index among the meshes and then the sprites.
pub fn close_up_of(scene: &mut Scene, object: usize) -> Option<&mut Option<CloseUp>> {
    match object.checked_sub(scene.meshes.len()) {
        None => Some(&mut scene.meshes[object].unique_shadow),
        Some(sprite) => Some(&mut scene.sprites.get_mut(sprite)?.unique_shadow),
    }
}
