//! One row for each setting. A row comes after any whose value limits its own.

use std::ops::RangeInclusive;

use standee::{Activation, Filter, MAX_CASCADES, SunShadow, UniqueShadow};

use super::setting::{Setting, Slider, Slot};
use crate::sprite::PIXELS_PER_METER;

/// Takes the field, its [`Slot`] without the first argument, and its description.
macro_rules! setting {
    ($own:ident.$field:ident, $slot:ident $(($($argument:expr),+))?, $about:expr) => {
        Setting::<Owner> {
            key: stringify!($field),
            about: $about,
            slot: |$own| Slot::$slot(&mut $own.$field $($(, $argument)+)?),
            is_same: |a, b| a.$field == b.$field,
            copy: |from, to| to.$field = from.$field,
            applies: |_| true,
            is_fine_tuning: false,
        }
    };
}

const fn slider(range: RangeInclusive<f32>, unit: &'static str) -> Slider {
    Slider { range, unit }
}

const FILTER: &str = "`soft` is 3 × 3 texels and `hard` is one. With `pcss`, penumbrae widen with distance.";
const QUALITY: &str = "How many samples PCSS takes.";

/// The keys of `[sun.shadow]`.
pub const SUN_SHADOW: &[Setting<SunShadow>] = {
    type Owner = SunShadow;
    &[
        setting!(own.resolution, Resolution, "Texels along a map's side."),
        setting!(own.distance, Optional(slider(1.0..=5000.0, " m"), 20.0), "One map: the radius covered around the camera's target. Cascades: how far from the camera. Left out: fitted to what is visible."),
        setting!(own.cascades, Count(1..=MAX_CASCADES as u32), "How many maps share the distance."),
        setting!(own.splits, Splits(own.cascades, own.distance), "Where each cascade but the last ends, in metres from the camera.")
            .only_if(|own| own.cascades > 1),
        setting!(own.follow_view, Flag, "With no `distance` and one cascade, the maps follow what is seen. False keeps one, around the camera's target.")
            .only_if(|own| own.cascades == 1 && own.distance.is_none()),
        setting!(own.filter, Word, FILTER),
        setting!(own.quality, Word, QUALITY).only_if(|own| own.filter == Filter::Pcss),
        setting!(own.strength, Number(slider(0.0..=1.0, "")), "0.5 lets half of the sun into the shade."),
        setting!(own.tint, Color, "The colour of sunlight left in the shade."),
        setting!(own.pixel_grid, OptionalOrTrue(slider(1.0..=64.0, " /m"), PIXELS_PER_METER), "Art pixels per metre on meshes: one shadow value for each art pixel."),
        setting!(own.pullback, Number(slider(0.0..=500.0, " m")), "How many metres further toward the sun casters keep their true depth.").fine_tuning(),
        setting!(own.depth_bias, Number(slider(0.0..=8.0, "")), "In texels, toward the sun. The default needs no tuning.").fine_tuning(),
        setting!(own.normal_bias, Number(slider(0.0..=8.0, "")), "In texels, off the surface. The default needs no tuning.").fine_tuning(),
        setting!(own.min_length, Number(slider(0.0..=own.max_length.unwrap_or(2.0).min(2.0), "")), "The shortest shadow of a sprite, as a share of its height. 0 turns the lean off.").fine_tuning(),
        setting!(own.max_length, Optional(slider(own.min_length.max(0.1)..=20.0, ""), 4.0), "The longest shadow of a sprite, as a multiple of its height.").fine_tuning(),
        setting!(own.sunset, Angle(slider(0.0..=20.0, "°")), "The elevation in degrees below which the sun's light fades, to nothing at the horizon.").fine_tuning(),
        setting!(own.sets, Flag, "Whether it goes out at the horizon. False is for a key light that is level, or shines from below.").fine_tuning(),
        setting!(own.unique_budget, Bytes(slider(0.0..=1024.0, " MiB")), "MiB that all unique shadows may use together.").fine_tuning(),
        setting!(own.cache, Flag, "Still casters are not redrawn.").fine_tuning(),
    ]
};

/// The keys of a `unique_shadow` table, apart from those that say what it covers.
pub const UNIQUE_SHADOW: &[Setting<UniqueShadow>] = {
    type Owner = UniqueShadow;
    &[
        setting!(own.activation, Word, "When the map is used. `auto` goes by distance and size on screen."),
        setting!(own.resolution, Resolution, "Texels along the map's side. A character that is small on screen gets fewer."),
        setting!(own.filter, Word, FILTER),
        setting!(own.quality, Word, QUALITY).only_if(|own| own.filter == Filter::Pcss),
        setting!(own.max_blocker_distance, Number(slider(0.1..=500.0, " m")), "Casters further toward the sun count as this far, which caps the penumbra."),
        setting!(own.outside_casters, Flag, "Whether the map captures the rest of the world. If not, the sun's map supplies those shadows."),
        setting!(own.lamps, Count(0..=4), "How many of the casting lamps that light it most give it a map too."),
        setting!(own.max_distance, Optional(slider(1.0..=1000.0, " m"), 30.0), "`auto` fades the map out toward this distance from the camera.")
            .only_if(|own| own.activation == Activation::Auto),
        setting!(own.min_screen_share, Number(slider(0.0..=1.0, "")), "`auto` fades the map out as the character shrinks toward this share of the picture's height.")
            .only_if(|own| own.activation == Activation::Auto),
        setting!(own.priority, Number(slider(0.1..=10.0, "")), "Multiplies the screen share when maps or memory run short."),
    ]
};
