// Copies shifted depths, which a texture copy cannot. The draw's first vertex carries the source
// layer and its instance the shift, which saves a uniform.

@group(0) @binding(0) var source: texture_2d_array<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) shift_and_layer: vec3i,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) shift: u32) -> Corner {
    let corner = vec2f(vec2u(index % 3u & 1u, index % 3u >> 1u)) * 4.0 - 1.0;
    let shift_and_layer = vec3u(shift & 0x7fffu, shift >> 15u, index / 3u);
    return Corner(vec4f(corner, 0.0, 1.0), vec3i(shift_and_layer) - vec3i(16384, 16384, 0));
}

@fragment
fn fragment(corner: Corner) -> @builtin(frag_depth) f32 {
    let texel = vec2i(corner.clip.xy) + corner.shift_and_layer.xy;
    if any(vec2u(texel) >= textureDimensions(source)) {
        return 0.0;
    }
    return textureLoad(source, texel, corner.shift_and_layer.z, 0).r;
}
