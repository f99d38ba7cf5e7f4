// The greatest depth of the `scale` × `scale` texels that make a cell, and of `margin` more on each
// side. A margin of -1 gives no bound at all.
fn stnd_peak(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, cell: vec2i, scale: i32, margin: i32) -> f32 {
    let first = cell * scale - margin;
    var peaks = vec4f(f32(margin < 0));
    for (var y = 0; y < scale + 2 * margin; y += 2) {
        for (var x = 0; x < scale + 2 * margin; x += 2) {
            peaks = max(peaks, stnd_gather(depths, nearest, layer, first + vec2i(x, y)));
        }
    }
    return max(max(peaks.x, peaks.y), max(peaks.z, peaks.w));
}
