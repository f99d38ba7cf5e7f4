// The filters of a host that can read its depths: the early ways out, and PCSS.

// Texels. Nearer than this, PCSS finds its blockers among the soft filter's texels.
const STND_SEARCH_START = 2.0;
// Texels. An edge that is drawn narrower shows the map's steps.
const STND_NARROWEST_EDGE = 1.5;

// The taps with which PCSS looks for half-clear casters.
const STND_VEIL_SEARCH_TAPS = 24.0;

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

// The radii in texels of the penumbrae of casters that rise so far.
fn stnd_penumbra_radii(map: StndMap, light: StndPenumbra, rise: vec4f) -> vec4f {
    return clamp(rise * light.spread, vec4f(0.0), vec4f(map.widest_radius));
}

// How many texels aside a caster that rises so far still counts: twice its own radius.
fn stnd_caster_reach(light: StndPenumbra, rise: f32) -> f32 {
    return 2.0 * light.spread * rise + 1.0;
}

// How many texels out the search for blockers must go.
fn stnd_search_end(map: StndMap, footprint: StndFootprint, light: StndPenumbra) -> f32 {
    let peak_rise = stnd_rise_of(footprint, light.peak_depth);
    let end = min(1.3 * map.widest_radius, stnd_caster_reach(light, peak_rise));
    return select(0.0, end, stnd_is_pcss(map) && peak_rise > footprint.floor);
}

// The sum of the blockers' weighted radii and of their weights, over the soft filter's texels.
fn stnd_near_blockers(map: StndMap, light: StndPenumbra, block: StndBlock) -> vec2f {
    let radii = mat4x4f(
        block.blocked[0] * stnd_penumbra_radii(map, light, block.rise[0]),
        block.blocked[1] * stnd_penumbra_radii(map, light, block.rise[1]),
        block.blocked[2] * stnd_penumbra_radii(map, light, block.rise[2]),
        block.blocked[3] * stnd_penumbra_radii(map, light, block.rise[3]),
    );
    return vec2f(stnd_box_sum(block, radii), stnd_box_sum(block, block.blocked));
}

// 1 for casters whose penumbrae come near a receiver that is `reach` texels aside, down to 0. That also
// leaves out the receiver's own curves.
fn stnd_nearness(radii: vec4f, reach: f32) -> vec4f {
    return saturate((2.0 * radii + 1.0 - reach) / (0.7 * radii + 0.5));
}

// Those sums over the casters further out that can reach the receiver.
fn stnd_far_blockers(map: StndMap, footprint: StndFootprint, light: StndPenumbra, end: f32) -> vec2f {
    // Taps thin out with distance, as the casters that matter there must be thicker.
    let sparseness = inverseSqrt(map.most_taps);
    var direction = vec2f(1.0, 0.0);
    var sums = vec2f(0.0);
    for (var reach = STND_SEARCH_START; reach < end; reach += sparseness * max(9.0, 0.25 * reach)) {
        let texel = stnd_within(map, floor(footprint.texel - 0.5 + direction * reach), 2.0);
        let depths = stnd_depths(map.tile_layer, map.tile_corner + texel);
        // Most taps find nothing that reaches so far.
        if stnd_caster_reach(light, stnd_rise_of(footprint, stnd_greatest(depths))) > reach {
            let quad = stnd_compared(footprint, stnd_offset_to(footprint, texel), depths);
            let radii = stnd_penumbra_radii(map, light, quad.rise);
            let weights = quad.blocked * stnd_nearness(radii, reach);
            sums += vec2f(dot(radii, weights), stnd_total(weights));
        }
        direction = stnd_turned(direction);
    }
    return sums;
}

// PCSS's radius, from the blockers' mean distance (Fernando, "Percentage-Closer Soft Shadows", 2005).
fn stnd_blockers_radius(sums: vec2f) -> f32 {
    return sums.x / max(sums.y, 1e-9);
}

