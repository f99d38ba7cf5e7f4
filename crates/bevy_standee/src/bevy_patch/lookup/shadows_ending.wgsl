// The end of `bevy_pbr::shadows`.

// Takes the place of Bevy's function of this name.
fn fetch_directional_shadow(
    light_id: u32,
    frag_position: vec4<f32>,
    surface_normal: vec3<f32>,
    view_z: f32,
    frag_coord_xy: vec2<f32>,
) -> f32 {
    let normal = normalize(surface_normal);
    let own = stnd_own_shadow(light_id, core::stnd_surface(frag_position.xyz, normal, normal, core::stnd_face_at(frag_position.xyz, normal)));
    return stnd_with_cascades(light_id, own, frag_position, surface_normal, view_z, frag_coord_xy);
}

// What Standee's maps let through of a light, and how much of it is still for Bevy's cascades to decide.
fn stnd_own_shadow(light_id: u32, surface: core::StndSurface) -> vec2f {
    let entry = core::stnd_entry(light_id);
    if entry.first_record == 0u {
        return vec2f(1.0);
    }
    let sun = core::stnd_select(entry);
#ifdef STND_CARD
    if mesh_card::is_known() {
        let on_card = core::standee_mesh_card_receiver(sun, core::stnd_stance_of(entry), mesh_card::shaded_card(), surface.position);
        return vec2f(core::stnd_card_visibility(sun, on_card), 0.0);
    }
#endif
    let receiver = core::stnd_surface_receiver(sun, surface);
    // Bevy can't leave any caster out of its own cascades.
    let leaves_cascades = entry.keeps_cascades && receiver.spared_reach == 0.0;
    let veils = core::stnd_veils_visibility(sun, receiver);
    let shade = core::stnd_solid_shade(sun, receiver, leaves_cascades);
    let blobs = core::stnd_note_blobs(sun, receiver);
    let visibility = blobs * core::stnd_arriving_share(sun, veils * (1.0 - shade.amount));
    let cascades_share = blobs * veils * (1.0 - shade.characters_share);
    return vec2f(visibility * core::stnd_cookie(sun, receiver.position), select(0.0, cascades_share, leaves_cascades));
}

// A light's whole shadow, from `stnd_own_shadow`'s part. Bevy's cascades get the other arguments.
fn stnd_with_cascades(
    light_id: u32,
    own: vec2f,
    frag_position: vec4<f32>,
    surface_normal: vec3<f32>,
    view_z: f32,
    frag_coord_xy: vec2<f32>,
) -> f32 {
    if !core::stnd_has_bevy_cascades() || own.y == 0.0 {
        return own.x;
    }
    let cascades = fetch_bevy_directional_shadow(light_id, frag_position, surface_normal, view_z, frag_coord_xy);
    return saturate(own.x - own.y) + own.y * cascades;
}
