// What every pass over a sprite batch reads.

@group(STND_SPRITE_GROUP) @binding(0) var stnd_sprites: texture_2d<u32>;
@group(STND_SPRITE_GROUP) @binding(1) var stnd_frames: texture_2d<u32>;
@group(STND_SPRITE_GROUP) @binding(2) var stnd_atlas: texture_2d<f32>;
@group(STND_SPRITE_GROUP) @binding(3) var stnd_styles: texture_2d<u32>;
@group(STND_SPRITE_GROUP) @binding(4) var stnd_mips: texture_2d<f32>;

fn stnd_sprite_at(slot: u32) -> StndSprite {
    return stnd_read_sprite(stnd_sprites, slot);
}

fn stnd_frame_at(index: u32) -> StndFrame {
    return stnd_read_frame(stnd_frames, index);
}

fn stnd_slot(vertex_index: u32, instance_index: u32) -> u32 {
    return instance_index * STND_SPRITES_PER_INSTANCE + vertex_index / 4u;
}

fn stnd_sprite(vertex_index: u32, instance_index: u32) -> StndSprite {
    return stnd_sprite_at(stnd_slot(vertex_index, instance_index));
}

fn stnd_style(slot: u32) -> StndStyle {
    if !STND_STYLED {
        return stnd_plain_style();
    }
    // A batch with no styled sprite has one style for all.
    let has_one_style = textureDimensions(stnd_styles).x == STND_STYLE_TEXELS;
    return stnd_read_style(stnd_styles, select(slot, 0u, has_one_style));
}

fn stnd_caster_paint(style: StndStyle, vertex: StandeeStyledCaster) -> StandeePaint {
    return stnd_painted(style, standee_paint(stnd_texel(style, stnd_caster_spot(vertex), stnd_atlas, stnd_mips)), vec3f(1.0));
}

fn stnd_hooked_caster_covers(casting: StndCasting, vertex: StandeeStyledCaster) -> bool {
    let style = stnd_style(vertex.slot_mips_and_layered.x);
    return stnd_styled_caster_covers(casting, style, vertex, stnd_caster_paint(style, vertex));
}

