// Copies depths with a shift, which a texture copy cannot.

@fragment
fn fragment(corner: Corner) -> @builtin(frag_depth) f32 {
    let texel = vec2i(corner.clip.xy) + corner.numbers;
    if any(vec2u(texel) >= textureDimensions(source)) {
        return 0.0;
    }
    return textureLoad(source, texel, corner.layer, 0).r;
}
