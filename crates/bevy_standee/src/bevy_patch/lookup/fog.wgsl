// For `bevy_pbr::pbr_functions`: the shadow on the sunlight that fog scatters.

#ifdef DISTANCE_FOG
// Bevy's fog looks the shadow up again with the view direction for a normal, which the lookup
// would take for the surface's plane.
fn stnd_fog_shadow(light_id: u32, world_position: vec4f, toward_camera: vec3f, view_z: f32, frag_coord: vec2f) -> f32 {
    let noted = shading::noted_shadow(light_id);
    if noted >= 0.0 {
        return noted;
    }
    if !core::stnd_has_bevy_cascades() {
        return 1.0;
    }
    return shadows::fetch_bevy_directional_shadow(light_id, world_position, toward_camera, view_z, frag_coord);
}
#endif
