// The start of `bevy_standee::core`: what is compiled in, and how depths are read.
#define_import_path bevy_standee::core

#import bevy_pbr::mesh_view_bindings::{cluster_offsets_and_counts, clustered_lights, lights, view}
#import bevy_pbr::mesh_view_bindings::{directional_shadow_textures, directional_shadow_textures_comparison_sampler}

// Whether any light's shadows have been Standee's.
fn stnd_has_lookup() -> bool {
    return STND_USES_SOFT_FILTER || STND_USES_HARD_FILTER || STND_USES_PCSS;
}

fn stnd_has_bevy_cascades() -> bool {
    return STND_USES_BEVY_CASCADES || !stnd_has_lookup();
}

fn stnd_has_many_suns() -> bool {
    return STND_USES_MANY_SUNS;
}

fn stnd_layer_side() -> u32 {
    return textureDimensions(directional_shadow_textures).x;
}

#ifdef STND_COMPARES
fn stnd_is_above(layer: u32, texel: vec2f, depth: f32) -> f32 {
    let uv = (texel + 0.5) / f32(stnd_layer_side());
#ifdef NO_ARRAY_TEXTURES_SUPPORT
    let is_clear = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, uv, depth);
#else
    let is_clear = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, uv, i32(layer), depth);
#endif
    return f32(is_clear < 0.5);
}
#else
fn stnd_loaded_depths(layer: u32, place: vec2f) -> vec4f {
    let texel = vec2u(place);
    return vec4f(
        textureLoad(directional_shadow_textures, texel, layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 0u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(0u, 1u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 1u), layer, 0),
    );
}

// The same, faster. Any sampler will do but a comparing one.
fn stnd_gathered_depths(layer: u32, texel: vec2f, borrowed: sampler) -> vec4f {
    let uv = (texel + 1.0) * (1.0 / f32(stnd_layer_side()));
    return textureGather(directional_shadow_textures, borrowed, uv, layer).wzxy;
}

fn stnd_depths(layer: u32, texel: vec2f) -> vec4f {
#ifdef STND_IN_BROWSER
    // Browsers refuse a filtering sampler on depths, even to gather them.
    return stnd_loaded_depths(layer, texel);
#else
    return stnd_fastest_depths(layer, texel);
#endif
}

fn stnd_peak_depth(layer: u32, texel: vec2f) -> f32 {
    let tiles = stnd_tiles();
    if tiles.peak_columns == 0u {
        return 1.0;
    }
    // Dividing whole numbers takes a GPU dozens of steps.
    let row = u32((f32(layer) + 0.5) / f32(tiles.peak_columns));
    let block = tiles.peak_corner + tiles.peak_block_side * vec2u(layer - row * tiles.peak_columns, row);
    return textureLoad(directional_shadow_textures, block + vec2u(texel) / STND_PEAK_CELL, tiles.peak_layer, 0);
}
#endif

