//! The words that keys take, and what each means. The schema lists them and the readers look them up.

use std::fmt::Debug;

use standee::{Activation, Alpha, Billboard, Caster, Filter, Lookup, Quality, Sampling, Side};
use standee_pose::Cast;

use crate::shapes::Shape;

const FILTERS: &[(&str, Filter)] =
    &[("soft", Filter::Soft), ("hard", Filter::Hard), ("pcss", Filter::Pcss)];
const QUALITIES: &[(&str, Quality)] =
    &[("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)];

const ACTIVATIONS: &[(&str, Activation)] =
    &[("auto", Activation::Auto), ("on", Activation::On), ("off", Activation::Off)];

/// Whether each is a spot.
pub(crate) const LIGHT_KINDS: &[(&str, bool)] = &[("point", false), ("spot", true)];

pub(crate) const SHAPES: &[(&str, Shape)] =
    &[("box", Shape::Box), ("plane", Shape::Plane), ("sphere", Shape::Sphere)];

/// Beside `true` and `false`.
pub(crate) const CASTS: &[(&str, Cast)] = &[("only", Cast::Only)];

pub(crate) const BILLBOARDS: &[(&str, Billboard)] = &[
    ("upright", Billboard::Upright),
    ("full", Billboard::Full),
    ("fixed", Billboard::Fixed),
    ("flat", Billboard::Flat),
];
pub(crate) const CASTERS: &[(&str, Caster)] =
    &[("face-sun", Caster::FaceSun), ("as-drawn", Caster::AsDrawn), ("none", Caster::None)];
pub(crate) const LOOKUPS: &[(&str, Lookup)] =
    &[("caster", Lookup::Caster), ("drawn", Lookup::Drawn)];
pub(crate) const SAMPLINGS: &[(&str, Sampling)] =
    &[("nearest", Sampling::Nearest), ("sharp", Sampling::Sharp), ("smooth", Sampling::Smooth)];
pub(crate) const ALPHAS: &[(&str, Alpha)] =
    &[("cutout", Alpha::Cutout), ("blend", Alpha::Blend), ("add", Alpha::Add)];
pub(crate) const SIDES: &[(&str, Side)] = &[
    ("down", Side::Down),
    ("up", Side::Up),
    ("left", Side::Left),
    ("right", Side::Right),
    ("down-left", Side::DownLeft),
    ("down-right", Side::DownRight),
    ("up-left", Side::UpLeft),
    ("up-right", Side::UpRight),
];
pub(crate) const PIVOTS: &[(&str, Pivot)] = &[("feet", Pivot::Feet), ("center", Pivot::Center)];

/// A pivot that is worked out from the art.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pivot {
    Feet,
    Center,
}

pub(crate) fn names<T>(words: &[(&'static str, T)]) -> Vec<&'static str> {
    words.iter().map(|(name, _)| *name).collect()
}

/// An enum whose variants a scene file writes as words.
pub trait Choice: Debug {
    /// The enum's name in Rust.
    fn type_name(&self) -> &'static str;
    /// A function that lists the word for each variant.
    fn words(&self) -> fn() -> Vec<&'static str>;
    /// The word for this variant.
    fn word(&self) -> &'static str;
    /// Becomes the variant that has this word, if there is one.
    fn choose(&mut self, word: &str);
}

macro_rules! choices {
    ($($name:ident: $words:ident),+) => {$(
        impl Choice for $name {
            fn type_name(&self) -> &'static str {
                stringify!($name)
            }

            fn words(&self) -> fn() -> Vec<&'static str> {
                || names($words)
            }

            fn word(&self) -> &'static str {
                let found = $words.iter().find(|(_, variant)| variant == self);
                found.expect("every variant has a word").0
            }

            fn choose(&mut self, word: &str) {
                let found = $words.iter().find(|(known, _)| *known == word);
                *self = found.map_or(*self, |&(_, variant)| variant);
            }
        }
    )+};
}

choices!(
    Activation: ACTIVATIONS, Alpha: ALPHAS, Billboard: BILLBOARDS, Caster: CASTERS,
    Filter: FILTERS, Lookup: LOOKUPS, Quality: QUALITIES, Sampling: SAMPLINGS
);
