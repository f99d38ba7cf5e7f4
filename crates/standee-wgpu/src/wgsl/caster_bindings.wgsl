// The bindings of a pass that draws into a map. Binding 1 is the sprites' stance.

@group(0) @binding(0) var<uniform> stnd_target: StndMap;

fn shadow_clip_position(world_position: vec3f) -> vec4f {
    return stnd_map_clip(stnd_target, stnd_map_point(stnd_target, world_position));
}

fn standee_clip_position_past(world_position: vec3f, feet: vec3f, radius: f32, height: f32) -> vec4f {
    return shadow_clip_position(standee_past_character(world_position, stnd_target.toward_sun, feet, vec2f(radius, height)));
}

fn standee_casts_at(alpha: f32, frag_coord: vec4f) -> bool {
    return standee_half_clear_covers(alpha, frag_coord.xy, stnd_target.dither_offset, stnd_is_hard(stnd_target));
}

