// Pictures for debugging.

// A share of what a lamp gives at 1 m.
const STND_FAINT_LAMPLIGHT = 0.001;
// A spot counts in full within the inner four fifths of its cone.
const STND_CONE_SHARPNESS = 5.0;

// Greens to violets for the sun's maps, finest first and then again darker. Reds for characters'.
fn stnd_map_color(map: StndMap, index: u32) -> vec3f {
    var cascades = array(vec3f(0.25, 0.9, 0.3), vec3f(0.15, 0.7, 0.95), vec3f(0.25, 0.3, 1.0), vec3f(0.65, 0.25, 0.95));
    let character = vec3f(1.0, 0.15 + 0.6 * fract(f32(index) * 0.618), 0.1);
    return select(cascades[u32(map.cascade) % 4u] * select(1.0, 0.5, map.cascade >= 4), character, map.cascade < 0);
}

// The colours of the maps that serve a point, or white for none.
fn stnd_coverage_color(sun: StandeeSun, position: vec3f) -> vec3f {
    var color = vec3f(0.0);
    var remaining = 1.0;
    for (var index = 0u; index < sun.map_count; index++) {
        let map = stnd_map(index);
        let share = remaining * stnd_point_share(map, stnd_map_point(map, position));
        color += share * mix(vec3f(1.0), stnd_map_color(map, index), stnd_distance_fade(sun, map, position));
        remaining -= share;
    }
    return color + remaining;
}

// The maps in rows across a picture, each framed in its colour. Lighter is nearer the sun.
fn stnd_maps_picture(sun: StandeeSun, uv: vec2f, aspect: f32) -> vec3f {
    let count = f32(max(sun.map_count, 1u));
    let rows = ceil(count / ceil(sqrt(count * aspect)));
    let cells = vec2f(ceil(count / rows), rows);
    let cell_size = min(aspect / cells.x, 1.0 / cells.y);
    let place = (uv - 0.5) * vec2f(aspect, 1.0) / cell_size + cells / 2.0;
    let index = u32(place.y) * u32(cells.x) + u32(place.x);
    if any(place < vec2f(0.0)) || any(place >= cells) || index >= sun.map_count {
        return vec3f(0.0);
    }
    let map = stnd_map(index);
    let inside = (fract(place) - 0.5) * 1.02 + 0.5;
    if any(inside != saturate(inside)) {
        return stnd_map_color(map, index);
    }
    let depth = stnd_depths(map.tile_layer, map.tile_corner + floor(inside * (map.resolution - 2.0))).x;
    let rise = (depth * map.meters_per_depth - map.center_height) / (map.texel_size * map.resolution);
    let grey = 0.55 + 0.45 * rise / (abs(rise) + 0.3);
    return vec3f(select(0.0, grey * grey, depth > 0.0));
}


// One casting lamp's part in the lamps' view: its weight, and how much of that is in shadow. All
// lamps count as equally bright. `slant` is N·L, or 1 on a card. `cone` is the cosines of the
// point's angle from a spot's axis, and of its rim; a point light's rim is -2.
fn standee_lamp_sums(squared_distance: f32, inverse_squared_range: f32, cone: vec2f, slant: f32, visibility: f32) -> vec2f {
    let window = saturate(1.0 - pow(squared_distance * inverse_squared_range, 2.0));
    let in_cone = saturate(STND_CONE_SHARPNESS * (cone.x - cone.y) / (1.0 - cone.y));
    return vec2f(1.0, 1.0 - visibility) * in_cone * slant * window * window / max(squared_distance, 0.25);
}

// The lamps' view, from the sum of those. It fades to white where next to no light arrives.
fn standee_lamps_visibility(sums: vec2f) -> f32 {
    return 1.0 - sums.y / (sums.x + STND_FAINT_LAMPLIGHT);
}
