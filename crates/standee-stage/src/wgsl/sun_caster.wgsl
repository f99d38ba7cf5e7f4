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
    var clip = shadow_clip_position(world_position);
    if CASTS_PAST {
        clip = standee_clip_position_past(world_position, instance.card.pivot, instance.card.reach.x, instance.card.reach.y);
    }
    return Caster(clip, vec3f(in.uv, in.color.a * in.origin.w));
}

@fragment
fn cut_out(in: Caster) {
    var casts = !is_cut_out(in.uv_and_alpha.xy, in.uv_and_alpha.z);
    if BLENDS {
        casts = standee_casts_at(alpha_at(in.uv_and_alpha.xy, in.uv_and_alpha.z), in.clip);
    }
    if !casts {
        discard;
    }
}
