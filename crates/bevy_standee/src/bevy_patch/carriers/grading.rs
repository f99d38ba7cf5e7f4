//! What a map's casters need to know, in the colour grading of its view, which has no colour.
//!
//! The shadow shaders of a game's own materials have no room for a binding of ours: Bevy's draw
//! commands bind all four groups, the empty one too. They read this as `bevy_standee::map_view`.

use bevy::prelude::*;
use bevy::render::view::ColorGrading;
use standee::gpu::{Field, Shared, StanceData};
use standee::{Filter, Plan};

use super::floats::{field_floats, wgsl_value};
use crate::maps::PlacedMap;

/// One float of the grading: its name in a view's uniform, and its place in Bevy's component.
type Slot = (&'static str, fn(&mut ColorGrading) -> &mut f32);

/// A vector that has one number for each of the grading's three sections.
macro_rules! section_slots {
    ($name:ident) => {
        &[
            (concat!(stringify!($name), ".x"), |own| &mut own.shadows.$name),
            (concat!(stringify!($name), ".y"), |own| &mut own.midtones.$name),
            (concat!(stringify!($name), ".z"), |own| &mut own.highlights.$name),
        ]
    };
}

/// The fields of the stance that casters need, and where each rides. Bevy's default hue is 0,
/// which `caster_mirror` never is, so a shader can tell our views from Bevy's own.
const STANCE: [(&str, &[Slot]); 8] = [
    ("camera_right", section_slots!(saturation)),
    ("camera_up", section_slots!(contrast)),
    ("level_right", section_slots!(gamma)),
    ("toward_sun", section_slots!(gain)),
    ("level_toward_sun", section_slots!(lift)),
    ("min_length", &[("exposure", |own| &mut own.global.exposure)]),
    ("caster_mirror", &[("hue", |own| &mut own.global.hue)]),
    ("max_length", &[("post_saturation", |own| &mut own.global.post_saturation)]),
];
/// The place in the 3 × 3 pattern of half-clear casters, counted along rows.
const DITHER: Slot = ("midtone_range.x", |own| &mut own.global.midtones_range.start);
const IS_HARD: Slot = ("midtone_range.y", |own| &mut own.global.midtones_range.end);

fn carried_fields() -> impl Iterator<Item = (&'static Field, &'static [Slot])> {
    let slots_of = |field: &Field| STANCE.iter().find(|(name, _)| *name == field.name);
    StanceData::fields().filter_map(move |field| Some((field, slots_of(field)?.1)))
}

pub(crate) fn map_as_grading(plan: &Plan, placed: &PlacedMap) -> ColorGrading {
    let (mut grading, stance) = (ColorGrading::default(), StanceData::new(plan));
    for (field, slots) in carried_fields() {
        for ((_, place), float) in slots.iter().zip(field_floats(&stance, field)) {
            *place(&mut grading) = float;
        }
    }
    let [column, row] = placed.tile.dither_offset(&placed.map);
    *DITHER.1(&mut grading) = (column + 3 * row) as f32;
    *IS_HARD.1(&mut grading) = f32::from(placed.map.filter() == Filter::Hard);
    grading
}

pub(super) fn wgsl() -> String {
    let read = |(name, _): &Slot| format!("view.color_grading.{name}");
    let assign = |(field, slots): (&Field, &[Slot])| {
        let value = wgsl_value(field, slots.iter().map(read));
        format!("stance.{} = {value};\n", field.name)
    };
    let assignments: String = carried_fields().map(assign).collect();
    let (dither, is_hard) = (read(&DITHER), read(&IS_HARD));
    format!(
        "#import bevy_pbr::mesh_view_bindings::view
        #import bevy_standee::core
        fn sun_stance() -> core::StandeeStance {{
            var stance: core::StandeeStance;
            {assignments}
            return stance;
        }}
        fn is_directional() -> bool {{ return view.clip_from_view[3].w == 1.0; }}
        fn has_stance() -> bool {{ return sun_stance().caster_mirror != 0.0; }}
        fn dither_offset() -> vec2u {{ return vec2u(u32({dither}) % 3u, u32({dither}) / 3u); }}
        fn is_hard() -> bool {{ return u32({is_hard}) == 1u; }}\n"
    )
}
