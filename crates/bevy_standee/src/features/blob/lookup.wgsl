// Blobs' part of `bevy_standee::core`.

// What blobs leave of this pixel's ambient light.
var<private> stnd_ambient: f32 = 1.0;

// What the blobs leave of the light. It is kept for the ambient light too.
fn stnd_note_blobs(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    let visibility = stnd_blob_visibility(sun, receiver);
    stnd_ambient = min(stnd_ambient, visibility);
    return visibility;
}

fn stnd_ambient_share() -> f32 {
    return stnd_ambient;
}

// What the blobs leave of lamps' light. With no sun to note them, it is kept for the ambient light too.
fn stnd_blobs_under_lamps(position: vec3f, upness: f32) -> f32 {
    if !STND_USES_BLOBS {
        return 1.0;
    }
    let entry = stnd_entry(0u);
    stnd_current.first_blob_record = entry.first_blob_record;
    var sun: StandeeSun;
    sun.blob_count = entry.blob_count;
    var receiver: StandeeReceiver;
    receiver.position = position;
    receiver.upness = upness;
    let visibility = stnd_blob_visibility(sun, receiver);
    stnd_ambient = min(stnd_ambient, select(1.0, visibility, entry.is_sunless));
    return visibility;
}
