// What every pass over a sprite batch reads.

@group(STANDEE_SPRITE_GROUP) @binding(0) var standee_sprites: texture_2d<u32>;
@group(STANDEE_SPRITE_GROUP) @binding(1) var standee_frames: texture_2d<u32>;
@group(STANDEE_SPRITE_GROUP) @binding(2) var standee_atlas: texture_2d<f32>;
@group(STANDEE_SPRITE_GROUP) @binding(3) var standee_styles: texture_2d<u32>;
@group(STANDEE_SPRITE_GROUP) @binding(4) var standee_mips: texture_2d<f32>;

fn standee_sprite_at(slot: u32) -> StandeeSprite {
    return standee_read_sprite(standee_sprites, slot);
}

fn standee_frame_at(index: u32) -> StandeeFrame {
    return standee_read_frame(standee_frames, index);
}

fn standee_slot(vertex_index: u32, instance_index: u32) -> u32 {
    return instance_index * STANDEE_SPRITES_PER_INSTANCE + vertex_index / 4u;
}

fn standee_sprite(vertex_index: u32, instance_index: u32) -> StandeeSprite {
    return standee_sprite_at(standee_slot(vertex_index, instance_index));
}

fn standee_style(slot: u32) -> StandeeStyle {
    if !STANDEE_STYLED {
        return standee_plain_style();
    }
    // A batch with no styled sprite has one style for all.
    let has_one_style = textureDimensions(standee_styles).x == STANDEE_STYLE_TEXELS;
    return standee_read_style(standee_styles, select(slot, 0u, has_one_style));
}

// A styled sprite's corner in a map, and its offset in the world from the sprite's position.
struct StandeeHookedCaster {
    vertex: StandeeStyledCaster,
    offset: vec3f,
}

fn standee_hooked_caster(stance: StandeeStance, vertex_index: u32, instance_index: u32, texel_size: f32) -> StandeeHookedCaster {
    let slot = standee_slot(vertex_index, instance_index);
    let sprite = standee_sprite_at(slot);
    let card = standee_caster_card(stance, sprite);
    let frame = standee_frame_at(card.frame);
    var at = standee_place_caster_corner(stance, sprite, standee_style(slot), card, frame, vertex_index % 4u, texel_size);
    at.corner.offset = standee_move(at.corner);
    return StandeeHookedCaster(standee_styled_caster(sprite, frame, at, slot), standee_corner_offset(at));
}

fn standee_hooked_caster_covers(map: StandeeMap, vertex: StandeeStyledCaster) -> bool {
    let style = standee_style(vertex.slot_and_mips.x);
    let texel = standee_paint(standee_texel(style, standee_caster_spot(vertex), standee_atlas, standee_mips));
    return standee_styled_caster_covers(map, style, vertex, standee_painted(style, texel, vec3f(1.0)));
}

