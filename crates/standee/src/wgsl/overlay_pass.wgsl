// Moves a map's overlays from the scratch textures into their tiles, as depths.

@group(0) @binding(0) var<uniform> casting: StndCasting;
@group(0) @binding(3) var bare: texture_2d<u32>;
@group(0) @binding(4) var front: texture_2d<f32>;
@group(0) @binding(5) var back: texture_2d<f32>;

// Three shades of a byte each, the first highest.
fn packed(light: vec3f) -> f32 {
    return dot(round(saturate(1.0 - light) * 255.0), vec3f(65536.0, 256.0, 1.0)) / STND_WORD_VALUES;
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) is_veil: u32,
}

// The first triangle is for the bare copy, and the second for the veil.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = vec2f(f32(index % 3u == 1u), f32(index % 3u == 2u)) * 4.0 - 1.0;
    return Corner(vec4f(corner, 0.0, 1.0), index / 3u);
}

@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
    if in.is_veil == 0u {
        return stnd_bare_depth(bare, vec2u(in.clip.xy) - casting.bare_corner + casting.scratch_corner);
    }
    // Each of a veil's texels takes 2 × 2 of the tile's.
    let place = vec2u(in.clip.xy) - casting.veil_corner;
    let texel = place / 2u;
    let own_front = textureLoad(front, texel, 0);
    let own_back = textureLoad(back, texel, 0);
    let span = stnd_veil_base(casting, bare, texel) + stnd_veil_span(own_front, own_back) / casting.veil_scale;
    let words = vec4f(span, packed(own_front.rgb), packed(own_back.rgb));
    return select(0.0, saturate(words[place.x % 2u + place.y % 2u * 2u]), own_back.r < 1.0);
}
