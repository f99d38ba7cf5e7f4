// Copies depths with a shift, which a texture copy cannot.
@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
    let texel = vec2u(vec2i(in.clip.xy) + in.shift);
    let size = textureDimensions(source);
    let depth = stnd_depth_at(source, source_sampler, in.numbers.x, vec2f(min(texel, size - 1u)));
    return select(depth, 0.0, any(texel >= size));
}
