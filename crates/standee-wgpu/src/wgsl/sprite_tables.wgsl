// A batch's lists, as textures.

@group(STANDEE_SPRITE_GROUP) @binding(0) var standee_sprites: texture_2d<u32>;
@group(STANDEE_SPRITE_GROUP) @binding(1) var standee_frames: texture_2d<u32>;
@group(STANDEE_SPRITE_GROUP) @binding(3) var standee_styles: texture_2d<u32>;

fn standee_sprite_at(slot: u32) -> StandeeSprite {
    return standee_read_sprite(standee_sprites, slot);
}

fn standee_frame_at(index: u32) -> StandeeFrame {
    return standee_read_frame(standee_frames, index);
}

// A batch with no styled sprite has one style for all, of four texels.
fn standee_style_at(slot: u32) -> StandeeStyle {
    return standee_read_style(standee_styles, select(slot, 0u, textureDimensions(standee_styles).x == 4u));
}
