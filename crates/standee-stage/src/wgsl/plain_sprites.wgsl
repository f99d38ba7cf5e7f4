// The entry points for sprites with no style, which cover a pixel wholly or not at all.

@fragment
fn prepass(in: StandeeSpriteVertex) -> @location(0) vec4f {
    return sprite_color(in);
}

@fragment
fn fragment(in: StandeeSpriteVertex) -> @location(0) vec4f {
    let paint = standee_sprite_paint(in, vec3f(1.0));
    covered_samples(in, paint);
    return shade(in, paint);
}

@vertex
fn lamp_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeCasterVertex {
    return sprite_lamp_caster(vertex_index, instance_index, eye.position, eye.clip_from_local);
}

@fragment
fn lamp_depth(in: StandeeCasterVertex) {
    sprite_cut_out_caster(in);
}
