// The data that every part shares. A "height" is a distance toward the sun, in metres.

struct StandeeSun {
    toward_sun: vec3f,
    strength: f32,
    tint: vec3f,
    // How far a penumbra spreads to each side, per metre from its caster.
    spread: f32,
    // The sun's maps fade out between two distances from this point.
    fade_center: vec3f,
    fade_end: f32,
    cookie_offset: vec2f,
    // 0 with no cookie.
    cookie_tiles_per_meter: f32,
    // Art pixels per metre; 0 when off.
    pixel_grid: f32,
    depth_bias: f32,
    normal_bias: f32,
    // The maps to try in turn. Outside maps follow them.
    map_count: u32,
    blob_count: u32,
    fade_start: f32,
    // The share of its light that is left as it sets.
    daylight: f32,
}

const STND_FILTER_HARD = 0u;
const STND_FILTER_PCSS = 2u;

struct StndMap {
    center: vec3f,
    // Heights in a map are from its far plane.
    center_height: f32,
    right: vec3f,
    texel_size: f32,
    down: vec3f,
    resolution: f32,
    toward_sun: vec3f,
    meters_per_depth: f32,
    center_texel: vec2f,
    near_height: f32,
    receiver_ceiling: f32,
    tile_corner: vec2u,
    tile_layer: u32,
    filter_kind: u32,
    // Fixes the pattern of fading sprites to the world.
    dither_offset: vec2u,
    most_taps: f32,
    max_blocker_distance: f32,
    weight: f32,
    // The share of its half-width over which it gives way to the next map; 0 if it never does.
    blend_band: f32,
    // -1 for a character's map.
    cascade: i32,
    // The map that has the casters beyond the near plane, or -1.
    outside: i32,
}

// A point that asks whether the sun reaches it, and the planes that must not shade it.
// A plane is its unit normal and the point's distance above it.
struct StandeeReceiver {
    position: vec3f,
    // A mesh's tangent plane, or a sprite's own caster.
    surface: vec4f,
    // A mesh's triangle, or the ground under a sprite's feet.
    support: vec4f,
    // How far the surface rises before it ends: toward the sun, and straight up.
    headroom: vec2f,
    // Opaque, so dark from behind, and moved along its normal.
    is_mesh: bool,
    // How much blobs show on it.
    upness: f32,
}

// A map's filter, as far as the features that are compiled in leave any doubt.
fn stnd_is_hard(map: StndMap) -> bool {
    let is_only_one = !STND_USES_SOFT_FILTER && !STND_USES_PCSS;
    return is_only_one || (STND_USES_HARD_FILTER && map.filter_kind == STND_FILTER_HARD);
}

fn stnd_is_pcss(map: StndMap) -> bool {
    return STND_USES_PCSS && map.filter_kind == STND_FILTER_PCSS;
}

fn stnd_has_pixel_grid(sun: StandeeSun) -> bool {
    return STND_USES_PIXEL_GRID && sun.pixel_grid > 0.0;
}

fn stnd_has_cookie(sun: StandeeSun) -> bool {
    return STND_USES_COOKIE && sun.cookie_tiles_per_meter != 0.0;
}

// An offset in the world, as texels across a map and metres of height.
fn stnd_map_offset(map: StndMap, offset: vec3f) -> vec3f {
    let across = vec2f(dot(offset, map.right), dot(offset, map.down));
    return vec3f(across / map.texel_size, dot(offset, map.toward_sun));
}

// A world position's texel coordinates and height.
fn stnd_map_point(map: StndMap, position: vec3f) -> vec3f {
    return stnd_map_offset(map, position - map.center) + vec3f(map.center_texel, map.center_height);
}

// The clip position of a caster's vertex, from its place in the map.
fn stnd_map_clip(map: StndMap, map_point: vec3f) -> vec4f {
    // Rasterisers round to 1/256 of a texel. Some interpolate depth from the unrounded vertices,
    // which gives an edge-on triangle wild depths.
    let across = round(map_point.xy * 256.0) / (128.0 * map.resolution) - 1.0;
    return vec4f(across.x, -across.y, map_point.z / map.meters_per_depth, 1.0);
}

// A cosine that is safe to divide by.
fn stnd_nonzero(cosine: f32) -> f32 {
    return select(-1.0, 1.0, cosine >= 0.0) * max(abs(cosine), 1e-5);
}

// How far rounding may have moved a world position.
fn stnd_rounding(position: vec3f) -> f32 {
    let size = abs(position);
    return 2e-7 * max(max(size.x, size.y), max(size.z, 1.0));
}

