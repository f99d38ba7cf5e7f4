// Sprites in a shadow map, a sun's or a lamp's, or in its veil.

#import bevy_standee::casting

fn stnd_kept_in_depth(clip: vec4f) -> vec4f {
    var kept = clip;
#ifdef SPRITE_CLAMPS_DEPTH
    kept.z = select(min(clip.z, 1.0), clip.z, casting::this_pass().clips != 0u);
#endif
    return kept;
}

// One pipeline serves every map, and it presses casters onto the near plane.
fn stnd_is_clipped(frag_coord: vec4f) -> bool {
    return casting::this_pass().clips != 0u && frag_coord.z >= 1.0;
}

fn stnd_hooked_caster(vertex_index: u32, is_in_veil: bool) -> core::StandeeStyledCaster {
    let slot = vertex_index / 4u;
    let sprite = sprite_bindings::sprite_at(slot);
    let own = casting::this_pass();
    let stance = core::stnd_toppled(casting::stance_at(sprite.position), core::stnd_lying(sprite, sprite_bindings::style_at(slot)));
    let whole = core::stnd_caster_card(stance, sprite, own.is_second != 0u);
    let frame = sprite_bindings::frame_at(whole.frame);
    var at = core::stnd_corner_in_map(own, casting::bare, stance, sprite, sprite_bindings::style_at(slot), whole, frame, vertex_index % 4u, is_in_veil);
    at.corner.offset = standee_move(at.corner);
    var in_map = core::stnd_in_map(own, casting::walls, stance, sprite.position, core::stnd_corner_offset(at), core::stnd_turns_to_light(sprite));
    in_map.clip = stnd_kept_in_depth(in_map.clip);
    return core::stnd_styled_caster(sprite, frame, at, slot, in_map);
}

#ifdef STND_IN_VEIL
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeStyledCaster {
    return stnd_hooked_caster(vertex_index, true);
}

@fragment
fn fragment(caster: core::StandeeStyledCaster) -> core::StandeeHalfClear {
    let style = core::stnd_style_in_veil(sprite_bindings::style_at(caster.slot_mips_and_layered.x));
    let alpha = core::stnd_veil_alpha(casting::walls, style, caster, stnd_styled_paint(style, core::stnd_caster_spot(caster), vec3f(1.0)));
    if alpha <= 0.0 || stnd_is_clipped(caster.clip) {
        discard;
    }
    return casting::half_clear(alpha, caster.clip, core::stnd_veil_layer(caster));
}
#else
#ifdef SPRITE_STYLED
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeStyledCaster {
    return stnd_hooked_caster(vertex_index, false);
}

@fragment
fn fragment(caster: core::StandeeStyledCaster) {
    let style = sprite_bindings::style_at(caster.slot_mips_and_layered.x);
    let paint = stnd_styled_paint(style, core::stnd_caster_spot(caster), vec3f(1.0));
    if !core::stnd_styled_caster_covers(casting::this_pass(), style, caster, paint) || stnd_is_clipped(caster.clip) || core::stnd_is_past_wall(casting::walls, caster.cuts, caster.place) {
        discard;
    }
}
#else
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeCasterVertex {
    let sprite = sprite_bindings::sprite_at(vertex_index / 4u);
    let own = casting::this_pass();
    let stance = casting::stance_at(sprite.position);
    let whole = core::stnd_caster_card(stance, sprite, own.is_second != 0u);
    var out = core::stnd_plain_caster_in_map(own, casting::bare, casting::walls, stance, sprite, whole, sprite_bindings::frame_at(whole.frame), vertex_index % 4u);
    out.clip = stnd_kept_in_depth(out.clip);
    return out;
}

@fragment
fn fragment(caster: core::StandeeCasterVertex) {
    let covers = core::stnd_caster_covers(caster, sprite_bindings::art_texture, casting::this_pass().dither_offset);
    if !covers || stnd_is_clipped(caster.clip) || core::stnd_is_past_wall(casting::walls, caster.cuts, caster.atlas_point_and_place.zw) {
        discard;
    }
}
#endif
#endif
