// `gather.wgsl` for WebGL 2. That has no `textureGather`, and reads a depth texture as zeros unless
// it comes with a sampler that doesn't filter.

fn stnd_depth_at(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2i) -> f32 {
    return textureSampleLevel(depths, nearest, (vec2f(texel) + 0.5) / vec2f(textureDimensions(depths)), layer, 0.0).r;
}

fn stnd_gather(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2i) -> vec4f {
    return vec4f(
        stnd_depth_at(depths, nearest, layer, texel),
        stnd_depth_at(depths, nearest, layer, texel + vec2i(1, 0)),
        stnd_depth_at(depths, nearest, layer, texel + vec2i(0, 1)),
        stnd_depth_at(depths, nearest, layer, texel + vec2i(1, 1)),
    );
}
