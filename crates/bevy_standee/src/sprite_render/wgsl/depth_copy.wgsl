// Keeps a camera's depths as they are before anything transparent, and puts them back.

#ifdef SPRITE_MULTISAMPLED
@group(0) @binding(0) var source: texture_multisampled_2d<f32>;
#else
@group(0) @binding(0) var source: texture_2d<f32>;
#endif

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn keep(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2u(at.xy), 0);
}

@fragment
fn restore(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(source, vec2u(at.xy), 0).x;
}
