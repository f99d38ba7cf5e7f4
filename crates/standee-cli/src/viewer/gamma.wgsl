// Copies an sRGB texture's bytes: reading it has decoded them.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = textureLoad(picture, vec2u(pixel.xy), 0).rgb;
    let encoded = select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
    return vec4f(encoded, 1.0);
}
