// For `bevy_pbr::view_transformations`: a card that leans back is as deep as an upright one.

fn position_world_to_clip(world_pos: vec3f) -> vec4f {
    var clip = leaning_position_world_to_clip(world_pos);
#ifdef STND_CARD
#ifndef STND_CARD_CASTER
    clip = mesh_standee::at_upright_depth(world_pos, clip);
#endif
#endif
    return clip;
}
