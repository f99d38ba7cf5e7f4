// The end of `bevy_pbr::shadows`.

// Takes the place of Bevy's function of this name.
fn fetch_directional_shadow(
    light_id: u32,
    frag_position: vec4<f32>,
    surface_normal: vec3<f32>,
    view_z: f32,
    frag_coord_xy: vec2<f32>,
) -> f32 {
    let surface = core::standee_surface(frag_position.xyz, frag_position.xyz, surface_normal, surface_normal);
    return standee_fetch_shadow(light_id, surface, frag_position, surface_normal, view_z, frag_coord_xy);
}

// Standee's maps are asked about `surface`. Bevy's cascades get the other arguments.
fn standee_fetch_shadow(
    light_id: u32,
    surface: core::StandeeSurface,
    frag_position: vec4<f32>,
    surface_normal: vec3<f32>,
    view_z: f32,
    frag_coord_xy: vec2<f32>,
) -> f32 {
    let entry = core::standee_entry(light_id);
#ifdef STANDEE_CARD
    if entry.first_record != 0u && mesh_card::is_known() {
        let sun = core::standee_select(entry);
        let stance = core::standee_stance_of(entry);
        return core::standee_card_visibility(sun, core::standee_mesh_card_receiver(sun, stance, mesh_card::shaded_card(), surface.position));
    }
#endif
    var visibility = 1.0;
    // How much of the light is still for Bevy's cascades to decide.
    var cascades_share = 1.0;
    if entry.first_record != 0u {
        var sun = core::standee_select(entry);
        sun.map_count = entry.mesh_map_count;
        let receiver = core::standee_surface_receiver(sun, surface);
        visibility = core::standee_sun_visibility(sun, receiver);
        cascades_share = core::standee_note_blobs(sun, receiver);
        if !entry.keeps_cascades {
            return visibility * core::standee_cookie(sun, receiver.position);
        }
        for (var index = 0u; index < sun.map_count; index++) {
            cascades_share *= 1.0 - core::standee_map_share(core::standee_map(index), receiver.position);
        }
        if cascades_share == 0.0 {
            return visibility;
        }
    }
    if !core::standee_has_bevy_cascades() {
        return visibility;
    }
    let cascades = fetch_bevy_directional_shadow(light_id, frag_position, surface_normal, view_z, frag_coord_xy);
    return saturate(visibility - cascades_share) + cascades_share * cascades;
}
