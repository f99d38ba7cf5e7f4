// Either pass of the peaks.
@fragment
fn fragment(in: Corner) -> @builtin(frag_depth) f32 {
    let cell = vec2i(in.clip.xy) + in.shift;
    return stnd_peak(source, source_sampler, in.numbers.x, cell, i32(in.numbers.y), i32(in.numbers.z) - 1);
}
