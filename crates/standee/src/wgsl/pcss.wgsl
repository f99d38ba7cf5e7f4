// Penumbrae that widen with the distance from their casters.

// Texels. Nearer than this, PCSS finds its blockers among the soft filter's texels.
const STND_SEARCH_START = 2.0;
// Texels. An edge that is drawn narrower shows the map's steps.
const STND_NARROWEST_EDGE = 1.5;

// The taps with which PCSS looks for half-clear casters.
const STND_VEIL_SEARCH_TAPS = 24.0;

// What PCSS learns from the soft filter's texels.
struct StndNearBlockers {
    // Of the blockers' weighted radii, and of their weights.
    sums: vec2f,
    singleness: f32,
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

fn stnd_near_blockers(map: StndMap, light: StndPenumbra, block: StndBlock) -> StndNearBlockers {
    if !STND_USES_PCSS {
        return StndNearBlockers();
    }
    let radii = mat4x4f(
        block.blocked[0] * stnd_penumbra_radii(map, light, block.rise[0]),
        block.blocked[1] * stnd_penumbra_radii(map, light, block.rise[1]),
        block.blocked[2] * stnd_penumbra_radii(map, light, block.rise[2]),
        block.blocked[3] * stnd_penumbra_radii(map, light, block.rise[3]),
    );
    return StndNearBlockers(vec2f(stnd_box_sum(block, radii), stnd_box_sum(block, block.blocked)), stnd_singleness(block));
}

// 1 for casters whose penumbrae come near a receiver that is `reach` texels aside, down to 0. That also
// leaves out the receiver's own curves.
fn stnd_nearness(radii: vec4f, reach: f32) -> vec4f {
    return saturate((2.0 * radii + 1.0 - reach) / (0.7 * radii + 0.5));
}

// The same sums over the casters further out that can reach the receiver.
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

// The share of the light that arrives, where the soft filter lets `own_light` through.
fn stnd_pcss_filter(map: StndMap, footprint: StndFootprint, light: StndPenumbra, near: StndNearBlockers, own_light: f32, search_end: f32) -> f32 {
    if !STND_USES_PCSS {
        return own_light;
    }
    let radius = stnd_blockers_radius(near.sums + stnd_far_blockers(map, footprint, light, search_end));
    if radius <= STND_SOFT_RADIUS {
        return stnd_steepened(own_light, radius, near.singleness);
    }
    return stnd_disc_filter(map, footprint, light, radius, own_light);
}

// The radius in a veil's texels by which PCSS blurs it, beyond what blending them does.
fn stnd_veil_penumbra(map: StndMap, tile: StndTile, halved: StndFootprint, spread: f32) -> f32 {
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

// As `stnd_veil_tap`, over that radius.
fn stnd_blurred_veil_shade(map: StndMap, tile: StndTile, halved: StndFootprint, spread: f32) -> f32 {
    if !STND_USES_PCSS {
        return 0.0;
    }
    let radius = stnd_veil_penumbra(map, tile, halved, spread);
    let count = min(1.0 + 8.0 * radius, map.most_taps / 4.0);
    var direction = vec2f(1.0, 0.0);
    var shade_and_weight = vec2f(0.0);
    for (var index = 0.0; index < count; index += 1.0) {
        let place = halved.texel + direction * radius * sqrt(index / count);
        var weight = min(count - index, 1.0);
        if radius > 0.0 {
            weight *= stnd_tap_trust(halved, floor(place - 0.5), radius / spread) + 1e-4;
        }
        shade_and_weight += weight * vec2f(stnd_veil_tap(map, tile, halved, place), 1.0);
        direction = stnd_turned(direction);
    }
    return shade_and_weight.x / shade_and_weight.y;
}
