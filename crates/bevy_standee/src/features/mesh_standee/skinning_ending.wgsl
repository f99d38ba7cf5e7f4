// For `bevy_pbr::skinning`: a skin's transforms turn with its card.

#ifdef SKINNED
fn skin_model(indexes: vec4u, weights: vec4f, instance_index: u32) -> mat4x4f {
    return mesh_standee::turned(instance_index, unturned_skin_model(indexes, weights, instance_index));
}

fn skin_prev_model(indexes: vec4u, weights: vec4f, instance_index: u32) -> mat4x4f {
    return mesh_standee::turned(instance_index, unturned_skin_prev_model(indexes, weights, instance_index));
}
#endif
