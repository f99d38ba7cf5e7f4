//! The words that keys take, and what each means. The schema lists them and the readers look them up.

use standee::{Activation, Alpha, Billboard, Caster, Filter, Lookup, Quality, Sampling, Side};

use crate::{Cast, shapes::Shape};

pub(super) const FILTERS: &[(&str, Filter)] = &[
    ("soft", Filter::Soft),
    ("hard", Filter::Hard),
    ("pcss", Filter::Pcss),
];
pub(super) const QUALITIES: &[(&str, Quality)] = &[
    ("low", Quality::Low),
    ("medium", Quality::Medium),
    ("high", Quality::High),
];

pub(super) const ACTIVATIONS: &[(&str, Activation)] = &[
    ("auto", Activation::Auto),
    ("on", Activation::On),
    ("off", Activation::Off),
];

/// Whether each is a spot.
pub(super) const LIGHT_KINDS: &[(&str, bool)] = &[("point", false), ("spot", true)];

pub(super) const SHAPES: &[(&str, Shape)] = &[
    ("box", Shape::Box),
    ("plane", Shape::Plane),
    ("sphere", Shape::Sphere),
];

/// Beside `true` and `false`.
pub(super) const CASTS: &[(&str, Cast)] = &[("only", Cast::Only)];

pub(super) const BILLBOARDS: &[(&str, Billboard)] = &[
    ("upright", Billboard::Upright),
    ("full", Billboard::Full),
    ("fixed", Billboard::Fixed),
    ("flat", Billboard::Flat),
];
pub(super) const CASTERS: &[(&str, Caster)] = &[
    ("face-sun", Caster::FaceSun),
    ("as-drawn", Caster::AsDrawn),
    ("none", Caster::None),
];
pub(super) const LOOKUPS: &[(&str, Lookup)] =
    &[("caster", Lookup::Caster), ("drawn", Lookup::Drawn)];
pub(super) const SAMPLINGS: &[(&str, Sampling)] = &[
    ("nearest", Sampling::Nearest),
    ("sharp", Sampling::Sharp),
    ("smooth", Sampling::Smooth),
];
pub(super) const ALPHAS: &[(&str, Alpha)] = &[
    ("cutout", Alpha::Cutout),
    ("blend", Alpha::Blend),
    ("add", Alpha::Add),
];
pub(super) const SIDES: &[(&str, Side)] = &[
    ("down", Side::Down),
    ("up", Side::Up),
    ("left", Side::Left),
    ("right", Side::Right),
    ("down-left", Side::DownLeft),
    ("down-right", Side::DownRight),
    ("up-left", Side::UpLeft),
    ("up-right", Side::UpRight),
];
pub(super) const PIVOTS: &[(&str, Pivot)] = &[("feet", Pivot::Feet), ("center", Pivot::Center)];

/// A pivot that is worked out from the art.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pivot {
    Feet,
    Center,
}
