// The functions that a host's sprite shader calls.

@group(STND_LOOKUP_GROUP) @binding(1) var<uniform> standee_stance: StandeeStance;

// Which sprites a pass draws, and what it does with their depth.
const STANDEE_PASS_ONLY = 0u;
const STANDEE_PASS_DEPTH = 1u;
const STANDEE_PASS_COLOR = 2u;
const STANDEE_PASS_BLENDED = 3u;
const STANDEE_PASS_SILHOUETTE = 4u;

fn standee_pass_vertex(kind: u32, vertex_index: u32, instance_index: u32, clip_from_local: mat4x4f, origin: vec3f) -> StandeeSpriteVertex {
    let slot = stnd_slot(vertex_index, instance_index);
    let sprite = stnd_sprite_at(slot);
    var style = stnd_style(slot);
    if kind == STANDEE_PASS_SILHOUETTE {
        style = stnd_silhouette_style(standee_stance, sprite, style);
    }
    let card = stnd_drawn_card(standee_stance, sprite);
    let frame = stnd_frame_at(card.frame);
    let is_for_later = (kind == STANDEE_PASS_DEPTH || kind == STANDEE_PASS_COLOR) && stnd_needs_blending(sprite);
    let corner = select(vertex_index % 4u, 0u, is_for_later);
    var at = stnd_place_drawn_corner(standee_stance, sprite, style, card, frame, corner, STND_SMALL_PICTURE);
    at.corner.offset = standee_move(at.corner);
    return stnd_styled_vertex(standee_stance, sprite, style, frame, at, slot, kind >= STANDEE_PASS_COLOR, clip_from_local, origin);
}

fn sprite_vertex_from(vertex_index: u32, instance_index: u32, clip_from_local: mat4x4f, origin: vec3f) -> StandeeSpriteVertex {
    return standee_pass_vertex(STANDEE_PASS_ONLY, vertex_index, instance_index, clip_from_local, origin);
}

fn sprite_vertex(vertex_index: u32, instance_index: u32, clip_from_world: mat4x4f) -> StandeeSpriteVertex {
    return sprite_vertex_from(vertex_index, instance_index, clip_from_world, vec3f(0.0));
}

fn standee_sprite_paint(vertex: StandeeSpriteVertex, glow_map: vec3f) -> StandeePaint {
    if !STND_STYLED {
        let art = textureLoad(stnd_atlas, standee_atlas_texel(vertex.art, vertex.pixel), 0);
        return stnd_plain_paint(art, vertex.color.rgb);
    }
    let style = stnd_style(vertex.slot_and_mips.x);
    var texel = stnd_texel(style, stnd_drawn_spot(vertex), stnd_atlas, stnd_mips);
    texel.glow *= glow_map;
    return stnd_painted(style, standee_paint(texel), vertex.color.rgb);
}

fn standee_sprite_blended(vertex: StandeeSpriteVertex, paint: StandeePaint, color: vec3f) -> vec4f {
    return stnd_blended(stnd_style(vertex.slot_and_mips.x), color, paint.alpha * vertex.color.a);
}

fn sprite_color(vertex: StandeeSpriteVertex) -> vec4f {
    let paint = standee_sprite_paint(vertex, vec3f(1.0));
    if standee_is_cut_out(paint.alpha) {
        discard;
    }
    return vec4f(paint.albedo + paint.emitted, vertex.color.a);
}

fn sprite_receiver(vertex: StandeeSpriteVertex) -> StandeeReceiver {
    if !STND_STYLED {
        return stnd_sprite_receiver(standee_lookup.sun, vertex);
    }
    return stnd_styled_receiver(standee_lookup.sun, stnd_style(vertex.slot_and_mips.x), vertex);
}

fn standee_sprite_silhouette(vertex: StandeeSpriteVertex) -> vec4f {
    return stnd_silhouette(stnd_style(vertex.slot_and_mips.x), vertex, standee_sprite_paint(vertex, vec3f(1.0)));
}

fn standee_sprite_is_marker(vertex: StandeeSpriteVertex) -> bool {
    return stnd_is_marker(stnd_style(vertex.slot_and_mips.x));
}

