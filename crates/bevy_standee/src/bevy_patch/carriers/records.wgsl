// Reads each sun's data. `records.rs` says how it is laid out, and adds the `standee_read_…`
// functions and the constants.

// Where one light's data lies.
struct StandeeEntry {
    // 0 if Standee has no part in its shadows.
    first_record: u32,
    first_blob_record: u32,
    // The maps that meshes use. If it keeps Bevy's cascades, those follow.
    mesh_map_count: u32,
    keeps_cascades: bool,
    debug_view: u32,
}

// The light that the lookup is reading.
var<private> standee_current: StandeeEntry;

#ifdef STANDEE_RECORDS_IN_LAMPS
fn standee_record(record: u32) -> mat2x4f {
    let both = standee_read_lamp_slot(record / 2u);
    let is_second = record % 2u == 1u;
    return mat2x4f(select(both[0], both[2], is_second), select(both[1], both[3], is_second));
}

// 0 if this camera has none.
fn standee_records_end() -> u32 {
    return 2u * STANDEE_LAMP_SLOTS;
}
#else
fn standee_record(record: u32) -> mat2x4f {
    let words = cluster_offsets_and_counts.data[record];
    return mat2x4f(bitcast<vec4f>(words[0]), bitcast<vec4f>(words[1]));
}

fn standee_records_end() -> u32 {
    let count = arrayLength(&cluster_offsets_and_counts.data);
    return select(count, 0u, count <= lights.cluster_dimensions.w + 1u);
}
#endif

fn standee_uniform_matrix(index: u32) -> mat4x4f {
    return lights.directional_lights[STANDEE_LIGHT_SLOTS - 1u - index / 4u].cascades[index % 4u].clip_from_world;
}

// One matrix of a sun's data. The first test is settled as this is compiled, for all but later maps.
fn standee_matrix(entry: StandeeEntry, index: u32) -> mat4x4f {
    let is_in_uniform = index < STANDEE_MAPS_AT + 2u || index < 4u * (STANDEE_LIGHT_SLOTS - lights.n_directional_lights);
    if !STANDEE_USES_MANY_SUNS && is_in_uniform {
        return standee_uniform_matrix(index);
    }
    let first = standee_record(entry.first_record + 2u * index);
    let second = standee_record(entry.first_record + 2u * index + 1u);
    return mat4x4f(first[0], first[1], second[0], second[1]);
}

// An entry follows its sun, in the second half of the second matrix.
fn standee_uniform_entry_words() -> mat2x4f {
    return mat2x4f(standee_uniform_matrix(1u)[2], standee_uniform_matrix(1u)[3]);
}

fn standee_entry(light_id: u32) -> StandeeEntry {
    if !(standee_has_lookup() || STANDEE_USES_DEBUG_VIEWS) {
        return StandeeEntry();
    }
    var words = standee_uniform_entry_words();
    if STANDEE_USES_MANY_SUNS {
        if standee_records_end() == 0u {
            return StandeeEntry();
        }
        words = standee_record(standee_records_end() - 1u - light_id);
    }
    let carried = standee_read_entry(words);
    return StandeeEntry(
        select(0u, carried.first_record, carried.light_id == light_id),
        carried.first_blob_record,
        carried.mesh_map_count,
        STANDEE_USES_BEVY_CASCADES && carried.keeps_cascades != 0u,
        select(0u, carried.debug_view, STANDEE_USES_DEBUG_VIEWS),
    );
}

// The one light that has an entry, unless the lookup is compiled for many suns.
fn standee_lone_sun() -> u32 {
    return standee_read_entry(standee_uniform_entry_words()).light_id;
}

fn standee_sun_of(entry: StandeeEntry) -> StandeeSun {
    return standee_read_sun(standee_matrix(entry, 0u), standee_matrix(entry, 1u));
}

fn standee_stance_of(entry: StandeeEntry) -> StandeeStance {
    return standee_read_stance(standee_matrix(entry, STANDEE_STANCE_AT), standee_matrix(entry, STANDEE_STANCE_AT + 1u));
}

// Points the lookup at a light, and returns its sun.
fn standee_select(entry: StandeeEntry) -> StandeeSun {
    standee_current = entry;
    return standee_sun_of(entry);
}

fn standee_map(index: u32) -> StandeeMap {
    let start = STANDEE_MAPS_AT + select(0u, 2u * index, STANDEE_USES_MANY_MAPS);
    return standee_read_map(standee_matrix(standee_current, start), standee_matrix(standee_current, start + 1u));
}

fn standee_blob(index: u32) -> StandeeBlob {
    return standee_read_blob(standee_record(standee_current.first_blob_record + index));
}

// Where the selected sun's cookie and peaks lie in the depth texture.
fn standee_tiles() -> StandeeTiles {
    return standee_read_tiles(standee_matrix(standee_current, STANDEE_TILES_AT));
}
