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

// What a lamp's own map lets through, with its veil. Bevy reads that map from `slide` metres nearer.
fn stnd_lamps_own_shadow(light_id: u32, is_spot: bool, position: vec3f, normal: vec3f, slide: f32, frag_coord_xy: vec2f) -> f32 {
    let lamp = &view_bindings::clustered_lights.data[light_id];
    var point = position;
    if slide > 0.0 {
        let to_lamp = (*lamp).position_radius.xyz - position;
        point += to_lamp * min(slide / length(to_lamp), 0.95);
    }
    var solid: f32;
    if is_spot {
        solid = fetch_bevy_spot_shadow(light_id, vec4f(point, 1.0), normal, (*lamp).shadow_map_near_z, frag_coord_xy);
    } else {
        solid = fetch_bevy_point_shadow(light_id, vec4f(point + normal * stnd_grazing_lift(light_id, point, normal), 1.0), normal, frag_coord_xy);
    }
    return solid * core::stnd_lamp_veil(light_id, position, normal);
}

fn stnd_lamp_shadow(light_id: u32, is_spot: bool, position: vec3f, surface_normal: vec3f, frag_coord_xy: vec2f) -> f32 {
    let receiver = core::stnd_noted_receiver(position, normalize(surface_normal));
    var shade: core::StndShade;
#ifndef STND_CARD
#ifndef STND_SPRITE
    // A card reads those with a receiver of its own.
    shade = core::stnd_close_up_lamp_shade(light_id, receiver);
#endif
#endif
    var own = 1.0;
    if shade.characters_share < 1.0 {
        own = stnd_lamps_own_shadow(light_id, is_spot, position, surface_normal, receiver.spared_reach, frag_coord_xy);
#ifdef STND_SPARED
        own = min(own, core::stnd_lamp_bare(light_id, receiver));
#endif
    }
    return core::stnd_with_lamps_own(shade, own);
}

fn fetch_point_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, frag_coord_xy: vec2<f32>) -> f32 {
    return stnd_lamp_shadow(light_id, false, frag_position.xyz, surface_normal, frag_coord_xy);
}

fn fetch_spot_shadow(light_id: u32, frag_position: vec4<f32>, surface_normal: vec3<f32>, near_z: f32, frag_coord_xy: vec2<f32>) -> f32 {
    return stnd_lamp_shadow(light_id, true, frag_position.xyz, surface_normal, frag_coord_xy);
}
