// The greatest depth in a square. The first number is how many source texels make one of ours,
// and the second how many more to take in on each side, or -1 for no bound at all.

@fragment
fn fragment(corner: Corner) -> @builtin(frag_depth) f32 {
    let scale = corner.numbers.x;
    let margin = corner.numbers.y;
    let first = vec2i(corner.clip.xy) * scale - margin;
    let uv_per_texel = 1.0 / vec2f(textureDimensions(source));
    var peaks = vec4f(f32(margin < 0));
    for (var y = 1; y <= scale + 2 * margin; y += 2) {
        for (var x = 1; x <= scale + 2 * margin; x += 2) {
            let uv = vec2f(first + vec2i(x, y)) * uv_per_texel;
            peaks = max(peaks, textureGather(0, source, source_sampler, uv, corner.layer));
        }
    }
    return max(max(peaks.x, peaks.y), max(peaks.z, peaks.w));
}
