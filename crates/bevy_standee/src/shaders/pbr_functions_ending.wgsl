// The end of `bevy_pbr::pbr_functions`: what its calls for a directional light's shadow become.

// On the back of a double-sided mesh with a normal map, Bevy turns `N` round but not `world_normal`.
fn standee_seen_surface(in: pbr_types::PbrInput) -> core::StandeeSurface {
    let normal = select(in.world_normal, -in.world_normal, dot(in.world_normal, in.N) < 0.0);
    let position = in.world_position.xyz;
    return core::StandeeSurface(position, core::standee_fine_position(position, in.frag_coord), normal, in.N);
}

fn standee_surface_shadow(light_id: u32, in: pbr_types::PbrInput, view_z: f32) -> f32 {
    return shadows::standee_fetch_shadow(light_id, standee_seen_surface(in), in.world_position, in.world_normal, view_z, in.frag_coord.xy);
}

#ifdef STANDARD_MATERIAL_DIFFUSE_TRANSMISSION
// The shadow on the side that isn't seen. `lobe_position` is where Bevy takes that to be.
fn standee_transmitted_shadow(light_id: u32, in: pbr_types::PbrInput, lobe_position: vec4f, view_z: f32) -> f32 {
    let seen = standee_seen_surface(in);
    let far_side = core::StandeeSurface(seen.position - seen.normal * in.material.thickness, seen.fine_position, -seen.normal, -in.N);
    return shadows::standee_fetch_shadow(light_id, far_side, lobe_position, -in.world_normal, view_z, in.frag_coord.xy);
}
#endif

#ifdef DISTANCE_FOG
// Bevy's fog looks the shadow up again with the view direction for a normal, which the lookup
// would take for the surface's plane.
fn standee_fog_shadow(light_id: u32, world_position: vec4f, toward_camera: vec3f, view_z: f32, frag_coord: vec2f) -> f32 {
    let noted = shading::noted_shadow(light_id);
    if noted >= 0.0 {
        return noted;
    }
    return shadows::fetch_bevy_directional_shadow(light_id, world_position, toward_camera, view_z, frag_coord);
}
#endif
