// The core's WGSL, and the functions through which it reads a camera's maps.
// `render/view_data.rs` describes the cells that they read.
#define_import_path bevy_standee::core

#import bevy_pbr::mesh_view_bindings::{cluster_offsets_and_counts, directional_shadow_textures, lights, view, view_transmission_sampler}

// Where one light's data lies.
struct StandeeEntry {
    // 0 if Standee has no part in its shadows.
    sun_cell: u32,
    stance_cell: u32,
    maps_cell: u32,
    blobs_cell: u32,
    cells_per_map: u32,
    // The maps that meshes use. If it keeps Bevy's cascades, those follow.
    mesh_map_count: u32,
    keeps_cascades: bool,
    debug_view: u32,
}

// The light that the lookup is reading.
var<private> standee_current: StandeeEntry;
// What blobs leave of this pixel's ambient light.
var<private> standee_ambient: f32 = 1.0;

fn standee_row(cell: u32, row: u32) -> vec4u {
    return cluster_offsets_and_counts.data[cell][row];
}

fn standee_entry(light_id: u32) -> StandeeEntry {
    let cell_count = arrayLength(&cluster_offsets_and_counts.data);
    if cell_count <= lights.cluster_dimensions.w + 1u {
        return StandeeEntry();
    }
    let cells = standee_row(cell_count - 1u - light_id, 0u);
    let rest = standee_row(cell_count - 1u - light_id, 1u);
    return StandeeEntry(cells.x, cells.y, cells.z, cells.w, rest.x, rest.y, rest.z != 0u, rest.w);
}

// Points the lookup at a light, and returns its sun.
fn standee_select(entry: StandeeEntry) -> StandeeSun {
    standee_current = entry;
    return standee_read_sun(entry.sun_cell);
}

fn standee_map(index: u32) -> StandeeMap {
    return standee_read_map(standee_current.maps_cell + index * standee_current.cells_per_map);
}

fn standee_blob(index: u32) -> StandeeBlob {
    return standee_read_blob(standee_current.blobs_cell + index);
}

fn standee_depths(layer: u32, texel: vec2u) -> vec4f {
#ifdef STANDEE_GATHERS
    // Any sampler will do but a comparing one, and every view has this one.
    let uv = vec2f(texel + 1u) / vec2f(textureDimensions(directional_shadow_textures));
    return textureGather(directional_shadow_textures, view_transmission_sampler, uv, layer).wzxy;
#else
    return vec4f(
        textureLoad(directional_shadow_textures, texel, layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 0u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(0u, 1u), layer, 0),
        textureLoad(directional_shadow_textures, texel + vec2u(1u, 1u), layer, 0),
    );
#endif
}

// What the selected sun's cookie lets through. The cell before the sun's says where it lies.
fn standee_cookie(sun: StandeeSun, position: vec3f) -> f32 {
    let corner_and_size = standee_row(standee_current.sun_cell - 1u, 0u);
    if corner_and_size.z == 0u || sun.cookie_tiles_per_meter == 0.0 {
        return 1.0;
    }
    let size = vec2f(corner_and_size.zw);
    let texel = fract(standee_cookie_uv(sun, position) - 0.5 / size) * size;
    let whole = min(floor(texel), size - 1.0);
    let layer = standee_row(standee_current.sun_cell - 1u, 1u).x;
    let quad = standee_depths(layer, corner_and_size.xy + vec2u(whole));
    let rows = mix(quad.xz, quad.yw, texel.x - whole.x);
    return mix(rows.x, rows.y, texel.y - whole.y);
}

// What the blobs leave of the light. It is kept for the ambient light too.
fn standee_note_blobs(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    let visibility = standee_blob_visibility(sun, receiver);
    standee_ambient = min(standee_ambient, visibility);
    return visibility;
}

fn standee_ambient_share() -> f32 {
    return standee_ambient;
}

// The second cell before the sun's says where the peaks lie.
fn standee_peak_depth(layer: u32, texel: vec2u) -> f32 {
    let corner_columns_and_side = standee_row(standee_current.sun_cell - 2u, 0u);
    let columns = corner_columns_and_side.z;
    if columns == 0u {
        return 1.0;
    }
    let block = corner_columns_and_side.xy + corner_columns_and_side.w * vec2u(layer % columns, layer / columns);
    let peak_layer = standee_row(standee_current.sun_cell - 2u, 1u).x;
    return textureLoad(directional_shadow_textures, block + texel / STANDEE_PEAK_CELL, peak_layer, 0);
}

