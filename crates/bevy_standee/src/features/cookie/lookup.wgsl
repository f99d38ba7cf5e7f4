// The cookie's part of `bevy_standee::core`.

// What the selected sun's cookie lets through.
fn standee_cookie(sun: StandeeSun, position: vec3f) -> f32 {
    if !standee_has_cookie(sun) {
        return 1.0;
    }
    let tiles = standee_tiles();
    let size = tiles.cookie_size;
    if size.x == 0.0 {
        return 1.0;
    }
    let texel = fract(standee_cookie_uv(sun, position) - 0.5 / size) * size;
    let whole = min(floor(texel), size - 1.0);
    let quad = standee_depths(tiles.cookie_layer, tiles.cookie_corner + vec2u(whole));
    let rows = mix(quad.xz, quad.yw, texel.x - whole.x);
    return mix(rows.x, rows.y, texel.y - whole.y);
}
