// The bindings of a pass that draws into a map. Binding 1 is the sprites' stance.

@group(0) @binding(0) var<uniform> standee_target: StandeeMap;

fn shadow_clip_position(world_position: vec3f) -> vec4f {
    return standee_map_clip(standee_target, standee_map_point(standee_target, world_position));
}

fn standee_clip_position_past(world_position: vec3f, feet: vec3f, radius: f32, height: f32) -> vec4f {
    return shadow_clip_position(standee_past_character(world_position, standee_target.toward_sun, feet, vec2f(radius, height)));
}

fn standee_casts_at(alpha: f32, frag_coord: vec4f) -> bool {
    return standee_half_clear_covers(alpha, frag_coord.xy, standee_target.dither_offset, standee_is_hard(standee_target));
}

