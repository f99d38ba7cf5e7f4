// The filters of a host that can read its depths, with their early ways out.

// The soft filter's 4 × 4 texels.
struct StndNearby {
    // The first texel.
    corner: vec2f,
    // A quad to each column.
    depths: mat4x4f,
}

fn stnd_nearby(map: StndMap, footprint: StndFootprint) -> StndNearby {
    let corner = stnd_block_corner(map, footprint);
    let texel = map.tile_corner + corner;
    let depths = mat4x4f(
        stnd_depths(map.tile_layer, texel),
        stnd_depths(map.tile_layer, texel + vec2f(2.0, 0.0)),
        stnd_depths(map.tile_layer, texel + vec2f(0.0, 2.0)),
        stnd_depths(map.tile_layer, texel + vec2f(2.0, 2.0)),
    );
    return StndNearby(corner, depths);
}

fn stnd_highest_rise(footprint: StndFootprint, nearby: StndNearby) -> f32 {
    let depths = nearby.depths;
    return stnd_rise_of(footprint, stnd_greatest(max(max(depths[0], depths[1]), max(depths[2], depths[3]))));
}

// Whether none of them is above the receiver's surface, which leaves it wholly lit. That is so for
// most pixels, and takes a fraction of the filter's work to find.
fn stnd_is_in_the_open(footprint: StndFootprint, nearby: StndNearby) -> bool {
    let plane = footprint.surface;
    let depths = nearby.depths;
    // Each texel's depth, carried along the surface's slope to the first texel.
    let slope = plane.xy / footprint.height_per_depth;
    let top_row = max(depths[0], depths[1] - 2.0 * slope.x);
    let bottom_row = max(depths[2], depths[3] - 2.0 * slope.x);
    let carried = stnd_greatest(max(top_row, bottom_row - 2.0 * slope.y) - vec4f(0.0, slope.x, slope.y, slope.x + slope.y));
    var is_open = stnd_rise_of(footprint, carried) <= plane.z + dot(plane.xy, stnd_offset_to(footprint, nearby.corner));
    if footprint.is_card || footprint.has_floor {
        let highest = stnd_highest_rise(footprint, nearby);
        is_open = (is_open & (!footprint.is_card | (highest <= footprint.headroom))) | (highest <= footprint.floor);
    }
    return is_open;
}

// Whether each of them is clear above both of the receiver's planes, which leaves it wholly shaded.
fn stnd_is_in_the_umbra(footprint: StndFootprint, nearby: StndNearby) -> bool {
    let depths = nearby.depths;
    let lowest = -stnd_greatest(-min(min(depths[0], depths[1]), min(depths[2], depths[3])));
    let surface = footprint.surface.z + 2.0 * (abs(footprint.surface.x) + abs(footprint.surface.y));
    let support = footprint.support.z + 2.0 * (abs(footprint.support.x) + abs(footprint.support.y));
    let ended = select(surface, min(surface, footprint.headroom), footprint.is_card);
    return stnd_rise_of(footprint, lowest) >= max(max(ended, support), footprint.floor) + 1.0;
}

fn stnd_quad(map: StndMap, footprint: StndFootprint, corner: vec2f) -> StndQuad {
    let texel = stnd_within(map, corner, 2.0);
    return stnd_compared(footprint, stnd_offset_to(footprint, texel), stnd_depths(map.tile_layer, map.tile_corner + texel));
}

// The depths of a quad that is `offset` from the receiver, against it.
fn stnd_compared(footprint: StndFootprint, offset: vec2f, depths: vec4f) -> StndQuad {
    let rise = depths * footprint.height_per_depth - footprint.height;
    // A caster sets in over one texel of height. A step would show the facets of a mesh whose
    // detail is finer than the map.
    return StndQuad(rise, saturate(rise - stnd_least_rise(footprint, offset)));
}

fn stnd_block(footprint: StndFootprint, nearby: StndNearby) -> StndBlock {
    let offset = stnd_offset_to(footprint, nearby.corner);
    let a = stnd_compared(footprint, offset, nearby.depths[0]);
    let b = stnd_compared(footprint, offset + vec2f(2.0, 0.0), nearby.depths[1]);
    let c = stnd_compared(footprint, offset + vec2f(0.0, 2.0), nearby.depths[2]);
    let d = stnd_compared(footprint, offset + vec2f(2.0, 2.0), nearby.depths[3]);
    return stnd_block_of(footprint, nearby.corner, a, b, c, d);
}

// The share of the light that a map's casters let through, by the map's own filter. Each step is
// dearer than the last, and fewer pixels reach it.
fn stnd_filter(map: StndMap, on_facet: StndFootprint, light: StndPenumbra) -> f32 {
    var footprint = on_facet;
    if stnd_is_hard(map) {
        if stnd_may_show_facets(footprint) {
            footprint = stnd_clear_of_facets(map, footprint, stnd_highest_rise(footprint, stnd_nearby(map, footprint)));
        }
        return stnd_hard_filter(map, footprint);
    }
    var nearby = stnd_nearby(map, footprint);
    let is_in_the_open = stnd_is_in_the_open(footprint, nearby);
    let search_end = stnd_search_end(map, footprint, light);
    if is_in_the_open && search_end <= STND_SEARCH_START {
        return 1.0;
    }
    if stnd_may_show_facets(footprint) {
        footprint = stnd_clear_of_facets(map, footprint, stnd_highest_rise(footprint, nearby));
        nearby = stnd_nearby(map, footprint);
    }
    // A caster that is this near hides the whole light, whatever lies further off.
    let is_near = stnd_highest_rise(footprint, nearby) * light.spread <= STND_NARROWEST_EDGE;
    if (search_end <= STND_SEARCH_START || is_near) && stnd_is_in_the_umbra(footprint, nearby) {
        return 0.0;
    }
    var own_light = 1.0;
    var near: StndNearBlockers;
    // The block is done with before the search starts, so that the two don't need registers at once.
    if !STND_USES_PCSS || !is_in_the_open {
        let block = stnd_block(footprint, nearby);
        if stnd_is_pcss(map) {
            near = stnd_near_blockers(map, light, block);
        }
        own_light = stnd_box_filter(block);
        if !stnd_is_pcss(map) {
            return own_light;
        }
    }
    return stnd_pcss_filter(map, footprint, light, near, own_light, search_end);
}

// 1 for each of 2 × 2 texels that is above its own depth, and otherwise 0.
fn stnd_are_above(layer: u32, texel: vec2f, depths: vec4f) -> vec4f {
    return 1.0 - step(stnd_depths(layer, texel), depths);
}

// The shade that a veil's texel casts on a depth: that of the slices which lie wholly in front.
fn stnd_veil_shade(map: StndMap, layer: u32, texel: vec2f, depth: f32) -> f32 {
    let words = stnd_depths(layer, texel);
    let behind_first = stnd_slices_behind_first(map, 0.0, words.xy, depth);
    let slice = u32(behind_first);
    let word = u32(select(words.z, words.w, slice >= 3u) * STND_WORD_VALUES);
    let byte = (word >> (8u * (2u - min(slice, 5u - slice)))) & 0xffu;
    return select(0.0, f32(byte) / 255.0, depth < words.x);
}
