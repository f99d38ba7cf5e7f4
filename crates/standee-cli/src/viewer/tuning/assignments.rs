//! Each setting's key, and its value as a scene file and as Rust write it.

use std::fmt::Debug;

use standee_scene::settings::{BYTES_PER_MIB, Choice, Setting, Slot, UNIQUE_SHADOW};
use standee_scene::{CloseUp, SceneSun};
use toml_edit::Value;

use super::look::{Look, typed_degrees};

pub struct Assignment {
    pub key: &'static str,
    pub toml: Value,
    pub rust: String,
    /// Bevy has a type of its own for these.
    pub is_color: bool,
}

fn assignment(key: &'static str, value: &impl Written) -> Assignment {
    Assignment { key, toml: value.toml(), rust: value.rust(), is_color: false }
}

fn of_slot(key: &'static str, slot: Slot) -> Assignment {
    match slot {
        Slot::Flag(flag) => assignment(key, flag),
        Slot::Word(choice) => of_choice(key, choice),
        Slot::Count(count, _) | Slot::Resolution(count) => assignment(key, count),
        Slot::Number(number, _) => assignment(key, number),
        Slot::Optional(number, ..) | Slot::OptionalOrTrue(number, ..) => assignment(key, number),
        Slot::Splits(ends, ..) => assignment(key, ends),
        Slot::Angle(radians, _) => {
            let degrees = typed_degrees(*radians);
            Assignment {
                rust: format!("{degrees:?}_f32.to_radians()"),
                ..assignment(key, &degrees)
            }
        }
        Slot::Bytes(bytes, _) => Assignment {
            rust: bytes.to_string(),
            ..assignment(key, &(*bytes as f32 / BYTES_PER_MIB))
        },
        Slot::Color(color) => Assignment { is_color: true, ..assignment(key, color) },
    }
}

fn of_choice(key: &'static str, choice: &dyn Choice) -> Assignment {
    Assignment {
        rust: format!("standee::{}::{choice:?}", choice.type_name()),
        ..assignment(key, &choice.word().to_owned())
    }
}

pub fn of_table<T>(settings: &[Setting<T>], mut own: T) -> Vec<Assignment> {
    let of_setting = |setting: &Setting<T>| of_slot(setting.key, (setting.slot)(&mut own));
    settings.iter().map(of_setting).collect()
}

/// Those that differ from the defaults.
pub fn beyond_defaults<T: Default>(
    settings: &[Setting<T>],
    own: T,
) -> impl Iterator<Item = Assignment> {
    changed(of_table(settings, T::default()), of_table(settings, own))
}

/// The settings whose keys are their fields' names.
macro_rules! fields {
    ($write:ident, $owner:expr; $($field:ident),+) => {
        vec![$($write(stringify!($field), &$owner.$field)),+]
    };
}

pub fn of_sun(sun: &SceneSun) -> Vec<Assignment> {
    fields!(assignment, sun; azimuth, elevation, intensity, angular_diameter)
}

pub fn of_close_up(close_up: &CloseUp) -> Vec<Assignment> {
    let mut all = of_table(UNIQUE_SHADOW, close_up.shadow);
    all.extend([
        assignment("focus", &close_up.focus),
        assignment("radius", &close_up.volume.radius),
        assignment("offset", &close_up.volume.offset.to_array()),
    ]);
    all
}

pub fn of_sprite(look: Look) -> Vec<Assignment> {
    let mut all = fields!(of_choice, look; billboard, caster, lookup, sampling, alpha);
    all.extend(fields!(assignment, look; opacity, blob, flip_x, flip_y, roll, shear, over_ground));
    all.extend(fields!(assignment, look; frame_size, frame, pixels_per_meter));
    all
}

/// Those of `new` that differ from their counterparts in `old`.
pub fn changed(old: Vec<Assignment>, new: Vec<Assignment>) -> impl Iterator<Item = Assignment> {
    old.into_iter().zip(new).filter_map(|(old, new)| (old.rust != new.rust).then_some(new))
}

pub trait Written: Debug {
    fn toml(&self) -> Value;

    fn rust(&self) -> String {
        format!("{self:?}")
    }
}

impl Written for f32 {
    /// By way of its shortest text, since 0.1 widened to an `f64` is 0.10000000149011612.
    fn toml(&self) -> Value {
        self.to_string().parse().unwrap_or_else(|_| f64::from(*self).into())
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

impl<T: Written, const N: usize> Written for [T; N] {
    fn toml(&self) -> Value {
        self.iter().map(T::toml).collect()
    }
}

impl<T: Written> Written for Option<T> {
    /// `false` switches a key off, and unlike removing it keeps the line's comments.
    fn toml(&self) -> Value {
        self.as_ref().map_or(false.into(), T::toml)
    }
}
