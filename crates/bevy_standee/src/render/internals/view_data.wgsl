// The functions through which the core's WGSL reads a camera's maps. `view_data.rs` describes what
// they read.
#define_import_path bevy_standee::core

#import bevy_pbr::mesh_view_bindings::{cluster_offsets_and_counts, clustered_lights, lights, view}
#import bevy_pbr::mesh_view_bindings::{directional_shadow_textures, directional_shadow_textures_comparison_sampler}

// Where each part of a sun's data starts, in matrices from its first.
const STANDEE_STANCE_AT = 2u;
const STANDEE_TILES_AT = 4u;
const STANDEE_MAPS_AT = 5u;

// Where one light's data lies.
struct StandeeEntry {
    // 0 if Standee has no part in its shadows.
    first_record: u32,
    first_blob_record: u32,
    // The maps that meshes use. If it keeps Bevy's cascades, those follow.
    mesh_map_count: u32,
    keeps_cascades: bool,
    debug_view: u32,
}

// The light that the lookup is reading.
var<private> standee_current: StandeeEntry;
// What blobs leave of this pixel's ambient light.
var<private> standee_ambient: f32 = 1.0;

#ifdef STANDEE_RECORDS_IN_LAMPS
fn standee_record(record: u32) -> mat2x4f {
    let lamp = clustered_lights.data[record / 2u];
    let last = vec4f(lamp.shadow_depth_bias, lamp.shadow_normal_bias, lamp.spot_light_tan_angle, lamp.soft_shadow_size);
    let is_second = record % 2u == 1u;
    return mat2x4f(select(lamp.light_custom_data, lamp.position_radius, is_second), select(lamp.color_inverse_square_range, last, is_second));
}

// 0 if this camera has none.
fn standee_records_end() -> u32 {
    return 2u * STANDEE_LAMP_SLOTS;
}
#else
fn standee_record(record: u32) -> mat2x4f {
    let words = cluster_offsets_and_counts.data[record];
    return mat2x4f(bitcast<vec4f>(words[0]), bitcast<vec4f>(words[1]));
}

fn standee_records_end() -> u32 {
    let count = arrayLength(&cluster_offsets_and_counts.data);
    return select(count, 0u, count <= lights.cluster_dimensions.w + 1u);
}
#endif

fn standee_uniform_matrix(index: u32) -> mat4x4f {
    return lights.directional_lights[STANDEE_LIGHT_SLOTS - 1u - index / 4u].cascades[index % 4u].clip_from_world;
}

// One matrix of a sun's data. The first test is settled as this is compiled, for all but later maps.
fn standee_matrix(entry: StandeeEntry, index: u32) -> mat4x4f {
    let is_in_uniform = index < STANDEE_MAPS_AT + 2u || index < 4u * (STANDEE_LIGHT_SLOTS - lights.n_directional_lights);
    if !STANDEE_USES_MANY_SUNS && is_in_uniform {
        return standee_uniform_matrix(index);
    }
    let first = standee_record(entry.first_record + 2u * index);
    let second = standee_record(entry.first_record + 2u * index + 1u);
    return mat4x4f(first[0], first[1], second[0], second[1]);
}

fn standee_entry(light_id: u32) -> StandeeEntry {
    if !(standee_has_lookup() || STANDEE_USES_DEBUG_VIEWS) {
        return StandeeEntry();
    }
    var words = mat2x4f(standee_uniform_matrix(1u)[2], standee_uniform_matrix(1u)[3]);
    if STANDEE_USES_MANY_SUNS {
        if standee_records_end() == 0u {
            return StandeeEntry();
        }
        words = standee_record(standee_records_end() - 1u - light_id);
    }
    return StandeeEntry(
        select(0u, u32(words[0].x), words[0].z == f32(light_id)),
        u32(words[0].w),
        u32(words[1].x),
        STANDEE_USES_BEVY_CASCADES && words[1].y != 0.0,
        select(0u, u32(words[0].y), STANDEE_USES_DEBUG_VIEWS),
    );
}

// The one light that has an entry, unless the lookup is compiled for many suns.
fn standee_lone_sun() -> u32 {
    return u32(standee_uniform_matrix(1u)[2].z);
}

fn standee_sun_of(entry: StandeeEntry) -> StandeeSun {
    let a = standee_matrix(entry, 0u);
    let b = standee_matrix(entry, 1u);
    return StandeeSun(
        a[0].xyz, a[0].w, a[1].xyz, a[1].w, a[2].xyz, a[2].w, a[3].xy, a[3].z, a[3].w,
        b[0].x, b[0].y, u32(b[0].z), u32(b[0].w), b[1].x, b[1].y,
    );
}

fn standee_stance_of(entry: StandeeEntry) -> StandeeStance {
    let a = standee_matrix(entry, STANDEE_STANCE_AT);
    let b = standee_matrix(entry, STANDEE_STANCE_AT + 1u);
    return StandeeStance(a[0].xyz, a[0].w, a[1].xyz, a[1].w, a[2].xyz, a[2].w, a[3].xyz, a[3].w, b[0].xyz, b[0].w, b[1].xyz, b[1].w, b[2].x);
}

