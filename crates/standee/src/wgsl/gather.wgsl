// Reading depths that are bound as plain floats.

fn stnd_depth_at(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2f) -> f32 {
    return textureLoad(depths, vec2i(texel), layer, 0).r;
}

// The 2 × 2 depths whose top left is `texel`, row by row. Any beyond the texture, which is square,
// repeat its edge.
fn stnd_gather(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2f) -> vec4f {
    return textureGather(0, depths, nearest, (texel + 1.0) * (1.0 / f32(textureDimensions(depths).x)), layer).wzxy;
}
