// The start of a shader that makes depths from another texture's. `draw_from_source` sends its
// arguments in the draw's first vertex and instance.

@group(0) @binding(0) var source: texture_2d_array<f32>;
@group(0) @binding(1) var source_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) numbers: vec2i,
    @location(1) @interpolate(flat, either) layer: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) numbers: u32) -> Corner {
    let corner = vec2f(f32(index % 3u == 1u), f32(index % 3u == 2u)) * 4.0 - 1.0;
    return Corner(vec4f(corner, 0.0, 1.0), vec2i(vec2u(numbers & 0x7fffu, numbers >> 15u)) - 16384, index / 3u);
}

