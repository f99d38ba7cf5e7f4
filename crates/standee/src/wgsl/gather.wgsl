// Reading depths that are bound as plain floats.

fn stnd_depth_at(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2i) -> f32 {
    return textureLoad(depths, texel, layer, 0).r;
}

// The 2 × 2 depths whose top left is `texel`, row by row. Any beyond the texture repeat its edge.
fn stnd_gather(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2i) -> vec4f {
    return textureGather(0, depths, nearest, vec2f(texel + 1) / vec2f(textureDimensions(depths)), layer).wzxy;
}
