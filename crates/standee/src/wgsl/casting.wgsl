// What any caster needs, in a map of the sun's or a lamp's.

// One pass into a map.
struct StndCasting {
    map: StndMap,
    // Fixes the pattern of `stnd_dither_threshold` to the world.
    dither_offset: vec2u,
    // Where the map's bare copy lies in the scratch texture.
    scratch_corner: vec2u,
    // Where its overlays lie in their layers.
    bare_corner: vec2u,
    veil_corner: vec2u,
    // Brings differences of depth into the range of 16-bit floats.
    veil_scale: f32,
    // Metres by which cards move toward a lamp, to undo the bias of a host's own lookup.
    pull: f32,
    // Whether it is for the second cards of casters that are changing.
    is_second: u32,
    // Whether what is half clear casts among the solid casters, for want of a veil.
    takes_half_clear: u32,
    // Whether what lies past the near plane is left out.
    clips: u32,
}

// The clip position of a caster's vertex. It comes in two parts, which are too coarse if added.
fn stnd_caster_clip(map: StndMap, position: vec3f, offset: vec3f) -> vec4f {
    let from_center = stnd_map_offset(map, position - map.center) + stnd_map_offset(map, offset);
    let under_lamp = vec4f(from_center.xy * vec2f(2.0, -2.0) / map.resolution, map.near_height, -from_center.z);
    let texel = from_center.xy + map.center_texel;
    // Rasterisers round to 1/256 of a texel. Some interpolate depth from the unrounded vertices,
    // which gives an edge-on triangle wild depths.
    let across = round(texel * 256.0) / (128.0 * map.resolution) - 1.0;
    let under_sun = vec4f(across.x, -across.y, (from_center.z + map.center_height) / map.meters_per_depth, 1.0);
    return select(under_sun, under_lamp, stnd_is_lamps(map));
}

fn stnd_toward_light(map: StndMap, position: vec3f) -> vec3f {
    return select(map.toward_sun, normalize(map.center - position), stnd_is_lamps(map));
}

// Where there is no veil, what is partly clear fills some of every 3 × 3 texels. The soft filter
// spans exactly that many. The order of filling is packed a nibble to a texel.
fn stnd_dither_threshold(frag_coord: vec2f, dither_offset: vec2u) -> f32 {
    let cell = (vec2u(frag_coord) + dither_offset) % 3u;
    let row = vec3u(0x370u, 0x256u, 0x814u)[cell.y];
    return (f32((row >> (4u * cell.x)) & 15u) + 0.5) / 9.0;
}

// Whether a half-clear mesh covers a fragment of a map with no veil. The hard filter would show the
// pattern, so there it is cut out.
fn standee_half_clear_covers(alpha: f32, frag_coord: vec2f, dither_offset: vec2u, is_hard: bool) -> bool {
    return select(alpha > stnd_dither_threshold(frag_coord, dither_offset), alpha >= 0.5, is_hard);
}

// The depth of the meshes, from the scratch texture.
fn stnd_bare_depth(bare: texture_2d<u32>, texel: vec2u) -> f32 {
    return bitcast<f32>(textureLoad(bare, texel, 0).x);
}

