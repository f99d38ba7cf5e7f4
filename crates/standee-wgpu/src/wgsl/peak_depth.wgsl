// Either pass of the peaks. The numbers are its scale and its margin.

@fragment
fn fragment(corner: Corner) -> @builtin(frag_depth) f32 {
    return standee_peak(source, source_sampler, corner.layer, vec2i(corner.clip.xy), corner.numbers.x, corner.numbers.y);
}
