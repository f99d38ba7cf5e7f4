// The end of `bevy_pbr::pbr_functions`: what its calls for a directional light's shadow become.

// On the back of a double-sided mesh with a normal map, Bevy turns `N` round but not `world_normal`.
fn stnd_seen_normal(in: pbr_types::PbrInput) -> vec3f {
    return normalize(select(in.world_normal, -in.world_normal, dot(in.world_normal, in.N) < 0.0));
}

fn stnd_seen_surface(in: pbr_types::PbrInput, face: core::StndFace) -> core::StndSurface {
    return core::stnd_surface(in.world_position.xyz, stnd_seen_normal(in), in.N, face);
}

// A lone sun is looked up before anything is lit. Within Bevy's loop over the lights, the lookup's
// values and the lighting's would all need registers at once, which slows the whole shader.
fn stnd_lone_shadow(in: pbr_types::PbrInput, face: core::StndFace) -> vec2f {
    if !core::stnd_has_lookup() || core::stnd_has_many_suns() || (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) == 0u {
        return vec2f(1.0);
    }
    return shadows::stnd_own_shadow(core::stnd_lone_sun(), stnd_seen_surface(in, face));
}

fn stnd_surface_shadow(light_id: u32, in: pbr_types::PbrInput, face: core::StndFace, lone: vec2f, view_z: f32) -> f32 {
    var own = select(vec2f(1.0), lone, light_id == core::stnd_lone_sun());
    if core::stnd_has_many_suns() {
        own = shadows::stnd_own_shadow(light_id, stnd_seen_surface(in, face));
    }
    return shadows::stnd_with_cascades(light_id, own, in.world_position, in.world_normal, view_z, in.frag_coord.xy);
}
