// Reading a map's two overlays, each at half of its resolution: the bare copy, which has only the
// meshes, and the veil, which has the half-clear casters.

// Metres. A card's point that is nearer than this to its caster's plane lies in it.
const STND_LEAST_WEDGE = 0.01;
// Metres past its caster over which both a map and its bare copy shade a card, so that no seam shows.
const STND_WEDGE_OVERLAP = 0.5;

// Where an overlay lies in the depth texture.
struct StndTile {
    corner: vec2f,
    layer: u32,
}

// `Tile::code` packs it.
fn stnd_overlay_tile(code: u32) -> StndTile {
    let squares = (vec2u(code - 1u) >> vec2u(0u, 5u)) & vec2u(31u);
    return StndTile(vec2f(squares * stnd_layer_side() / 32u), (code - 1u) >> 10u);
}

fn stnd_halved(footprint: StndFootprint) -> StndFootprint {
    var halved = footprint;
    halved.texel /= 2.0;
    halved.height /= 2.0;
    halved.height_per_depth /= 2.0;
    halved.surface.z /= 2.0;
    halved.support.z /= 2.0;
    halved.headroom /= 2.0;
    halved.bias /= 2.0;
    halved.floor /= 2.0;
    return halved;
}

// A map's bare copy, as a map of its own.
fn stnd_bare_copy(map: StndMap) -> StndMap {
    let tile = stnd_overlay_tile(map.bare);
    var copy = map;
    copy.tile_corner = tile.corner;
    copy.tile_layer = tile.layer;
    copy.resolution = floor(map.resolution / 2.0);
    copy.texel_size *= 2.0;
    copy.widest_radius /= 2.0;
    return copy;
}

// The first of the 2 × 2 texels of an overlay around a place.
fn stnd_overlay_corner(map: StndMap, place: vec2f) -> vec2f {
    return stnd_within(stnd_bare_copy(map), floor(place - 0.5), 2.0);
}

// The depths above which those texels shade a receiver.
fn stnd_overlay_floors(halved: StndFootprint, corner: vec2f) -> vec4f {
    let rises = stnd_least_rise(halved, stnd_offset_to(halved, corner)) + 0.25;
    return max(stnd_depths_at(halved, rises), vec4f(0.0));
}

// The shade at a place in a bare copy, of the meshes that lie between a receiver and a depth.
fn stnd_wedge_tap(map: StndMap, halved: StndFootprint, end: f32, place: vec2f) -> f32 {
    let tile = stnd_overlay_tile(map.bare);
    let corner = stnd_overlay_corner(map, place);
    let texel = tile.corner + corner;
    let blocked = stnd_are_above(tile.layer, texel, stnd_overlay_floors(halved, corner)) * (1.0 - stnd_are_above(tile.layer, texel, vec4f(end)));
    let shares = place - 0.5 - corner;
    return stnd_bilinear(blocked, select(shares, step(vec2f(0.5), shares), stnd_is_hard(map)));
}

// A card ignores all that lies between it and its own caster. This is what the meshes there, such
// as a post or a wall, let through.
fn stnd_wedge_visibility(map: StndMap, footprint: StndFootprint, receiver: StandeeReceiver) -> f32 {
    let to_caster = min(footprint.surface.z, footprint.headroom) - footprint.bias;
    if receiver.is_mesh || map.bare == 0u || to_caster <= 0.0 || abs(receiver.surface.w) < STND_LEAST_WEDGE {
        return 1.0;
    }
    var halved = stnd_halved(footprint);
    halved.headroom = halved.bias;
    let end = stnd_depths_at(footprint, vec4f(to_caster + STND_WEDGE_OVERLAP / map.texel_size)).x;
    let shade = stnd_wedge_tap(map, halved, end, halved.texel);
    if shade == 0.0 || shade == 1.0 {
        return 1.0 - shade;
    }
    // At an edge, one tap would show the texels as steps. Four are blurred, and made as steep as one.
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        sum += stnd_wedge_tap(map, halved, end, halved.texel - 0.5 + vec2f(vec2u(index % 2u, index / 2u)));
    }
    return saturate(1.5 - sum / 2.0);
}

// The shade of a veil's casters that lie in front of a receiver, at a place in the veil.
fn stnd_veil_tap(map: StndMap, tile: StndTile, halved: StndFootprint, place: vec2f) -> f32 {
    let corner = stnd_overlay_corner(map, place);
    let floors = stnd_overlay_floors(halved, corner);
    let texel = tile.corner + 2.0 * corner;
    let shades = vec4f(
        stnd_veil_shade(map, tile.layer, texel, floors.x),
        stnd_veil_shade(map, tile.layer, texel + vec2f(2.0, 0.0), floors.y),
        stnd_veil_shade(map, tile.layer, texel + vec2f(0.0, 2.0), floors.z),
        stnd_veil_shade(map, tile.layer, texel + 2.0, floors.w),
    );
    return stnd_bilinear(shades, place - 0.5 - corner);
}

// What a map's half-clear casters let through. `spread` is the sun's.
fn stnd_veil_visibility(map: StndMap, footprint: StndFootprint, spread: f32) -> f32 {
    if !STND_USES_HALF_CLEAR {
        return 1.0;
    }
    if map.veil == 0u {
        return 1.0;
    }
    let tile = stnd_overlay_tile(map.veil);
    let halved = stnd_halved(footprint);
    if !stnd_is_pcss(map) {
        return 1.0 - stnd_veil_tap(map, tile, halved, halved.texel);
    }
    return 1.0 - stnd_blurred_veil_shade(map, tile, halved, spread);
}
