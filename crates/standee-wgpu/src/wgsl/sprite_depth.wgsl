// Draws a sprite batch into a map.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeCasterVertex {
    let sprite = stnd_sprite(vertex_index, instance_index);
    let card = stnd_caster_card(standee_stance, sprite);
    var corner = stnd_caster_corner(sprite, card, stnd_frame_at(card.frame), vertex_index % 4u);
    let point = stnd_map_point(stnd_target, sprite.position) + stnd_map_offset(stnd_target, corner.offset);
    corner.vertex.clip = stnd_map_clip(stnd_target, point);
    return corner.vertex;
}

@fragment
fn fragment(caster: StandeeCasterVertex) {
    if !stnd_caster_covers(caster, stnd_atlas, stnd_target.dither_offset) {
        discard;
    }
}
