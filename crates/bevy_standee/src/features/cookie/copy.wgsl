// Writes a cookie's red as depth, and its first row and column again after its last.

@group(0) @binding(0) var cookie: texture_2d<f32>;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) size: vec2u,
}

// The instance's index holds the copy's width and height.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) packed_size: u32) -> Vertex {
    let size = vec2u(packed_size & 0xffffu, packed_size >> 16u);
    let uv = vec2f(vec2u(corner & 2u, (corner & 1u) * 2u));
    return Vertex(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv * vec2f(size + 1u), size);
}

@fragment
fn fragment(in: Vertex) -> @builtin(frag_depth) f32 {
    let texel = (vec2u(in.texel) % in.size) * textureDimensions(cookie) / in.size;
    return saturate(textureLoad(cookie, texel, 0).r);
}
