// As in `gather.wgsl`, without `textureGather`, which WebGL 2 lacks.
fn standee_gather(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, texel: vec2i) -> vec4f {
    let corners = clamp(vec4i(texel, texel + 1), vec4i(0), vec2i(textureDimensions(depths)).xyxy - 1);
    return vec4f(
        textureLoad(depths, corners.xy, layer, 0).r,
        textureLoad(depths, corners.zy, layer, 0).r,
        textureLoad(depths, corners.xw, layer, 0).r,
        textureLoad(depths, corners.zw, layer, 0).r,
    );
}
