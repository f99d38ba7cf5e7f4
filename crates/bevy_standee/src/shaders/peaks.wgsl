// Either pass of the peaks. `render/peaks.rs` sends its arguments in the draw's first vertex and
// instance.

#import bevy_standee::core

@group(0) @binding(0) var source: texture_2d_array<f32>;
@group(0) @binding(1) var source_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    // Where the source's first cell lies in the target.
    @location(0) @interpolate(flat, either) origin: vec2u,
    // The source's layer, the scale, and one more than the margin.
    @location(1) @interpolate(flat, either) numbers: vec3u,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) origin: u32) -> Corner {
    let corner = vec2f(f32(index % 3u == 1u), f32(index % 3u == 2u)) * 4.0 - 1.0;
    let numbers = (vec3u(index / 3u) >> vec3u(0u, 8u, 16u)) & vec3u(0xffu);
    return Corner(vec4f(corner, 0.0, 1.0), core::standee_halves(origin), numbers);
}

@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
    let cell = vec2i(in.clip.xy) - vec2i(in.origin);
    return core::standee_peak(source, source_sampler, in.numbers.x, cell, i32(in.numbers.y), i32(in.numbers.z) - 1);
}
