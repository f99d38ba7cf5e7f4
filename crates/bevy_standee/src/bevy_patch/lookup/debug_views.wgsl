// For `bevy_pbr::pbr_functions`: a mesh's part in the view of the lamps' shadows. A card notes its own.

fn stnd_note_lamp(light_id: u32, is_spot: bool, in: pbr_types::PbrInput, shadow: f32) {
#ifndef STND_CARD
    if shading::is_debugging() {
        shading::note_lamp(light_id, is_spot, in.world_position.xyz, stnd_seen_normal(in), shadow);
    }
#endif
}
