// A batch's lists, as storage buffers.

@group(STANDEE_SPRITE_GROUP) @binding(0) var<storage> standee_sprites: array<StandeeSprite>;
@group(STANDEE_SPRITE_GROUP) @binding(1) var<storage> standee_frames: array<StandeeFrame>;
@group(STANDEE_SPRITE_GROUP) @binding(3) var<storage> standee_styles: array<StandeeStyle>;

fn standee_sprite_at(slot: u32) -> StandeeSprite {
    return standee_sprites[slot];
}

fn standee_frame_at(index: u32) -> StandeeFrame {
    return standee_frames[index];
}

// A batch with no styled sprite has one style for all.
fn standee_style_at(slot: u32) -> StandeeStyle {
    return standee_styles[min(slot, arrayLength(&standee_styles) - 1u)];
}
