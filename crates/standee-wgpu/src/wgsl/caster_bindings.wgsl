// The bindings of a pass that draws into a map. Binding 1 is the sprites' stance.

@group(0) @binding(0) var<uniform> stnd_casting: StndCasting;
@group(0) @binding(2) var stnd_walls: texture_2d<u32>;
@group(0) @binding(3) var stnd_bare: texture_2d<u32>;
@group(0) @binding(4) var stnd_veil_front: texture_2d<f32>;
@group(0) @binding(5) var stnd_veil_back: texture_2d<f32>;

fn shadow_clip_position(world_position: vec3f) -> vec4f {
    return stnd_caster_clip(stnd_casting.map, world_position, vec3f());
}

fn standee_casts_at(alpha: f32, frag_coord: vec4f) -> bool {
    return standee_half_clear_covers(alpha, frag_coord.xy, stnd_casting.dither_offset, stnd_is_hard(stnd_casting.map));
}

fn stnd_half_clear_layer(alpha: f32, frag_coord: vec4f, layer: f32) -> StandeeHalfClear {
    if alpha <= 0.0 {
        discard;
    }
    return stnd_half_clear(stnd_casting, stnd_bare, stnd_veil_front, stnd_veil_back, frag_coord, alpha, layer);
}

fn standee_half_clear(alpha: f32, frag_coord: vec4f) -> StandeeHalfClear {
    return stnd_half_clear_layer(alpha, frag_coord, saturate(frag_coord.z));
}

