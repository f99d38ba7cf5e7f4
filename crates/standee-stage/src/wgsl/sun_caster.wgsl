// Meshes in the sun's maps.

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
}

@vertex
fn vertex(in: MeshVertex) -> Caster {
    let instance = instance_of(in);
    var world_position = instance_axes(instance) * in.position + instance.columns[3].xyz;
    if IS_CARD {
        let pivot = instance.card.pivot;
        world_position = pivot + standee_mesh_card_cast(standee_stance, instance.card) * (world_position - pivot);
    }
    return Caster(shadow_clip_position(world_position), vec3f(in.uv, in.color.a));
}

@fragment
fn cut_out(in: Caster) {
    if is_cut_out(in.uv_and_alpha.xy, in.uv_and_alpha.z) {
        discard;
    }
}
