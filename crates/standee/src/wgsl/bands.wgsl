// Passing over the characters' maps that are nowhere near a point. `BandData` says how.

// A bit for each map that reaches a band.
fn stnd_band_list(band: u32) -> vec2u {
    let words = stnd_band_words(2u + band / 2u);
    return select(words.xy, words.zw, band % 2u == 1u);
}

// The maps that may hold a point, and then the sun's alone. Both are empty if there are no bands.
fn stnd_maps_near(position: vec3f) -> vec4u {
    if !STND_USES_OUTSIDE_MAPS {
        return vec4u();
    }
    let axes = mat2x4f(bitcast<vec4f>(stnd_band_words(0u)), bitcast<vec4f>(stnd_band_words(1u)));
    if all(axes[0] == vec4f()) {
        return vec4u();
    }
    let bands = vec2u(clamp(vec4f(position, 1.0) * axes, vec2f(0.0), vec2f(f32(STND_BANDS - 1u))));
    return vec4u(stnd_band_list(bands.x) & stnd_band_list(STND_BANDS + bands.y), stnd_band_list(0u));
}

// The first map of a list from `start` on, or 64.
fn stnd_first_listed(list: vec2u, start: u32) -> u32 {
    let later = select(list & vec2u(0xffffffffu << (start % 32u), 0xffffffffu), vec2u(0u, list.y & (0xffffffffu << (start % 32u))), start >= 32u);
    let word = select(later.x, later.y, later.x == 0u);
    // Its lowest bit's exponent. WebGL 2 can't count zeros.
    let bit = (bitcast<u32>(f32(word & (0u - word))) >> 23u) - 127u;
    return select(bit + 32u * u32(later.x == 0u), 64u, word == 0u || start >= 64u);
}

// The first step of the walk from `step` on whose map is `near`. The steps go through the `listed`
// maps, and then through the sun's again.
fn stnd_next_step(near: vec4u, listed: u32, step: u32) -> u32 {
    if (near.z | near.w) == 0u {
        return step;
    }
    let next = stnd_first_listed(near.xy, step);
    if next < listed {
        return next;
    }
    return listed + stnd_first_listed(near.zw, step - min(step, listed));
}
