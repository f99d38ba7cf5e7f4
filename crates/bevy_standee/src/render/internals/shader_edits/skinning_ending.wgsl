// The end of `bevy_pbr::skinning`.

#ifdef SKINNED
fn skin_model(indexes: vec4u, weights: vec4f, instance_index: u32) -> mat4x4f {
    return standee_turned(instance_index, unturned_skin_model(indexes, weights, instance_index));
}

fn skin_prev_model(indexes: vec4u, weights: vec4f, instance_index: u32) -> mat4x4f {
    return standee_turned(instance_index, unturned_skin_prev_model(indexes, weights, instance_index));
}
#endif

