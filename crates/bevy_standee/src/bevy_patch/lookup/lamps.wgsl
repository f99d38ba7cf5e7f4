// The overlays of Bevy's lamps. `records.rs` says how their data is laid out.

// The map of a lamp that holds a point. It has no overlays if this camera has no record of it.
fn stnd_lamp_map(light_id: u32, position: vec3f) -> StndMap {
    var map: StndMap;
#ifndef STND_COMPARES
    let end = stnd_records_end();
    if end == 0u {
        return map;
    }
    let lamps = stnd_read_lamps(stnd_record(end - 1u - STND_LIGHT_SLOTS));
    let index = light_id - lamps.first_ids;
    if all(index >= lamps.counts) {
        return map;
    }
    let first = lamps.first_record + STND_LAMP_RECORDS * select(lamps.counts.x + index.y, index.x, index.x < lamps.counts.x);
    map = stnd_read_map(stnd_record_pair(first), stnd_record_pair(first + 2u));
    var face = 0u;
    if stnd_is_point_lights(map) {
        face = stnd_face_toward_point(position - map.center);
        map = stnd_as_face(map, face);
    }
    let tiles = stnd_record(first + 4u + face / 4u);
    let four = select(tiles[0], tiles[1], face % 4u >= 2u);
    let own = select(four.xy, four.zw, face % 2u == 1u);
    map.bare = u32(own.x);
    map.veil = u32(own.y);
#endif
    return map;
}

// What a lamp's half-clear casters let through to a surface.
fn stnd_lamp_veil(light_id: u32, position: vec3f, surface_normal: vec3f) -> f32 {
    if !STND_USES_HALF_CLEAR {
        return 1.0;
    }
    let map = stnd_lamp_map(light_id, position);
    if map.veil == 0u {
        return 1.0;
    }
    let plane = vec4f(normalize(surface_normal), 0.0);
    let under = stnd_under_lamp(map, StandeeReceiver(position, plane, plane, vec2f(1e20), true, 0.0));
    return stnd_veil_visibility(under.map, under.footprint, 0.0);
}

// What the meshes between a card's point and its own caster let through of a lamp.
fn stnd_lamp_wedge(light_id: u32, receiver: StandeeReceiver) -> f32 {
    let map = stnd_lamp_map(light_id, receiver.position);
    if map.bare == 0u {
        return 1.0;
    }
    let under = stnd_under_lamp(map, receiver);
    return stnd_wedge_visibility(under.map, under.footprint, receiver);
}

// The `min_length` by which casters lean under lamps: the first sun's, or else the default.
fn stnd_lamp_min_length() -> f32 {
    for (var light_id = 0u; light_id < lights.n_directional_lights; light_id++) {
        let entry = stnd_entry(light_id);
        if entry.first_record != 0u {
            return stnd_stance_of(entry).min_length;
        }
    }
    return STND_DEFAULT_MIN_LENGTH;
}

