// Draws a batch of styled sprites into a map.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

@vertex
fn standee_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeStyledCaster {
    var corner = standee_hooked_caster(standee_stance, vertex_index, instance_index, standee_target.texel_size);
    let pivot = standee_map_point(standee_target, corner.vertex.position_and_opacity.xyz);
    corner.vertex.clip = standee_map_clip(standee_target, pivot + standee_map_offset(standee_target, corner.offset));
    return corner.vertex;
}

@fragment
fn standee_fragment(caster: StandeeStyledCaster) {
    if !standee_hooked_caster_covers(standee_target, caster) {
        discard;
    }
}
