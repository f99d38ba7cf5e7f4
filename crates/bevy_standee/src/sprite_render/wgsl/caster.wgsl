// Sprites in a shadow map: a sun's or a lamp's.

fn standee_stance_for(sprite: core::StandeeSprite) -> core::StandeeStance {
#ifdef SPRITE_UNDER_LAMP
    return core::standee_lamp_stance(sprite_bindings::sprite_view.stance, sprite.position, view.world_position);
#else
    return sprite_bindings::sprite_view.stance;
#endif
}

fn standee_caster_clip(sprite_position: vec3f, offset: vec3f) -> vec4f {
#ifdef SPRITE_UNDER_LAMP
    var clip = view.clip_from_world * vec4f(sprite_position + offset, 1.0);
#else
    let map = sprite_bindings::sprite_view.map;
    var clip = core::standee_map_clip(map, core::standee_map_point(map, sprite_position) + core::standee_map_offset(map, offset));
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
    let stance = standee_stance_for(sprite);
    let card = core::standee_caster_card(stance, sprite);
    let frame = sprite_bindings::frame_at(card.frame);
    let texel_size = sprite_bindings::sprite_view.map.texel_size;
    var at = core::standee_place_caster_corner(stance, sprite, sprite_bindings::style_at(slot), card, frame, vertex_index % 4u, texel_size);
    at.corner.offset = standee_move(at.corner);
    var out = core::standee_styled_caster(sprite, frame, at, slot);
    out.clip = standee_caster_clip(sprite.position, core::standee_corner_offset(at));
    return out;
}

@fragment
fn fragment(caster: core::StandeeStyledCaster) {
    let slot = caster.slot_and_mips.x;
    let paint = standee_paint_at(slot, core::standee_caster_spot(caster), vec3f(1.0));
    if !core::standee_styled_caster_covers(sprite_bindings::sprite_view.map, sprite_bindings::style_at(slot), caster, paint) {
        discard;
    }
}
#else
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeCasterVertex {
    let sprite = sprite_bindings::sprite_at(vertex_index / 4u);
    let card = core::standee_caster_card(standee_stance_for(sprite), sprite);
    var corner = core::standee_caster_corner(sprite, card, sprite_bindings::frame_at(card.frame), vertex_index % 4u);
    corner.vertex.clip = standee_caster_clip(sprite.position, corner.offset);
    return corner.vertex;
}

@fragment
fn fragment(caster: core::StandeeCasterVertex) {
    if !core::standee_caster_covers(caster, sprite_bindings::art_texture, sprite_bindings::sprite_view.map.dither_offset) {
        discard;
    }
}
#endif
