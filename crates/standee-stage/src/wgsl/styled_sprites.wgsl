// The entry points for styled sprites, whose edges may cover part of a pixel.

@fragment
fn prepass(in: StandeeSpriteVertex) -> Fragment {
    return covering(vec4f(), covered_samples(in, standee_sprite_paint(in, vec3f(1.0))));
}

@fragment
fn fragment(in: StandeeSpriteVertex) -> Fragment {
    let paint = standee_sprite_paint(in, map_texel(glow_map, in).rgb);
    let samples = covered_samples(in, paint);
    return covering(shade(in, paint), samples);
}
