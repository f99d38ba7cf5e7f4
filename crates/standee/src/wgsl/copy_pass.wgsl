// Copies depths with a shift, which a texture copy cannot.
@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
    let texel = vec2u(vec2i(in.clip.xy) + in.shift);
    let size = textureDimensions(source);
    return select(textureLoad(source, min(texel, size - 1u), in.numbers.x, 0).r, 0.0, any(texel >= size));
}
