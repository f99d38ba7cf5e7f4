// Draws a batch of styled sprites into a map.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

@vertex
fn stnd_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeStyledCaster {
    var corner = stnd_hooked_caster(standee_stance, vertex_index, instance_index, stnd_target.texel_size);
    let pivot = stnd_map_point(stnd_target, corner.vertex.position_and_opacity.xyz);
    corner.vertex.clip = stnd_map_clip(stnd_target, pivot + stnd_map_offset(stnd_target, corner.offset));
    return corner.vertex;
}

@fragment
fn stnd_fragment(caster: StandeeStyledCaster) {
    if !stnd_hooked_caster_covers(stnd_target, caster) {
        discard;
    }
}
