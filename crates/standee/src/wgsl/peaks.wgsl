// The greatest depth of the `scale` × `scale` texels that make a cell, and of `margin` more on each
// side. A margin of -1 gives no bound at all.
fn stnd_peak(depths: texture_2d_array<f32>, nearest: sampler, layer: u32, cell: vec2i, scale: i32, margin: i32) -> f32 {
    let first = vec2f(cell * scale - margin);
    // Where the last quad starts.
    let last = first + f32(max(scale + 2 * margin - 2, 0));
    var peaks = vec4f(f32(margin < 0));
    // Four quads at a time, or the GPU would wait for each in turn.
    for (var y = first.y; y <= last.y + 1.0; y += 4.0) {
        for (var x = first.x; x <= last.x + 1.0; x += 4.0) {
            let quads = min(vec2f(x, y).xyxy + vec4f(0.0, 0.0, 2.0, 2.0), last.xyxy);
            let top = max(stnd_gather(depths, nearest, layer, quads.xy), stnd_gather(depths, nearest, layer, quads.zy));
            let bottom = max(stnd_gather(depths, nearest, layer, quads.xw), stnd_gather(depths, nearest, layer, quads.zw));
            peaks = max(peaks, max(top, bottom));
        }
    }
    return max(max(peaks.x, peaks.y), max(peaks.z, peaks.w));
}
