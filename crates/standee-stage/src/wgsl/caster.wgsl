// Meshes in the maps.

struct Caster {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
    // These three are for cards.
    @location(1) @interpolate(flat, either) cuts: u32,
    @location(2) place: vec2f,
    @location(3) @interpolate(flat, either) pivot: vec3f,
}

@vertex
fn vertex(in: MeshVertex) -> Caster {
    let instance = instance_of(in);
    let card = instance.card;
    let world_position = instance_axes(instance) * in.position + instance.columns[3].xyz;
    var in_map = StandeeInMap(shadow_clip_position(world_position), 0u, vec2f());
    if IS_CARD {
        in_map = standee_mesh_card_caster(card, world_position);
    }
    return Caster(in_map.clip, vec3f(in.uv, in.color.a * in.origin.w), in_map.cuts, in_map.place, card.pivot);
}

fn is_past_wall(in: Caster) -> bool {
    return IS_CARD && standee_is_past_wall(in.cuts, in.place);
}

@fragment
fn cut_out(in: Caster) {
    if is_cut_out(in.uv_and_alpha.xy, in.uv_and_alpha.z) || is_past_wall(in) {
        discard;
    }
}

@fragment
fn half_clear(in: Caster) -> StandeeHalfClear {
    let alpha = select(alpha_at(in.uv_and_alpha.xy, in.uv_and_alpha.z), 0.0, is_past_wall(in));
    if IS_CARD {
        return standee_half_clear_card(in.pivot, alpha, in.clip);
    }
    return standee_half_clear(alpha, in.clip);
}
