// The end of `bevy_pbr::mesh_functions`.

fn mesh_position_local_to_world(world_from_local: mat4x4f, vertex_position: vec4f) -> vec4f {
    var position = unmoved_position_local_to_world(world_from_local, vertex_position);
#ifdef STANDEE_SPARES_CHARACTER
    if mesh_card::is_known() {
        position = vec4f(mesh_card::past_character(position.xyz), position.w);
    }
#endif
    return position;
}

#ifndef MESHLET_MESH_MATERIAL_PASS
fn get_world_from_local(instance_index: u32) -> mat4x4f {
#ifdef STANDEE_SPARES_CHARACTER
    mesh_card::note_instance(instance_index);
#endif
    return standee_turned(instance_index, unturned_world_from_local(instance_index));
}

fn get_previous_world_from_local(instance_index: u32) -> mat4x4f {
#ifdef STANDEE_CARD_IN_LAST_TRANSFORM
    return get_world_from_local(instance_index);
#else
    return standee_turned(instance_index, unturned_previous_world_from_local(instance_index));
#endif
}
#endif

