// The bindings of a pass that draws into a map. Binding 1 is the sprites' stance.

@group(0) @binding(0) var<uniform> standee_target: StandeeMap;

fn shadow_clip_position(world_position: vec3f) -> vec4f {
    return standee_map_clip(standee_target, standee_map_point(standee_target, world_position));
}

