// For `bevy_pbr::pbr_functions`: a mesh's part in the view of the lamps' shadows.

fn stnd_note_lamp(light_id: u32, is_spot: bool, in: pbr_types::PbrInput, shadow: f32) {
    if shading::is_debugging() {
        var normal = stnd_seen_normal(in);
#ifdef STND_CARD
        normal = vec3f(0.0);
#endif
        shading::note_lamp(light_id, is_spot, in.world_position.xyz, normal, shadow);
    }
}
