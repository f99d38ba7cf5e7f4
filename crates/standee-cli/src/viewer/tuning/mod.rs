//! The settings that the user has changed: keeping them over a reload, saving and copying them.

mod assignments;
mod bevy_code;
#[cfg(not(target_arch = "wasm32"))]
mod copy;
mod edits;
mod look;
mod matches;
mod rust_code;
#[cfg(not(target_arch = "wasm32"))]
mod save;
mod text;
mod view;

use standee_scene::settings::SUN_SHADOW;
use standee_scene::{CloseUp, Scene};

pub use self::bevy_code::bevy_code;
#[cfg(not(target_arch = "wasm32"))]
pub use self::copy::{free_name, save_copy};
pub use self::edits::{Edit, edits};
pub use self::look::Look;
pub use self::matches::Matches;
pub use self::rust_code::rust_code;
#[cfg(not(target_arch = "wasm32"))]
pub use self::save::save;
pub use self::text::{Change, edited};
pub use self::view::view_changes;

/// For each field that is the same in `before` and `target`, takes the one in `tuned`.
macro_rules! keep_tuned {
    ($before:expr, $tuned:expr, $target:expr; $($field:ident),+) => {$(
        if $before.$field == $target.$field {
            $target.$field.clone_from(&$tuned.$field);
        }
    )+};
}

/// Copies the user's settings from `tuned` to a `new` reading, except for those that the file has
/// changed since the `old` one.
pub fn carry_over(old: &Scene, tuned: &Scene, new: &mut Scene, matches: &Matches) {
    keep_tuned!(old.sun, tuned.sun, new.sun; azimuth, elevation, intensity, angular_diameter);
    for setting in SUN_SHADOW {
        if (setting.is_same)(&old.sun.shadow, &new.sun.shadow) {
            (setting.copy)(&tuned.sun.shadow, &mut new.sun.shadow);
        }
    }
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
            let sprite = &mut new.sprites[index];
            let before = Look::of(sprite);
            let mut look = before;
            keep_tuned!(Look::of(old), Look::of(tuned), look; sampling, alpha, roll, shear, over_ground);
            keep_tuned!(Look::of(old), Look::of(tuned), look; frame_size, frame, pixels_per_meter);
            look.apply(before, sprite, old);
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
