// The end of `bevy_pbr::mesh_functions`.

#ifdef STANDEE_CARD
fn get_world_from_local(instance_index: u32) -> mat4x4f {
    return mesh_card::turned(instance_index, unturned_world_from_local(instance_index));
}

fn get_previous_world_from_local(instance_index: u32) -> mat4x4f {
    return mesh_card::turned(instance_index, unturned_previous_world_from_local(instance_index));
}
#endif
