// Reads each sun's data. `records.rs` says how it is laid out, and adds the `stnd_read_…`
// functions and the constants.

// Where one light's data lies.
struct StndEntry {
    // 0 if Standee has no part in its shadows.
    first_record: u32,
    // 0 if it has none.
    first_band_record: u32,
    // These three are the camera's, and the same for every light.
    first_blob_record: u32,
    blob_count: u32,
    is_sunless: bool,
    keeps_cascades: bool,
    debug_view: u32,
}

// The light that the lookup is reading.
var<private> stnd_current: StndEntry;

#ifdef STND_RECORDS_IN_LAMPS
fn stnd_record(record: u32) -> mat2x4f {
    let both = stnd_read_lamp_slot(record / 2u);
    let is_second = record % 2u == 1u;
    return mat2x4f(select(both[0], both[2], is_second), select(both[1], both[3], is_second));
}

// 0 if this camera has none.
fn stnd_records_end() -> u32 {
    return 2u * STND_LAMP_SLOTS;
}

fn stnd_band_words(index: u32) -> vec4u {
    return vec4u();
}
#else
fn stnd_record(record: u32) -> mat2x4f {
    let words = cluster_offsets_and_counts.data[record];
    return mat2x4f(bitcast<vec4f>(words[0]), bitcast<vec4f>(words[1]));
}

fn stnd_records_end() -> u32 {
    let count = arrayLength(&cluster_offsets_and_counts.data);
    return select(count, 0u, count <= lights.cluster_dimensions.w + 1u);
}

fn stnd_band_words(index: u32) -> vec4u {
    let first = stnd_current.first_band_record;
    if first == 0u {
        return vec4u();
    }
    return cluster_offsets_and_counts.data[first + index / 2u][index % 2u];
}
#endif

fn stnd_uniform_matrix(index: u32) -> mat4x4f {
    return lights.directional_lights[STND_LIGHT_SLOTS - 1u - index / 4u].cascades[index % 4u].clip_from_world;
}

// One matrix of a sun's data. Where it lies is settled as this is compiled, unless later maps may spill
// out of the uniform: a branch here keeps a whole map in registers.
fn stnd_matrix(entry: StndEntry, index: u32) -> mat4x4f {
    let is_in_uniform = !STND_USES_MANY_LIGHTS || index < STND_MAPS_AT + STND_MATRICES_PER_MAP || index < 4u * (STND_LIGHT_SLOTS - lights.n_directional_lights);
    if !STND_USES_MANY_SUNS && is_in_uniform {
        return stnd_uniform_matrix(index);
    }
    return stnd_record_pair(entry.first_record + 2u * index);
}

fn stnd_record_pair(record: u32) -> mat4x4f {
    let first = stnd_record(record);
    let second = stnd_record(record + 1u);
    return mat4x4f(first[0], first[1], second[0], second[1]);
}

// An entry follows its sun, in the second half of the second matrix.
fn stnd_uniform_entry_words() -> mat2x4f {
    return mat2x4f(stnd_uniform_matrix(1u)[2], stnd_uniform_matrix(1u)[3]);
}

fn stnd_entry(light_id: u32) -> StndEntry {
    if !(stnd_has_lookup() || STND_USES_DEBUG_VIEWS || STND_USES_BLOBS) {
        return StndEntry();
    }
    var words = stnd_uniform_entry_words();
    if STND_USES_MANY_SUNS {
        if stnd_records_end() == 0u {
            return StndEntry();
        }
        words = stnd_record(stnd_records_end() - 1u - light_id);
    }
    let carried = stnd_read_entry(words);
    return StndEntry(
        select(0u, carried.first_record, carried.light_id == light_id),
        carried.first_band_record,
        carried.first_blob_record,
        carried.blob_count,
        carried.is_sunless != 0u,
        STND_USES_BEVY_CASCADES && carried.keeps_cascades != 0u,
        select(0u, carried.debug_view, STND_USES_DEBUG_VIEWS),
    );
}

// The one light that has an entry, unless the lookup is compiled for many suns.
fn stnd_lone_sun() -> u32 {
    return stnd_read_entry(stnd_uniform_entry_words()).light_id;
}

fn stnd_sun_of(entry: StndEntry) -> StandeeSun {
    var sun = stnd_read_sun(stnd_matrix(entry, 0u), stnd_matrix(entry, 1u));
    if !STND_USES_OUTSIDE_MAPS {
        sun.map_count = stnd_read_tiles(stnd_matrix(entry, STND_TILES_AT)).own_map_count;
    }
    return sun;
}

fn stnd_stance_of(entry: StndEntry) -> StandeeStance {
    return stnd_read_stance(stnd_matrix(entry, STND_STANCE_AT), stnd_matrix(entry, STND_STANCE_AT + 1u));
}

// Points the lookup at a light, and returns its sun.
fn stnd_select(entry: StndEntry) -> StandeeSun {
    stnd_current = entry;
    return stnd_sun_of(entry);
}

fn stnd_map(index: u32) -> StndMap {
    if STND_USES_OUTSIDE_MAPS {
        return stnd_map_at(stnd_current.first_record + 2u * (stnd_tiles().plans_maps_at + STND_MATRICES_PER_MAP * index));
    }
    let start = STND_MAPS_AT + select(0u, STND_MATRICES_PER_MAP * index, STND_USES_MANY_MAPS);
    return stnd_read_map(stnd_matrix(stnd_current, start), stnd_matrix(stnd_current, start + 1u), stnd_matrix(stnd_current, start + 2u));
}

// A map that starts at a record.
fn stnd_map_at(record: u32) -> StndMap {
    return stnd_read_map(stnd_record_pair(record), stnd_record_pair(record + 2u), stnd_record_pair(record + 4u));
}

fn stnd_blob(index: u32) -> StndBlob {
    return stnd_read_blob(stnd_record(stnd_current.first_blob_record + index));
}

// Where the selected sun's cookie and peaks lie in the depth texture.
fn stnd_tiles() -> StndTiles {
    return stnd_read_tiles(stnd_matrix(stnd_current, STND_TILES_AT));
}
