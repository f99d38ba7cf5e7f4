// Draws a batch of styled sprites into a map, or any batch into a veil.

@group(0) @binding(1) var<uniform> standee_stance: StandeeStance;

fn stnd_hooked_caster(vertex_index: u32, instance_index: u32, is_in_veil: bool) -> StandeeStyledCaster {
    let slot = stnd_slot(vertex_index, instance_index);
    let sprite = stnd_sprite_at(slot);
    let stance = stnd_toppled(stnd_stance_in(stnd_casting.map, standee_stance, sprite.position), stnd_lying(sprite, stnd_style(slot)));
    let whole = stnd_caster_card(stance, sprite, stnd_casting.is_second != 0u);
    let frame = stnd_frame_at(whole.frame);
    var at = stnd_corner_in_map(stnd_casting, stnd_bare, stance, sprite, stnd_style(slot), whole, frame, vertex_index % 4u, is_in_veil);
    at.corner.offset = standee_move(at.corner);
    let in_map = stnd_in_map(stnd_casting, stnd_walls, stance, sprite.position, stnd_corner_offset(at), stnd_turns_to_light(sprite));
    return stnd_styled_caster(sprite, frame, at, slot, in_map);
}

@vertex
fn stnd_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeStyledCaster {
    return stnd_hooked_caster(vertex_index, instance_index, false);
}

@fragment
fn stnd_fragment(caster: StandeeStyledCaster) {
    if !stnd_hooked_caster_covers(stnd_casting, caster) || stnd_is_past_wall(stnd_walls, caster.cuts, caster.place) {
        discard;
    }
}

@vertex
fn stnd_veil_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeStyledCaster {
    return stnd_hooked_caster(vertex_index, instance_index, true);
}

@fragment
fn stnd_veil_fragment(caster: StandeeStyledCaster) -> StandeeHalfClear {
    let style = stnd_style_in_veil(stnd_style(caster.slot_mips_and_layered.x));
    return stnd_half_clear_layer(stnd_veil_alpha(stnd_walls, style, caster, stnd_caster_paint(style, caster)), caster.clip, stnd_veil_layer(caster));
}
