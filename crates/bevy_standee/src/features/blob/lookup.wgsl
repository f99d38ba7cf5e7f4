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
