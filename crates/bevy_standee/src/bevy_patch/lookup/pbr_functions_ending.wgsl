// The end of `bevy_pbr::pbr_functions`: what its calls for a directional light's shadow become.

// On the back of a double-sided mesh with a normal map, Bevy turns `N` round but not `world_normal`.
fn standee_seen_normal(in: pbr_types::PbrInput) -> vec3f {
    return normalize(select(in.world_normal, -in.world_normal, dot(in.world_normal, in.N) < 0.0));
}

fn standee_seen_surface(in: pbr_types::PbrInput, face: core::StandeeFace) -> core::StandeeSurface {
    return core::standee_surface(in.world_position.xyz, standee_seen_normal(in), in.N, face);
}

// A lone sun is looked up before anything is lit. Within Bevy's loop over the lights, the lookup's
// values and the lighting's would all need registers at once, which slows the whole shader.
fn standee_lone_shadow(in: pbr_types::PbrInput, face: core::StandeeFace) -> vec2f {
    if !core::standee_has_lookup() || core::standee_has_many_suns() || (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) == 0u {
        return vec2f(1.0);
    }
#ifndef STANDEE_CARD
    // Most pixels leave here, before their triangle is found.
    let entry = core::standee_entry(core::standee_lone_sun());
    let sun = core::standee_select(entry);
    let receiver = core::standee_mesh_receiver(sun, in.world_position.xyz, standee_seen_normal(in), standee_seen_normal(in));
    if core::standee_is_plainly_lit(sun, receiver) & (entry.first_record != 0u) & !entry.keeps_cascades {
        return vec2f(sun.daylight * core::standee_note_blobs(sun, receiver) * core::standee_cookie(sun, receiver.position), 0.0);
    }
#endif
    return shadows::standee_own_shadow(core::standee_lone_sun(), standee_seen_surface(in, face));
}

fn standee_surface_shadow(light_id: u32, in: pbr_types::PbrInput, face: core::StandeeFace, lone: vec2f, view_z: f32) -> f32 {
    var own = select(vec2f(1.0), lone, light_id == core::standee_lone_sun());
    if core::standee_has_many_suns() {
        own = shadows::standee_own_shadow(light_id, standee_seen_surface(in, face));
    }
    return shadows::standee_with_cascades(light_id, own, in.world_position, in.world_normal, view_z, in.frag_coord.xy);
}
