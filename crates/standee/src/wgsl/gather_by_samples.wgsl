// `gather.wgsl` for WebGL 2. That has no `textureGather`, and reads a depth texture as zeros unless
// it comes with a sampler that doesn't filter.

fn stnd_depth_at(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2f) -> f32 {
    return textureSampleLevel(depths, nearest, (texel + 0.5) / vec2f(textureDimensions(depths)), layer, 0.0).r;
}

fn stnd_gather(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2f) -> vec4f {
    return vec4f(
        stnd_depth_at(depths, nearest, layer, texel),
        stnd_depth_at(depths, nearest, layer, texel + vec2f(1.0, 0.0)),
        stnd_depth_at(depths, nearest, layer, texel + vec2f(0.0, 1.0)),
        stnd_depth_at(depths, nearest, layer, texel + 1.0),
    );
}
