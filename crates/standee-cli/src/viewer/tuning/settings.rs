//! Each setting's key, and its value as a scene file and as Rust write it.

use std::fmt::Debug;

use standee::{
    Activation, Alpha, Billboard, Caster, Filter, Lookup, Quality, Sampling, SunShadow,
    UniqueShadow,
};
use standee_scene::{CloseUp, SceneSun};
use toml_edit::Value;

use super::look::{Look, typed_degrees};

pub const BYTES_PER_MIB: f32 = (1 << 20) as f32;

pub struct Setting {
    pub key: &'static str,
    pub toml: Value,
    pub rust: String,
}

fn setting(key: &'static str, value: &impl Written) -> Setting {
    Setting {
        key,
        toml: value.toml(),
        rust: value.rust(),
    }
}

/// The settings whose keys are their fields' names.
macro_rules! fields {
    ($owner:expr; $($field:ident),+) => {
        vec![$(setting(stringify!($field), &$owner.$field)),+]
    };
}

pub fn of_sun(sun: &SceneSun) -> Vec<Setting> {
    fields!(sun; azimuth, elevation, intensity, angular_diameter)
}

pub fn of_sun_shadow(shadow: &SunShadow) -> Vec<Setting> {
    let mut settings = fields!(
        shadow;
        resolution, distance, cascades, pullback, filter, quality, strength, tint, depth_bias,
        normal_bias, min_length, max_length, pixel_grid, cache, follow_view
    );
    settings.push(Setting {
        toml: (shadow.unique_budget as f32 / BYTES_PER_MIB).toml(),
        rust: shadow.unique_budget.to_string(),
        key: "unique_budget",
    });
    let sunset = typed_degrees(shadow.sunset);
    settings.push(Setting {
        toml: sunset.toml(),
        rust: format!("{sunset:?}_f32.to_radians()"),
        key: "sunset",
    });
    settings.push(setting("splits", &shadow.splits));
    settings
}

pub fn of_unique_shadow(shadow: &UniqueShadow) -> Vec<Setting> {
    fields!(
        shadow;
        activation, resolution, filter, quality, max_blocker_distance, outside_casters,
        max_distance, min_screen_share, priority
    )
}

pub fn of_close_up(close_up: &CloseUp) -> Vec<Setting> {
    let mut settings = of_unique_shadow(&close_up.shadow);
    settings.extend([
        setting("focus", &close_up.focus),
        setting("radius", &close_up.volume.radius),
        setting("offset", &close_up.volume.offset.to_array()),
    ]);
    settings
}

pub fn of_sprite(look: Look) -> Vec<Setting> {
    fields!(
        look;
        billboard, caster, lookup, opacity, blob, flip_x, flip_y, sampling, alpha, roll, shear,
        over_ground
    )
}

/// Those of `new` that differ from their counterparts in `old`.
pub fn changed(old: Vec<Setting>, new: Vec<Setting>) -> impl Iterator<Item = Setting> {
    (old.into_iter().zip(new)).filter_map(|(old, new)| (old.rust != new.rust).then_some(new))
}

/// A variant as scene files spell it: `FaceSun` is `face-sun`.
pub fn word(variant: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('-');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

trait Written: Debug {
    fn toml(&self) -> Value;

    fn rust(&self) -> String {
        format!("{self:?}")
    }
}

impl Written for f32 {
    /// By way of its shortest text, since 0.1 widened to an `f64` is 0.10000000149011612.
    fn toml(&self) -> Value {
        (self.to_string().parse()).unwrap_or_else(|_| f64::from(*self).into())
    }
}

impl Written for u32 {
    fn toml(&self) -> Value {
        i64::from(*self).into()
    }
}

impl Written for bool {
    fn toml(&self) -> Value {
        (*self).into()
    }
}

impl Written for String {
    fn toml(&self) -> Value {
        self.into()
    }
}

impl Written for [f32; 3] {
    fn toml(&self) -> Value {
        self.iter().map(f32::toml).collect()
    }
}

impl<T: Written> Written for Option<T> {
    /// `false` switches a key off, and unlike removing it keeps the line's comments.
    fn toml(&self) -> Value {
        self.as_ref().map_or(false.into(), T::toml)
    }
}

macro_rules! written_as_words {
    ($($name:ident),+) => {$(
        impl Written for $name {
            fn toml(&self) -> Value {
                word(self).into()
            }

            fn rust(&self) -> String {
                format!("standee::{}::{self:?}", stringify!($name))
            }
        }
    )+};
}

written_as_words!(
    Activation, Alpha, Billboard, Caster, Filter, Lookup, Quality, Sampling
);
