// For `bevy_pbr::mesh_functions`: a mesh's transforms turn with its card.

#ifndef MESHLET_MESH_MATERIAL_PASS
fn get_world_from_local(instance_index: u32) -> mat4x4f {
    return mesh_standee::turned(instance_index, unturned_world_from_local(instance_index));
}

fn get_previous_world_from_local(instance_index: u32) -> mat4x4f {
    return mesh_standee::turned(instance_index, unturned_previous_world_from_local(instance_index));
}
#endif