// The lit share of a disc, from bilinear taps on a sunflower spiral (Vogel, 1979). The spiral is
// the same for every pixel, so there is no grain for a temporal filter to hide.
fn stnd_disc_filter(map: StndMap, footprint: StndFootprint, light: StndPenumbra, radius: f32, own_light: f32) -> f32 {
    // The last tap fades in, so the result is continuous in the radius.
    let count = min(8.0 + 1.2 * radius * radius, map.most_taps);
    let blocker_rise = radius / light.spread;
    var direction = vec2f(1.0, 0.0);
    // Where few taps count, its own texels decide, and no crumb of shade from rounding does.
    var lit_and_shade = 0.02 * vec2f(own_light, 1.0 - own_light);
    // An uneven step keeps drivers from unrolling the loop, which would cost the whole shader registers.
    for (var index = 0.0; index < count; index += min(count - index, 1.0)) {
        let weight = min(count - index, 1.0);
        let reach = radius * sqrt((index + 0.5 * weight) / count);
        let tap = footprint.texel - 0.5 + direction * reach;
        let corner = floor(tap);
        let quad = stnd_quad(map, footprint, corner);
        // A caster that is too low to shade from so far aside counts neither way.
        let shade = stnd_bilinear(quad.blocked * stnd_nearness(stnd_penumbra_radii(map, light, quad.rise), reach), tap - corner);
        let lit = (1.0 - stnd_bilinear(quad.blocked, tap - corner)) * stnd_tap_trust(footprint, corner, blocker_rise);
        lit_and_shade += weight * vec2f(lit, shade);
        direction = stnd_turned(direction);
    }
    return lit_and_shade.x / (lit_and_shade.x + max(lit_and_shade.y - 0.01, 0.0));
}

// How much of the change from the first of four lines of texels to the last is undone on the way.
fn stnd_reversals(lines: mat4x4f) -> f32 {
    let steps = abs(lines[1] - lines[0]) + abs(lines[2] - lines[1]) + abs(lines[3] - lines[2]);
    return stnd_total(steps - abs(lines[3] - lines[0])) / 2.0;
}

// 1 for a block that holds a single edge, which no row or column crosses twice, down to 0.
fn stnd_singleness(block: StndBlock) -> f32 {
    let quads = block.blocked;
    let rows = mat4x4f(
        vec4f(quads[0].xy, quads[1].xy),
        vec4f(quads[0].zw, quads[1].zw),
        vec4f(quads[2].xy, quads[3].xy),
        vec4f(quads[2].zw, quads[3].zw),
    );
    return 1.0 - saturate(stnd_reversals(rows) + stnd_reversals(transpose(rows)));
}

// The soft filter's light, for a penumbra that is narrower. Steepening keeps the smooth outline that a
// narrower filter would lose. It is for a single edge: it would erase a thread's shadow.
fn stnd_steepened(soft_light: f32, radius: f32, singleness: f32) -> f32 {
    let width = max(STND_SOFT_WIDTH * radius / STND_SOFT_RADIUS, STND_NARROWEST_EDGE);
    return saturate(0.5 + (soft_light - 0.5) * mix(1.0, STND_SOFT_WIDTH / width, singleness));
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
    var sums = vec2f(0.0);
    var singleness = 0.0;
    // The block is done with before the search starts, so that the two don't need registers at once.
    if !STND_USES_PCSS || !is_in_the_open {
        let block = stnd_block(footprint, nearby);
        if stnd_is_pcss(map) {
            sums = stnd_near_blockers(map, light, block);
            singleness = stnd_singleness(block);
        }
        own_light = stnd_box_filter(block);
        if !stnd_is_pcss(map) {
            return own_light;
        }
    }
    let radius = stnd_blockers_radius(sums + stnd_far_blockers(map, footprint, light, search_end));
    if radius <= STND_SOFT_RADIUS {
        return stnd_steepened(own_light, radius, singleness);
    }
    return stnd_disc_filter(map, footprint, light, radius, own_light);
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

// The radius in a veil's texels by which PCSS blurs it, beyond what blending them does.
fn stnd_veil_penumbra(map: StndMap, tile: StndTile, halved: StndFootprint, spread: f32) -> f32 {
    if !stnd_is_pcss(map) {
        return 0.0;
    }
    let widest = map.widest_radius / 2.0;
    var direction = vec2f(1.0, 0.0);
    var sums = vec2f(0.0);
    for (var index = 0.0; index < STND_VEIL_SEARCH_TAPS; index += 1.0) {
        let reach = pow(widest + 1.0, index / STND_VEIL_SEARCH_TAPS) - 1.0;
        let corner = stnd_overlay_corner(map, halved.texel + direction * reach + 0.5);
        let first = stnd_depths(tile.layer, tile.corner + 2.0 * corner).x;
        let radius = min(stnd_rise_of(halved, first) * spread, widest);
        let counts = first > stnd_overlay_floors(halved, corner).x && reach <= 1.5 * radius;
        sums += vec2f(radius, 1.0) * f32(counts);
        direction = stnd_turned(direction);
    }
    let radius = sums.x / max(sums.y, 1.0);
    return sqrt(max(radius * radius - 0.75, 0.0));
}

