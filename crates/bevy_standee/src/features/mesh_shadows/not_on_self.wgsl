// For `bevy_pbr::mesh_functions`: a caster's vertices slide out of their own model, along the light.

fn mesh_position_local_to_world(world_from_local: mat4x4f, vertex_position: vec4f) -> vec4f {
    var position = unmoved_position_local_to_world(world_from_local, vertex_position);
#ifdef STND_SPARES_MODEL
    if mesh_card::is_known() {
        position = vec4f(mesh_shadows::past_model(position.xyz), position.w);
    }
#endif
    return position;
}
