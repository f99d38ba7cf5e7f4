// For `bevy_pbr::shadows`: these take the place of Bevy's functions of the same names.

fn fetch_point_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, frag_coord_xy: vec2<f32>) -> f32 {
    let solid = fetch_bevy_point_shadow(light_id, frag_position, surface_normal, frag_coord_xy);
    return solid * core::stnd_lamp_veil(light_id, frag_position.xyz, surface_normal);
}

fn fetch_spot_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, near_z: f32, frag_coord_xy: vec2<f32>) -> f32 {
    let solid = fetch_bevy_spot_shadow(light_id, frag_position, surface_normal, near_z, frag_coord_xy);
    return solid * core::stnd_lamp_veil(light_id, frag_position.xyz, surface_normal);
}
