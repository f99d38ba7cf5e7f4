// Draws a sprite batch into a map.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

@vertex
fn stnd_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeCasterVertex {
    let sprite = stnd_sprite(vertex_index, instance_index);
    let stance = stnd_stance_in(stnd_casting.map, standee_stance, sprite.position);
    let whole = stnd_caster_card(stance, sprite, stnd_casting.is_second != 0u);
    return stnd_plain_caster_in_map(stnd_casting, stnd_bare, stnd_walls, stance, sprite, whole, stnd_frame_at(whole.frame), vertex_index % 4u);
}

@fragment
fn stnd_fragment(caster: StandeeCasterVertex) {
    if !stnd_caster_covers(caster, stnd_atlas, stnd_casting.dither_offset) || stnd_is_past_wall(stnd_walls, caster.cuts, caster.atlas_point_and_place.zw) {
        discard;
    }
}
