//! What a map's casters need to know, in the colour grading of its view, which has no colour.
//!
//! The shaders of a game's own materials have no room for a binding of ours. `mesh_card.wgsl` and
//! `pbr_prepass_ending.wgsl` read this.

use bevy::prelude::*;
use bevy::render::view::{ColorGrading, ColorGradingGlobal, ColorGradingSection};
use standee::gpu::{StanceData, Tile};
use standee::{Filter, Map, Plan};

pub(super) fn map_as_grading(plan: &Plan, map: &Map, tile: Tile) -> ColorGrading {
    let [
        _,
        right,
        up,
        level_right,
        toward_sun,
        level_toward_sun,
        [max_length, ..],
    ]: [[f32; 4]; 7] = bytemuck::cast(StanceData::new(plan));
    let [shadows, midtones, highlights] = [0, 1, 2].map(|axis| ColorGradingSection {
        saturation: right[axis],
        contrast: up[axis],
        gamma: level_right[axis],
        gain: toward_sun[axis],
        lift: level_toward_sun[axis],
    });
    let [column, row] = tile.dither_offset(map);
    let global = ColorGradingGlobal {
        exposure: up[3],
        hue: level_right[3],
        post_saturation: max_length,
        midtones_range: (column + 3 * row) as f32..f32::from(map.filter() == Filter::Hard),
        ..default()
    };
    ColorGrading {
        global,
        shadows,
        midtones,
        highlights,
    }
}
