// What every pass over a batch of sprites reads: the one way by which their data reaches shaders.
// Groups 0 and 1 are Bevy's, and 3 is a game's material.

#import bevy_standee::core

struct SpriteView {
    stance: core::StandeeStance,
    previous_stance: core::StandeeStance,
    // The map being drawn into, unless it is a lamp's.
    map: core::StndMap,
    // The light that the stance is for.
    light_id: u32,
    time: f32,
    previous_time: f32,
}

struct SpriteLook {
    has_normal_map: u32,
    is_lit: u32,
    receives_shadows: u32,
    has_glow_map: u32,
}

@group(2) @binding(0) var<uniform> sprite_view: SpriteView;
@group(2) @binding(1) var sprites: texture_2d<u32>;
@group(2) @binding(2) var previous_sprites: texture_2d<u32>;
@group(2) @binding(3) var frames: texture_2d<u32>;
@group(2) @binding(4) var styles: texture_2d<u32>;
@group(2) @binding(5) var<uniform> look: SpriteLook;
@group(2) @binding(6) var art_texture: texture_2d<f32>;
@group(2) @binding(7) var normal_texture: texture_2d<f32>;
@group(2) @binding(8) var glow_texture: texture_2d<f32>;
@group(2) @binding(9) var mips_texture: texture_2d<f32>;
@group(2) @binding(10) var previous_styles: texture_2d<u32>;

fn sprite_at(slot: u32) -> core::StndSprite {
    return core::stnd_read_sprite(sprites, slot);
}

// As it was a frame ago, while a camera wants motion vectors.
fn previous_sprite_at(slot: u32) -> core::StndSprite {
    return core::stnd_read_sprite(previous_sprites, slot);
}

fn frame_at(index: u32) -> core::StndFrame {
    return core::stnd_read_frame(frames, index);
}

fn style_at(slot: u32) -> core::StndStyle {
#ifdef SPRITE_STYLED
    return core::stnd_read_style(styles, slot);
#else
    return core::stnd_plain_style();
#endif
}

fn previous_style_at(slot: u32) -> core::StndStyle {
#ifdef SPRITE_STYLED
    return core::stnd_read_style(previous_styles, slot);
#else
    return core::stnd_plain_style();
#endif
}
