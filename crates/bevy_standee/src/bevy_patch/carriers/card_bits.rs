//! A card in the 75 bits that a mesh's uniform can spare. Lengths are shares of a power of two.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use standee::MeshCard;
use standee::gpu::MeshCardData;

/// Bevy leaves a mesh's flags free from this bit on, for eleven bits.
pub(super) const FIRST_FREE_FLAG: u32 = 16;
pub(super) const FREE_FLAGS: u32 = 0x7ff << FIRST_FREE_FLAG;

const LEAST_EXPONENT: f32 = -12.0;
const GREATEST_EXPONENT: f32 = 19.0;
/// To each side of the mesh's own position.
const PIVOT_STEPS: f32 = 4095.0;
/// In a whole turn.
const YAW_STEPS: f32 = 512.0;
/// In half a turn.
const PITCH_STEPS: f32 = 254.0;
const REACH_STEPS: f32 = 31.0;

/// A card in steps.
struct Steps {
    flags: u32,
    exponent: f32,
    pivot: Vec3,
    yaw: f32,
    pitch: f32,
    reach: Vec2,
}

/// Each field's name in WGSL, its bits, and its value, from the lowest bits up.
const FIELDS: [(&str, u32, fn(&Steps) -> u32); 9] = [
    ("flags", 4, |own| own.flags),
    ("exponent", 5, |own| own.exponent as u32),
    ("pivot_x", 13, |own| own.pivot.x as u32),
    ("pivot_y", 13, |own| own.pivot.y as u32),
    ("pivot_z", 13, |own| own.pivot.z as u32),
    ("yaw", 9, |own| (own.yaw as i32).cast_unsigned()),
    ("pitch", 8, |own| own.pitch as u32),
    ("reach_x", 5, |own| own.reach.x as u32),
    ("reach_y", 5, |own| own.reach.y as u32),
];

pub(super) fn packed(card: &MeshCard, mesh_position: Vec3) -> u128 {
    let pivot = Vec3::from(card.pivot) - mesh_position;
    let reach = Vec2::from(card.reach);
    let longest = pivot.abs().max_element().max(reach.max_element());
    let exponent = longest.log2().ceil().clamp(LEAST_EXPONENT, GREATEST_EXPONENT);
    let steps = Steps {
        flags: MeshCardData::new(card).flags(),
        exponent: exponent - LEAST_EXPONENT,
        pivot: (pivot / exponent.exp2() * PIVOT_STEPS).round() + PIVOT_STEPS,
        yaw: (card.yaw / TAU * YAW_STEPS).round(),
        pitch: (card.pitch / PI * PITCH_STEPS).round() + PITCH_STEPS / 2.0,
        reach: (reach / exponent.exp2() * REACH_STEPS).ceil(),
    };
    FIELDS.iter().rev().fold(0, |bits, &(_, count, value)| {
        bits << count | u128::from(value(&steps) & ((1 << count) - 1))
    })
}

/// `read_bits`, and the constants that turn its steps back into a card.
pub(super) fn wgsl() -> String {
    let members = FIELDS.map(|(name, ..)| format!("{name}: u32,")).concat();
    let reads =
        FIELDS.map(|(name, count, _)| format!("bits.{name} = take_bits(&words, {count}u);\n"));
    let reads = reads.concat();
    format!(
        "const FIRST_FREE_FLAG = {FIRST_FREE_FLAG}u;
        const LEAST_EXPONENT = {LEAST_EXPONENT:?};
        const PIVOT_STEPS = {PIVOT_STEPS:?};
        const YAW_STEPS = {YAW_STEPS:?};
        const PITCH_STEPS = {PITCH_STEPS:?};
        const REACH_STEPS = {REACH_STEPS:?};
        struct CardBits {{ {members} }}
        fn read_bits(packed: vec3u) -> CardBits {{
            var words = packed;
            var bits: CardBits;
            {reads}
            return bits;
        }}\n"
    )
}
