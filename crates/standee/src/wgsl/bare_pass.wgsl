// Halves a map that holds only meshes. The least of each four depths never shades the surface that
// it came from. Whole numbers can be drawn to on every device.
@fragment
fn fragment(in: Corner) -> @location(0) u32 {
    let depths = stnd_gather(source, source_sampler, in.numbers.x, vec2f(2 * vec2i(in.clip.xy) + in.shift));
    return bitcast<u32>(min(min(depths.x, depths.y), min(depths.z, depths.w)));
}
