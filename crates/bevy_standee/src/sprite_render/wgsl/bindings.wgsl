// What every pass over a batch of sprites reads. Groups 0 and 1 are Bevy's, except in a map and in a
// prepass that writes motion, and 3 is a game's material.

#import bevy_standee::core

struct SpriteView {
    stance: core::StandeeStance,
    previous_stance: core::StandeeStance,
    // The light that the stance is for.
    light_id: u32,
    time: f32,
    previous_time: f32,
    is_overhead: u32,
    // See-through sprites are drawn only between these heights in the world.
    drawn_heights: vec2f,
    // What they take for the depth behind them, where nothing is.
    sky_depth: f32,
}

struct SpriteLook {
    has_normal_map: u32,
    is_lit: u32,
    receives_shadows: u32,
    has_glow_map: u32,
    // Where they start in `tables`. The third and fourth are unused.
    first_style_and_frame: vec4u,
}

@group(2) @binding(0) var<uniform> sprite_view: SpriteView;
@group(2) @binding(1) var<uniform> look: SpriteLook;
@group(2) @binding(2) var tables: texture_2d<u32>;
@group(2) @binding(3) var art_texture: texture_2d<f32>;
@group(2) @binding(4) var normal_texture: texture_2d<f32>;
@group(2) @binding(5) var glow_texture: texture_2d<f32>;
@group(2) @binding(6) var mips_texture: texture_2d<f32>;

fn sprite_at(slot: u32) -> core::StndSprite {
    var sprite = core::stnd_read_sprite(tables, slot);
    let lies_back = sprite_view.is_overhead != 0u && core::stnd_billboard(sprite) == core::STND_BILLBOARD_UPRIGHT;
    sprite.flags |= select(0u, core::STND_BILLBOARD_FULL, lies_back);
    return sprite;
}

fn frame_at(index: u32) -> core::StndFrame {
    return core::stnd_read_frame(tables, look.first_style_and_frame.y + index);
}

fn style_at(slot: u32) -> core::StndStyle {
    return style_in(tables, slot);
}

// From this frame's tables, or the last one's.
fn style_in(own_tables: texture_2d<u32>, slot: u32) -> core::StndStyle {
#ifdef SPRITE_STYLED
    return core::stnd_read_style(own_tables, look.first_style_and_frame.x + slot);
#else
    return core::stnd_plain_style();
#endif
}

fn is_drawn_at(height: f32) -> bool {
    return height >= sprite_view.drawn_heights.x && height < sprite_view.drawn_heights.y;
}
