// Draws a sprite batch into a map.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeCasterVertex {
    let sprite = standee_sprite(vertex_index, instance_index);
    let card = standee_caster_card(standee_stance, sprite);
    var corner = standee_caster_corner(sprite, card, standee_frame_at(card.frame), vertex_index % 4u);
    let point = standee_map_point(standee_target, sprite.position) + standee_map_offset(standee_target, corner.offset);
    corner.vertex.clip = standee_map_clip(standee_target, point);
    return corner.vertex;
}

@fragment
fn fragment(caster: StandeeCasterVertex) {
    if !standee_caster_covers(caster, standee_atlas, standee_target.dither_offset) {
        discard;
    }
}
