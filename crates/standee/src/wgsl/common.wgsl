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
    // The maps to try in turn.
    map_count: u32,
    blob_count: u32,
    fade_start: f32,
    // The share of its light that is left as it sets.
    daylight: f32,
    // The outside maps, which follow those.
    outside_count: u32,
}

const STND_FILTER_HARD = 0u;
const STND_FILTER_PCSS = 2u;

// What a map's `cascade` is for a spot light, and for a point light.
const STND_SPOT_LIGHT = -2;
const STND_POINT_LIGHT = -3;

// A veil has six slices, and three of their shades share a word of 24 bits.
const STND_LAST_SLICE = 5.0;
const STND_WORD_VALUES = 16777216.0;

// A lamp's map is in perspective. Its `center` is the lamp, its `texel_size` is at 1 m from there,
// and its `near_height` is the distance to its near plane.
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
    tile_corner: vec2f,
    tile_layer: u32,
    filter_kind: u32,
    // Its overlays' tiles, or 0 for none.
    bare: u32,
    veil: u32,
    most_taps: f32,
    // The radius in texels at which penumbrae stop growing.
    widest_radius: f32,
    weight: f32,
    // The share of its half-width over which it gives way to the next map; 0 if it never does.
    blend_band: f32,
    // -1 for a character's map, and less for a lamp's.
    cascade: i32,
    // Which lamp it is under, if any.
    lamp: u32,
    // The box that holds all that it serves. Below its `ankles`, what faces up is left out.
    served_min: vec3f,
    ankles: f32,
    served_max: vec3f,
    lamp_radius: f32,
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
    // The radius of the smooth surface that a mesh's facets stand for, or 0.
    bend_radius: f32,
    // How far from it the meshes that spare it reach, or 0 if none does.
    spared_reach: f32,
}

// A map's filter, as far as the features that are compiled in leave any doubt.
fn stnd_is_hard(map: StndMap) -> bool {
    let is_only_one = !STND_USES_SOFT_FILTER && !STND_USES_PCSS;
    return is_only_one || (STND_USES_HARD_FILTER && map.filter_kind == STND_FILTER_HARD);
}

fn stnd_is_pcss(map: StndMap) -> bool {
    return STND_USES_PCSS && map.filter_kind == STND_FILTER_PCSS;
}

fn stnd_has_veil(map: StndMap) -> bool {
    return STND_USES_HALF_CLEAR && map.veil != 0u;
}

// Whether it is a character's, under the sun.
fn stnd_is_characters(map: StndMap) -> bool {
    return STND_USES_OUTSIDE_MAPS && map.cascade < 0;
}

fn stnd_is_lamps(map: StndMap) -> bool {
    return map.cascade <= STND_SPOT_LIGHT;
}

fn stnd_is_point_lights(map: StndMap) -> bool {
    return map.cascade <= STND_POINT_LIGHT;
}

// The face of a point light that holds an offset from it: +X, -X, +Y, -Y, -Z or +Z, as in Bevy.
fn stnd_face_toward_point(offset: vec3f) -> u32 {
    let size = abs(offset);
    let other = select(4u + u32(offset.z > 0.0), 2u + u32(offset.y < 0.0), size.y >= size.z);
    return select(other, u32(offset.x < 0.0), size.x >= max(size.y, size.z));
}

// A point light's map, turned to another of its faces. `POINT_FACES` in Rust is its twin.
fn stnd_as_face(map: StndMap, face: u32) -> StndMap {
    let way = select(1.0, -1.0, face % 2u == 1u);
    let forward = way * vec3f(f32(face < 2u), f32(face / 2u == 1u), -f32(face >= 4u));
    var turned = map;
    turned.toward_sun = -forward;
    turned.down = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, -way), face / 2u == 1u);
    turned.right = cross(turned.down, forward);
    return turned;
}

fn stnd_has_pixel_grid(sun: StandeeSun) -> bool {
    return STND_USES_PIXEL_GRID && sun.pixel_grid > 0.0;
}

fn stnd_has_cookie(sun: StandeeSun) -> bool {
    return STND_USES_COOKIE && sun.cookie_tiles_per_meter != 0.0;
}

// A vector's parts along a map's axes.
fn stnd_in_axes(map: StndMap, vector: vec3f) -> vec3f {
    return vec3f(dot(vector, map.right), dot(vector, map.down), dot(vector, map.toward_sun));
}

// An offset in the world, as texels across a map and metres of height.
fn stnd_map_offset(map: StndMap, offset: vec3f) -> vec3f {
    let parts = stnd_in_axes(map, offset);
    return vec3f(parts.xy / map.texel_size, parts.z);
}

// A world position's texel coordinates and height.
fn stnd_map_point(map: StndMap, position: vec3f) -> vec3f {
    return stnd_map_offset(map, position - map.center) + vec3f(map.center_texel, map.center_height);
}

// A blend of 2 × 2 values, row by row.
fn stnd_bilinear(values: vec4f, shares: vec2f) -> f32 {
    let rows = mix(values.xz, values.yw, saturate(shares.x));
    return mix(rows.x, rows.y, saturate(shares.y));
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


// How many of a veil's slices a depth lies behind its first caster. That and `span` are measured from
// `base`. Under a lamp a depth is the inverse of a distance, and the slices are even in distance.
fn stnd_slices_behind_first(map: StndMap, base: f32, span: vec2f, depth: f32) -> f32 {
    let evening = select(1.0, (base + span.y) / max(base + depth, 1e-30), stnd_is_lamps(map));
    return STND_LAST_SLICE * saturate(evening * (span.x - depth) / max(span.x - span.y, 1e-30));
}
