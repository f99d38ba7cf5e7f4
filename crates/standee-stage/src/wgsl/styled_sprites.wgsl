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

@vertex
fn lamp_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeStyledCaster {
    return standee_styled_lamp_caster(vertex_index, instance_index, eye.position, eye.clip_from_local);
}

@fragment
fn lamp_depth(in: StandeeStyledCaster) {
    standee_cut_out_styled_caster(in);
}
