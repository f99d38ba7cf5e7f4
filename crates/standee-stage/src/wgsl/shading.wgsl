// The lighting that meshes and sprites share.

// `Show` in Rust.
override SHOW = 0u;
const SHOW_COLOR = 0u;
const SHOW_SHADOW = 1u;
const SHOW_MAPS = 3u;
const SHOW_LAMPS = 4u;
// For sprites, one of the library's `STANDEE_PASS_` kinds.
override SPRITE_PASS = 0u;

// The camera. Local positions are offsets from it.
struct Eye {
    clip_from_local: mat4x4f,
    position: vec3f,
}

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
    // Its place among those that cast shadows, or -1.
    casting_index: i32,
    // Zero for a point light.
    direction: vec3f,
    // At the rim, and where it is at full strength.
    cone_cosines: vec2f,
}

struct Lighting {
    sunlight: vec3f,
    lamp_count: u32,
    ambient: vec3f,
    haze_per_meter: f32,
    zenith: vec3f,
    aspect: f32,
    horizon: vec3f,
    sky_from_clip: mat3x3f,
    lamps: array<Lamp, MAX_LAMPS>,
}

@group(1) @binding(0) var<uniform> eye: Eye;
@group(1) @binding(1) var<uniform> lighting: Lighting;

// A lamp's part in the lamps' view.
fn lamp_sums(lamp: Lamp, position: vec3f, slant: f32, visibility: f32) -> vec2f {
    let offset = position - lamp.position;
    let cone = vec2f(dot(normalize(offset), lamp.direction), lamp.cone_cosines.x);
    return standee_lamp_sums(dot(offset, offset), 1.0 / (lamp.range * lamp.range), cone, slant * f32(lamp.casting_index >= 0), visibility);
}

// What a lamp gives at a point, before shadows and N·L.
fn lamp_light(lamp: Lamp, position: vec3f) -> vec3f {
    let offset = position - lamp.position;
    let squared = dot(offset, offset);
    let window = saturate(1.0 - pow(squared / (lamp.range * lamp.range), 2.0));
    let cone = smoothstep(lamp.cone_cosines.x, lamp.cone_cosines.y, dot(normalize(offset), lamp.direction));
    // The floor is the flame's own size: without it, what touches a lantern burns white.
    return lamp.color * window * window * cone / max(squared, 0.25);
}

fn is_shadowed(lamp: Lamp, position: vec3f) -> bool {
    return lamp.casting_index >= 0 && distance(lamp.position, position) <= lamp.range;
}

fn lamp_visibility(lamp: Lamp, receiver: StandeeReceiver) -> f32 {
    if !is_shadowed(lamp, receiver.position) {
        return 1.0;
    }
    return standee_lamp_light(u32(lamp.casting_index), receiver);
}

// What to write for some light. The colour view's texture encodes sRGB itself, after it blends.
fn encode(linear: vec3f) -> vec3f {
    // Bright colours roll off rather than clip.
    let over = max(linear - 0.8, vec3f(0.0));
    let color = linear - over + over / (1.0 + 5.0 * over);
    if SHOW == SHOW_COLOR {
        return color;
    }
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color < vec3f(0.0031308));
}

// A lit surface's colour in the picture.
fn through_haze(color: vec3f, position: vec3f) -> vec3f {
    return encode(mix(lighting.horizon, color, exp2(-lighting.haze_per_meter * distance(position, eye.position))));
}

// A pixel of the shadow or the coverage view.
fn debug_color(receiver: StandeeReceiver, diffuse: f32, visibility: f32) -> vec4f {
    if SHOW == SHOW_SHADOW {
        return vec4f(vec3f(visibility), 1.0);
    }
    return vec4f(encode(coverage_color(receiver) * (0.15 + 0.75 * diffuse * visibility)), 1.0);
}

