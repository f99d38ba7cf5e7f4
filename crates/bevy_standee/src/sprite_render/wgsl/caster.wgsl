// Sprites in a shadow map: a sun's or a lamp's.

fn stnd_stance_for(sprite: core::StndSprite) -> core::StandeeStance {
#ifdef SPRITE_UNDER_LAMP
    return core::standee_lamp_stance(sprite_bindings::sprite_view.stance, sprite.position, view.world_position);
#else
    return sprite_bindings::sprite_view.stance;
#endif
}

fn stnd_caster_clip(sprite_position: vec3f, offset: vec3f) -> vec4f {
#ifdef SPRITE_UNDER_LAMP
    var clip = view.clip_from_world * vec4f(sprite_position + offset, 1.0);
#else
    let map = sprite_bindings::sprite_view.map;
    var clip = core::stnd_map_clip(map, core::stnd_map_point(map, sprite_position) + core::stnd_map_offset(map, offset));
#endif
#ifdef SPRITE_CLAMPS_DEPTH
    clip.z = min(clip.z, 1.0);
#endif
    return clip;
}

#ifdef SPRITE_STYLED
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeStyledCaster {
    let slot = vertex_index / 4u;
    let sprite = sprite_bindings::sprite_at(slot);
    let stance = stnd_stance_for(sprite);
    let card = core::stnd_caster_card(stance, sprite);
    let frame = sprite_bindings::frame_at(card.frame);
    let texel_size = sprite_bindings::sprite_view.map.texel_size;
    var at = core::stnd_place_caster_corner(stance, sprite, sprite_bindings::style_at(slot), card, frame, vertex_index % 4u, texel_size);
    at.corner.offset = standee_move(at.corner);
    var out = core::stnd_styled_caster(sprite, frame, at, slot);
    out.clip = stnd_caster_clip(sprite.position, core::stnd_corner_offset(at));
    return out;
}

@fragment
fn fragment(caster: core::StandeeStyledCaster) {
    let slot = caster.slot_and_mips.x;
    let paint = stnd_paint_at(slot, core::stnd_caster_spot(caster), vec3f(1.0));
    if !core::stnd_styled_caster_covers(sprite_bindings::sprite_view.map, sprite_bindings::style_at(slot), caster, paint) {
        discard;
    }
}
#else
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeCasterVertex {
    let sprite = sprite_bindings::sprite_at(vertex_index / 4u);
    let card = core::stnd_caster_card(stnd_stance_for(sprite), sprite);
    var corner = core::stnd_caster_corner(sprite, card, sprite_bindings::frame_at(card.frame), vertex_index % 4u);
    corner.vertex.clip = stnd_caster_clip(sprite.position, corner.offset);
    return corner.vertex;
}

@fragment
fn fragment(caster: core::StandeeCasterVertex) {
    if !core::stnd_caster_covers(caster, sprite_bindings::art_texture, sprite_bindings::sprite_view.map.dither_offset) {
        discard;
    }
}
#endif
