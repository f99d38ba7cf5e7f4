// The cookie's part of `bevy_standee::core`.

// What the selected sun's cookie lets through.
fn stnd_cookie(sun: StandeeSun, position: vec3f) -> f32 {
    if !stnd_has_cookie(sun) {
        return 1.0;
    }
    let tiles = stnd_tiles();
    let size = tiles.cookie_size;
    if size.x == 0.0 {
        return 1.0;
    }
    let texel = fract(stnd_cookie_uv(sun, position) - 0.5 / size) * size;
    let whole = min(floor(texel), size - 1.0);
    let quad = stnd_depths(tiles.cookie_layer, vec2f(tiles.cookie_corner) + whole);
    let rows = mix(quad.xz, quad.yw, texel.x - whole.x);
    return mix(rows.x, rows.y, texel.y - whole.y);
}
