// The order in which a lookup tries the maps.
//
// A character's map holds only the casters near it. So where one serves, the walk goes on through the
// outside maps and then the sun's again, for the casters beyond. It passes over the characters' maps
// that are nowhere near its point, by their `BandData`.

struct StndWalk {
    // The map to try now, unless the walk is over.
    index: u32,
    is_over: bool,
    stage: u32,
    // A bit for each map that is left to try after it.
    left: vec2u,
}

fn stnd_low_bits(count: u32) -> u32 {
    return select((1u << (count % 32u)) - 1u, 0xffffffffu, count >= 32u);
}

// A bit for each of the first so many maps.
fn stnd_first_maps(count: u32) -> vec2u {
    return vec2u(stnd_low_bits(count), stnd_low_bits(count - min(count, 32u)));
}

// A bit for each map that may reach a band.
fn stnd_band_list(band: u32) -> vec2u {
    let words = stnd_band_words(2u + band / 2u);
    return ~select(words.xy, words.zw, band % 2u == 1u);
}

// At the first of some maps.
fn stnd_walk_through(maps: vec2u, stage: u32) -> StndWalk {
    let lowest = maps & (vec2u(0u) - maps);
    let bit = vec2u(lowest.x, select(0u, lowest.y, lowest.x == 0u));
    // From that bit's exponent. WebGL 2 can't count zeros.
    let index = (bitcast<u32>(f32(bit.x | bit.y)) >> 23u) - select(127u, 95u, bit.x == 0u);
    return StndWalk(index, (bit.x | bit.y) == 0u, stage, maps ^ bit);
}

fn stnd_start_walk(sun: StandeeSun, position: vec3f) -> StndWalk {
    if !STND_USES_OUTSIDE_MAPS || sun.map_count == 0u {
        return StndWalk(0u, sun.map_count == 0u, STND_WALK_SERVING, vec2u());
    }
    let axes = mat2x4f(bitcast<vec4f>(stnd_band_words(0u)), bitcast<vec4f>(stnd_band_words(1u)));
    let bands = vec2u(clamp(vec4f(position, 1.0) * axes, vec2f(0.0), vec2f(f32(STND_BANDS - 1u))));
    let near = stnd_band_list(bands.x) & stnd_band_list(STND_BANDS + bands.y);
    return stnd_walk_through(near & stnd_first_maps(sun.map_count + sun.outside_count), STND_WALK_SERVING);
}

// `is_covered` once the maps so far have taken on all of the point's shadow. `looks_beyond` while
// characters' maps have left any of it lit.
fn stnd_walk_on(sun: StandeeSun, walk: StndWalk, is_covered: bool, looks_beyond: bool) -> StndWalk {
    if !STND_USES_OUTSIDE_MAPS {
        let is_last = !STND_USES_MANY_MAPS || walk.index + 1u >= sun.map_count;
        return StndWalk(walk.index + 1u, is_covered || is_last, STND_WALK_SERVING, vec2u());
    }
    let serving = stnd_first_maps(sun.map_count);
    var left = walk.left;
    var stage = walk.stage;
    var is_over = is_covered;
    if stage == STND_WALK_SERVING && (is_covered || all((left & serving) == vec2u(0u))) {
        left &= ~serving;
        stage = STND_WALK_OUTSIDE;
        is_over = !looks_beyond;
    }
    if !is_over && stage == STND_WALK_OUTSIDE && all(left == vec2u(0u)) {
        // No character's map reaches the first band.
        left = stnd_band_list(0u) & serving;
        stage = STND_WALK_SUNS_AGAIN;
    }
    return stnd_walk_through(select(left, vec2u(0u), is_over), stage);
}