fn standee_sprite_receives(vertex: StandeeSpriteVertex) -> bool {
    return (stnd_style(vertex.slot_and_mips.x).flags & STND_RECEIVES_NOTHING) == 0u;
}

fn standee_sprite_sun_visibility(vertex: StandeeSpriteVertex) -> f32 {
    if !standee_sprite_receives(vertex) {
        return standee_lookup.sun.daylight;
    }
    let style = stnd_style(vertex.slot_and_mips.x);
    var light = vec3f(0.0);
    for (var index = 0u; index < stnd_probe_count(style); index++) {
        light[index] = sun_visibility(stnd_rescue_probe(index, sprite_receiver(vertex), style, vertex.pivot, 1e3 * toward_sun()));
    }
    return stnd_probed_light(light);
}

fn standee_sprite_sun_light(vertex: StandeeSpriteVertex) -> vec3f {
    return stnd_tinted(standee_lookup.sun, standee_sprite_sun_visibility(vertex));
}

fn standee_sprite_lamp_light(lamp: u32, vertex: StandeeSpriteVertex, lamp_position: vec3f) -> f32 {
    if !standee_sprite_receives(vertex) {
        return 1.0;
    }
    let style = stnd_style(vertex.slot_and_mips.x);
    let receiver = standee_sprite_lamp_receiver(vertex, lamp_position);
    var light = vec3f(0.0);
    for (var index = 0u; index < stnd_probe_count(style); index++) {
        light[index] = standee_lamp_light(lamp, stnd_rescue_probe(index, receiver, style, vertex.pivot, lamp_position - receiver.position));
    }
    return stnd_probed_light(light);
}

fn sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    return stnd_sprite_diffuse(vertex, toward_light);
}

// For a lamp's map that the host keeps itself. `clip_from_lamp` projects offsets from the lamp.
fn sprite_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeCasterVertex {
    let sprite = stnd_sprite(vertex_index, instance_index);
    let stance = standee_lamp_stance(standee_stance, sprite.position, lamp_position);
    let whole = stnd_caster_card(stance, sprite, false);
    let frame = stnd_frame_at(whole.frame);
    let card = stnd_narrowed_for_own_lamp(lamp_position, stance, sprite, stnd_plain_style(), whole, frame);
    let pixel = stnd_plain_corner(sprite, card, frame, vertex_index % 4u);
    let from_lamp = sprite.position - lamp_position + stnd_card_offset(card, stnd_layout(sprite, frame), pixel);
    return stnd_plain_caster(sprite, frame, pixel, StandeeInMap(clip_from_lamp * vec4f(from_lamp, 1.0), 0u, vec2f()));
}

fn sprite_cut_out_caster(vertex: StandeeCasterVertex) {
    if !stnd_caster_covers(vertex, stnd_atlas, vec2u(0u)) {
        discard;
    }
}

fn standee_styled_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeStyledCaster {
    let slot = stnd_slot(vertex_index, instance_index);
    let sprite = stnd_sprite_at(slot);
    let stance = stnd_toppled(standee_lamp_stance(standee_stance, sprite.position, lamp_position), stnd_lying(sprite, stnd_style(slot)));
    let whole = stnd_caster_card(stance, sprite, false);
    let frame = stnd_frame_at(whole.frame);
    let card = stnd_narrowed_for_own_lamp(lamp_position, stance, sprite, stnd_style(slot), whole, frame);
    var at = stnd_place_caster_corner(stance, sprite, stnd_style(slot), card, frame, vertex_index % 4u, false, 0.0);
    at.corner.offset = standee_move(at.corner);
    let from_lamp = sprite.position - lamp_position + stnd_corner_offset(at);
    return stnd_styled_caster(sprite, frame, at, slot, StandeeInMap(clip_from_lamp * vec4f(from_lamp, 1.0), 0u, vec2f()));
}

fn standee_cut_out_styled_caster(vertex: StandeeStyledCaster) {
    if !stnd_hooked_caster_covers(StndCasting(), vertex) {
        discard;
    }
}

