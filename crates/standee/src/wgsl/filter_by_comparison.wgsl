// The hard and soft filters of a host that can only ask whether a texel is above some depth, as
// in Bevy on WebGL 2. Where a filter needs a depth itself, it is found by halving a range.

// The halvings that find a caster near its foot, and those that find a cookie's eight bits.
const STND_BLOCKER_STEPS = 4;
const STND_DEPTH_STEPS = 8;

// 1 for each of 2 × 2 texels that is above its own depth, and otherwise 0.
fn stnd_are_above(layer: u32, texel: vec2f, depths: vec4f) -> vec4f {
    return vec4f(
        stnd_is_above(layer, texel, depths.x),
        stnd_is_above(layer, texel + vec2f(1.0, 0.0), depths.y),
        stnd_is_above(layer, texel + vec2f(0.0, 1.0), depths.z),
        stnd_is_above(layer, texel + 1.0, depths.w),
    );
}

// Far too coarse for casters, but enough for a picture that is kept among them.
fn stnd_depths(layer: u32, texel: vec2f) -> vec4f {
    var depths = vec4f(0.0);
    var span = 0.5;
    for (var halving = 0; halving < STND_DEPTH_STEPS; halving++) {
        depths += span * stnd_are_above(layer, texel, depths + span);
        span /= 2.0;
    }
    return depths / (1.0 - 2.0 * span);
}

// The shade that a veil's texel casts on a depth. Only the highest byte of a word can be found, so
// a receiver among the casters gets the first one's shade.
fn stnd_veil_shade(map: StndMap, layer: u32, texel: vec2f, depth: f32) -> f32 {
    if stnd_is_above(layer, texel, depth) == 0.0 {
        return 0.0;
    }
    let word = texel + vec2f(stnd_is_above(layer, texel + vec2f(1.0, 0.0), depth), 1.0);
    var byte = 0.0;
    for (var span = 128.0; span >= 1.0; span /= 2.0) {
        byte += span * stnd_is_above(layer, word, (byte + span) / 256.0 - 0.5 / STND_WORD_VALUES);
    }
    return byte / 255.0;
}

fn stnd_blurred_veil_shade(map: StndMap, tile: StndTile, halved: StndFootprint, spread: f32) -> f32 {
    return stnd_veil_tap(map, tile, halved, halved.texel);
}

fn stnd_peak_depth(layer: u32, texel: vec2f) -> f32 {
    return 1.0;
}

// Each texel's rise is taken to be that of the receiver's own planes.
fn stnd_quad(map: StndMap, footprint: StndFootprint, corner: vec2f) -> StndQuad {
    let texel = stnd_within(map, corner, 2.0);
    let offset = stnd_offset_to(footprint, texel);
    // Half way up the texel over which a soft filter's caster would set in.
    let onset = select(0.5, 0.0, stnd_is_hard(map));
    let depths = stnd_depths_at(footprint, stnd_least_rise(footprint, offset) + onset);
    return StndQuad(stnd_own_rise(footprint, offset), stnd_are_above(map.tile_layer, map.tile_corner + texel, depths));
}

// How far above the receiver the block's nearest caster is, as far as `stnd_trusted_light` can tell
// the difference. That is the one whose texel lies furthest toward the sun along the ground.
fn stnd_nearest_blocker(map: StndMap, footprint: StndFootprint, corner: vec2f, block: StndBlock) -> f32 {
    var rises = block.rise;
    var blocked = block.blocked;
    var lowest = -1.0;
    var highest = 0.0;
    var nearest = vec2u(0u);
    for (var quad = 0u; quad < 4u; quad++) {
        for (var part = 0u; part < 4u; part++) {
            let own = rises[quad][part];
            highest = max(highest, 2.0 * own);
            if blocked[quad][part] > 0.0 && own > lowest {
                lowest = own;
                nearest = 2u * vec2u(quad & 1u, quad >> 1u) + vec2u(part & 1u, part >> 1u);
            }
        }
    }
    let texel = map.tile_corner + corner + vec2f(nearest);
    for (var halving = 0; halving < STND_BLOCKER_STEPS; halving++) {
        let middle = (lowest + highest) / 2.0;
        let is_above = stnd_is_above(map.tile_layer, texel, stnd_depths_at(footprint, vec4f(middle)).x);
        lowest = mix(lowest, middle, is_above);
        highest = mix(middle, highest, is_above);
    }
    return max(highest, 1.0);
}

// The share of the sun that a map's casters let through. PCSS is taken for the soft filter.
fn stnd_filter(map: StndMap, on_facet: StndFootprint, light: StndPenumbra) -> f32 {
    var footprint = on_facet;
    if stnd_may_show_facets(footprint) {
        // There is no cheap way to find the blocker, so it may be as high as can be.
        footprint = stnd_clear_of_facets(map, footprint, 1e20);
    }
    if stnd_is_hard(map) {
        return stnd_hard_filter(map, footprint);
    }
    let corner = stnd_block_corner(map, footprint);
    var block = stnd_block_at(map, footprint, corner);
    let blocked_count = stnd_total(block.blocked * vec4f(1.0));
    if blocked_count == 0.0 || blocked_count == 16.0 {
        return f32(blocked_count == 0.0);
    }
    let nearest = vec4f(stnd_nearest_blocker(map, footprint, corner, block));
    block.rise = mat4x4f(
        mix(block.rise[0], nearest, block.blocked[0]),
        mix(block.rise[1], nearest, block.blocked[1]),
        mix(block.rise[2], nearest, block.blocked[2]),
        mix(block.rise[3], nearest, block.blocked[3]),
    );
    return stnd_box_filter(block);
}
