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
