// Blobs' part of `bevy_standee::core`.

// What blobs leave of this pixel's ambient light.
var<private> standee_ambient: f32 = 1.0;

// What the blobs leave of the light. It is kept for the ambient light too.
fn standee_note_blobs(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    let visibility = standee_blob_visibility(sun, receiver);
    standee_ambient = min(standee_ambient, visibility);
    return visibility;
}

fn standee_ambient_share() -> f32 {
    return standee_ambient;
}
