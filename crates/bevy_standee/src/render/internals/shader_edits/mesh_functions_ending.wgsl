// The end of `bevy_pbr::mesh_functions`.

#ifndef MESHLET_MESH_MATERIAL_PASS
fn get_world_from_local(instance_index: u32) -> mat4x4f {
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