// Whether any light's shadows have been Standee's.
fn standee_has_lookup() -> bool {
    return STANDEE_USES_SOFT_FILTER || STANDEE_USES_HARD_FILTER || STANDEE_USES_PCSS;
}

fn standee_has_bevy_cascades() -> bool {
    return STANDEE_USES_BEVY_CASCADES || !standee_has_lookup();
}

fn standee_has_many_suns() -> bool {
    return STANDEE_USES_MANY_SUNS;
}

// Points the lookup at a light, and returns its sun.
fn standee_select(entry: StandeeEntry) -> StandeeSun {
    standee_current = entry;
    return standee_sun_of(entry);
}

fn standee_map(index: u32) -> StandeeMap {
    let start = STANDEE_MAPS_AT + select(0u, 2u * index, STANDEE_USES_MANY_MAPS);
    let a = standee_matrix(standee_current, start);
    let b = standee_matrix(standee_current, start + 1u);
    return StandeeMap(
        a[0].xyz, a[0].w, a[1].xyz, a[1].w, a[2].xyz, a[2].w, a[3].xyz, a[3].w,
        b[0].xy, b[0].z, b[0].w, vec2u(b[1].xy), u32(b[1].z), u32(b[1].w),
        vec2u(b[2].xy), b[2].z, b[2].w, b[3].x, b[3].y, i32(b[3].z), i32(b[3].w),
    );
}

fn standee_blob(index: u32) -> StandeeBlob {
    let words = standee_record(standee_current.first_blob_record + index);
    return StandeeBlob(words[0].xyz, words[0].w, words[1].x, words[1].y);
}

#ifdef STANDEE_COMPARES
fn standee_is_above(layer: u32, texel: vec2u, depth: f32) -> f32 {
    let uv = (vec2f(texel) + 0.5) / vec2f(textureDimensions(directional_shadow_textures));
#ifdef NO_ARRAY_TEXTURES_SUPPORT
    let is_clear = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, uv, depth);
#else
    let is_clear = textureSampleCompareLevel(directional_shadow_textures, directional_shadow_textures_comparison_sampler, uv, i32(layer), depth);
#endif
    return f32(is_clear < 0.5);
}
#else
fn standee_loaded_depths(layer: u32, texel: vec2u) -> vec4f {
    return vec4f(
        textureLoad(directional_shadow_textures, texel, layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 0u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(0u, 1u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 1u), layer, 0),
    );
}

// The same, faster. Any sampler will do but a comparing one.
fn standee_gathered_depths(layer: u32, texel: vec2u, borrowed: sampler) -> vec4f {
    let uv = vec2f(texel + 1u) / vec2f(textureDimensions(directional_shadow_textures));
    return textureGather(directional_shadow_textures, borrowed, uv, layer).wzxy;
}

fn standee_depths(layer: u32, texel: vec2u) -> vec4f {
#ifdef STANDEE_IN_BROWSER
    // Browsers refuse a filtering sampler on depths, even to gather them.
    return standee_loaded_depths(layer, texel);
#else
    return standee_fastest_depths(layer, texel);
#endif
}

fn standee_peak_depth(layer: u32, texel: vec2u) -> f32 {
    let tiles = standee_matrix(standee_current, STANDEE_TILES_AT);
    let corner_columns_and_side = vec4u(tiles[2]);
    let columns = corner_columns_and_side.z;
    if columns == 0u {
        return 1.0;
    }
    let block = corner_columns_and_side.xy + corner_columns_and_side.w * vec2u(layer % columns, layer / columns);
    return textureLoad(directional_shadow_textures, block + texel / STANDEE_PEAK_CELL, u32(tiles[3].x), 0);
}
#endif

// What the selected sun's cookie lets through.
fn standee_cookie(sun: StandeeSun, position: vec3f) -> f32 {
    if !standee_has_cookie(sun) {
        return 1.0;
    }
    let tiles = standee_matrix(standee_current, STANDEE_TILES_AT);
    let size = tiles[0].zw;
    if size.x == 0.0 {
        return 1.0;
    }
    let texel = fract(standee_cookie_uv(sun, position) - 0.5 / size) * size;
    let whole = min(floor(texel), size - 1.0);
    let quad = standee_depths(u32(tiles[1].x), vec2u(tiles[0].xy + whole));
    let rows = mix(quad.xz, quad.yw, texel.x - whole.x);
    return mix(rows.x, rows.y, texel.y - whole.y);
}

// What the blobs leave of the light. It is kept for the ambient light too.
fn standee_note_blobs(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    let visibility = standee_blob_visibility(sun, receiver);
    standee_ambient = min(standee_ambient, visibility);
    return visibility;
}

// The selected sun's light on a card, which reads all of its maps, Bevy's cascades among them.
fn standee_card_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    standee_note_blobs(sun, receiver);
    return standee_sun_visibility(sun, receiver) * standee_cookie(sun, receiver.position);
}

fn standee_ambient_share() -> f32 {
    return standee_ambient;
}
