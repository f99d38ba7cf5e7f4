// The start of a pass that makes depths from another texture's. `DepthPass::ranges` packs its
// arguments into the draw's first vertex and instance, which saves a uniform.

@group(0) @binding(0) var source: texture_2d_array<f32>;
@group(0) @binding(1) var source_sampler: sampler;

const SHIFT_BIAS = 0x4000;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) shift: vec2i,
    // The source's layer, the scale, and one more than the margin.
    @location(1) @interpolate(flat, either) numbers: vec3u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) packed_shift: u32) -> Corner {
    let corner = vec2f(f32(index % 3u == 1u), f32(index % 3u == 2u)) * 4.0 - 1.0;
    let shift = vec2i(vec2u(packed_shift & 0x7fffu, packed_shift >> 15u)) - SHIFT_BIAS;
    let numbers = (vec3u(index / 3u) >> vec3u(0u, 8u, 16u)) & vec3u(0xffu);
    return Corner(vec4f(corner, 0.0, 1.0), shift, numbers);
}

