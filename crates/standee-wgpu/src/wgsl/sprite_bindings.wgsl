// A sprite batch's bindings.

@group(STANDEE_SPRITE_GROUP) @binding(0) var<storage> standee_sprites: array<StandeeSprite>;
@group(STANDEE_SPRITE_GROUP) @binding(1) var<storage> standee_frames: array<StandeeFrame>;
@group(STANDEE_SPRITE_GROUP) @binding(2) var standee_atlas: texture_2d<f32>;

fn standee_sprite(vertex_index: u32, instance_index: u32) -> StandeeSprite {
    return standee_sprites[instance_index * STANDEE_SPRITES_PER_INSTANCE + vertex_index / 4u];
}
