// Drawing half-clear casters into a map's veil, in any order. It is a deep opacity map (Yuksel and
// Keyser, 2008): at each texel, the span from the first caster to the last is cut into slices, and
// the light that is left is kept for each.
//
// The casters are drawn twice with one pipeline, which multiplies colours and keeps the least
// alpha. The first pass is for its alphas, which are the span, and the second for its colours.

// The share of the meshes' depth by which the spans start behind them.
const STND_VEIL_SINK = 1e-3;
// Spans are moved from the light by more than a 16-bit float is rounded by, so that a caster is
// never found in front of itself.
const STND_VEIL_ROUNDING = 0.998;

struct StandeeHalfClear {
    // The light left behind the first three slices, and the last caster's rise.
    @location(0) front: vec4f,
    // That behind the sixth, fifth and fourth, and the first caster's rise, negated.
    @location(1) back: vec4f,
    // A fragment is dropped if this equals that of the one before it, so a character's layers
    // count once.
    @builtin(frag_depth) layer: f32,
}

// The depth that a texel's rises are measured from.
fn stnd_veil_base(casting: StndCasting, bare: texture_2d<u32>, texel: vec2u) -> f32 {
    return stnd_bare_depth(bare, casting.scratch_corner + texel) * (1.0 - STND_VEIL_SINK);
}

// The first and the last caster's rise, from a pass's results.
fn stnd_veil_span(front: vec4f, back: vec4f) -> vec2f {
    return vec2f(-back.a, front.a) * STND_VEIL_ROUNDING;
}

// `front` and `back` are what the first pass has drawn.
fn stnd_half_clear(
    casting: StndCasting,
    bare: texture_2d<u32>,
    front: texture_2d<f32>,
    back: texture_2d<f32>,
    frag_coord: vec4f,
    alpha: f32,
    layer: f32,
) -> StandeeHalfClear {
    let texel = vec2u(frag_coord.xy);
    let base = stnd_veil_base(casting, bare, texel);
    let rise = clamp((saturate(frag_coord.z) - base) * casting.veil_scale, 0.0, STND_HIGHEST_RISE);
    let span = stnd_veil_span(textureLoad(front, texel, 0), textureLoad(back, texel, 0));
    let shade = saturate(alpha);
    let slices = vec3f(stnd_slices_behind_first(casting.map, base * casting.veil_scale, span, rise));
    return StandeeHalfClear(
        vec4f(1.0 - shade * step(slices, vec3f(0.0, 1.0, 2.0)), rise),
        vec4f(1.0 - shade * step(slices, vec3f(5.0, 4.0, 3.0)), -rise),
        layer,
    );
}

// A `layer` for all that stands on one pivot and has one `salt`.
fn stnd_layer_of(pivot: vec3f, salt: u32) -> f32 {
    let bits = bitcast<vec3u>(pivot);
    var hash = salt;
    for (var axis = 0; axis < 3; axis++) {
        hash = (hash ^ bits[axis]) * 0x9e3779b1u;
        hash ^= hash >> 15u;
    }
    return (f32(hash >> 10u) + 0.5) / 4194304.0;
}

