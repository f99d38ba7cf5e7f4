@vertex
fn mesh_vertex(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return shadow_clip_position(position);
}
