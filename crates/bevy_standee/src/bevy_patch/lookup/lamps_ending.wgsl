// For `bevy_pbr::shadows`: these take the place of Bevy's functions of the same names.

// Radians that Bevy's Gaussian filter reaches around a point, before its blend of four texels.
const STND_CUBE_FILTER_REACH = 0.0019;

// How much further off its surface a point must be looked up than Bevy's biases put it, for the
// filter to clear that surface. It is 0 unless the light grazes.
fn stnd_grazing_lift(light_id: u32, position: vec3f, normal: vec3f) -> f32 {
    // A game that uses nothing of ours keeps Bevy's shadows. One with sprites may have no sun.
    if !core::stnd_has_lookup() && core::stnd_lamp_map(light_id, position).resolution == 0.0 {
        return 0.0;
    }
    let lamp = &view_bindings::clustered_lights.data[light_id];
    let to_lamp = (*lamp).position_radius.xyz - position;
    let cosine = saturate(dot(normal, normalize(to_lamp)));
    let depth = max(abs(to_lamp.x), max(abs(to_lamp.y), abs(to_lamp.z)));
    let texel = 2.0 / f32(textureDimensions(view_bindings::point_shadow_textures).x);
    let needed = depth * (STND_CUBE_FILTER_REACH + sqrt(2.0) * texel) * sqrt(1.0 - cosine * cosine);
    return max(needed - depth * (*lamp).shadow_normal_bias - cosine * (*lamp).shadow_depth_bias, 0.0);
}

fn fetch_point_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, frag_coord_xy: vec2<f32>) -> f32 {
    let lift = surface_normal * stnd_grazing_lift(light_id, frag_position.xyz, surface_normal);
    let solid = fetch_bevy_point_shadow(light_id, frag_position + vec4f(lift, 0.0), surface_normal, frag_coord_xy);
    return solid * core::stnd_lamp_veil(light_id, frag_position.xyz, surface_normal);
}

fn fetch_spot_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, near_z: f32, frag_coord_xy: vec2<f32>) -> f32 {
    let solid = fetch_bevy_spot_shadow(light_id, frag_position, surface_normal, near_z, frag_coord_xy);
    return solid * core::stnd_lamp_veil(light_id, frag_position.xyz, surface_normal);
}
