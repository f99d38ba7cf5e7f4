// What we add to Bevy's lamps: overlays, and characters' maps. `records.rs` lays their data out.

// All zeros if this camera has no records.
fn stnd_lamps() -> StndLamps {
    let end = stnd_records_end();
    if end == 0u {
        return StndLamps();
    }
    return stnd_read_lamps(stnd_record(end - 1u - STND_LIGHT_SLOTS));
}

// The map of a lamp that holds a point. It has no overlays if this camera has no record of it.
fn stnd_lamp_map(light_id: u32, position: vec3f) -> StndMap {
    var map: StndMap;
#ifndef STND_COMPARES
    let lamps = stnd_lamps();
    let index = light_id - lamps.first_ids;
    if all(index >= lamps.counts) {
        return map;
    }
    let first = lamps.first_record + STND_LAMP_RECORDS * select(lamps.counts.x + index.y, index.x, index.x < lamps.counts.x);
    map = stnd_map_at(first);
    var face = 0u;
    if stnd_is_point_lights(map) {
        face = stnd_face_toward_point(position - map.center);
        map = stnd_as_face(map, face);
    }
    let tiles = stnd_record(first + STND_MAP_RECORDS + face / 4u);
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
    let normal = normalize(surface_normal);
    let under = stnd_under_lamp(map, stnd_mesh_receiver(StandeeSun(), position, normal, normal, 0.0));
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

// What the meshes that don't spare a receiver let through of a lamp.
fn stnd_lamp_bare(light_id: u32, receiver: StandeeReceiver) -> f32 {
    let map = stnd_lamp_map(light_id, receiver.position);
    if map.bare == 0u {
        return 1.0;
    }
    let under = stnd_under_lamp(map, receiver);
    let copy = stnd_bare_copy(under.map);
    let halved = stnd_halved(under.footprint);
    return stnd_box_filter(stnd_block_at(copy, halved, stnd_block_corner(copy, halved)));
}

// The shade that characters' maps under a lamp cast on a receiver.
fn stnd_close_up_lamp_shade(light_id: u32, receiver: StandeeReceiver) -> StndShade {
    var shade: StndShade;
    if !STND_USES_LAMP_CLOSE_UPS {
        return shade;
    }
    let lamps = stnd_lamps();
    for (var index = 0u; index < lamps.close_up_count && shade.characters_share < 1.0; index++) {
        let map = stnd_map_at(lamps.first_close_up_record + STND_MAP_RECORDS * index);
        let share = select(0.0, (1.0 - shade.characters_share) * stnd_lamp_share(map, receiver), map.lamp == light_id);
        if share > 0.0 {
            shade.amount += share * (1.0 - stnd_lamp_visibility(map, receiver));
            shade.characters_share += share;
        }
    }
    return shade;
}

// A lamp's whole shadow, from that and what its own map lets through.
fn stnd_with_lamps_own(shade: StndShade, own: f32) -> f32 {
    return shade.characters_share - shade.amount + (1.0 - shade.characters_share) * own;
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

