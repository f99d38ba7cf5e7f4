// What every pass over a batch of sprites reads. Groups 0 and 1 are Bevy's.
#define_import_path bevy_standee::sprite_bindings

#import bevy_standee::core

struct SpriteView {
    stance: core::StandeeStance,
    previous_stance: core::StandeeStance,
    // The map being drawn into, unless it is a lamp's.
    map: core::StandeeMap,
    // The light that the stance is for.
    light_id: u32,
}

struct SpriteLook {
    has_normal_map: u32,
    is_lit: u32,
    receives_shadows: u32,
}

@group(2) @binding(0) var<uniform> sprite_view: SpriteView;

@group(3) @binding(0) var<storage> sprites: array<core::StandeeSprite>;
@group(3) @binding(1) var<storage> previous_sprites: array<core::StandeeSprite>;
@group(3) @binding(2) var<storage> frames: array<core::StandeeFrame>;
@group(3) @binding(3) var<uniform> look: SpriteLook;
@group(3) @binding(4) var art_texture: texture_2d<f32>;
@group(3) @binding(5) var normal_texture: texture_2d<f32>;

// A corner of a drawn card. Each sprite has four vertices.
fn drawn_corner(stance: core::StandeeStance, vertex_index: u32, clip_from_world: mat4x4f) -> core::StandeeSpriteVertex {
    let sprite = sprites[vertex_index / 4u];
    let card = core::standee_drawn_card(stance, sprite);
    var corner = vertex_index % 4u;
#ifndef SPRITE_BLENDS
    // A fading sprite is drawn later, by itself.
    corner = select(corner, 0u, core::standee_opacity(sprite) < 1.0);
#endif
    return core::standee_sprite_vertex(stance, sprite, card, frames[card.frame], corner, clip_from_world, vec3f(0.0));
}

fn art_color(art: vec4f, pixel: vec2f) -> vec4f {
    return textureLoad(art_texture, core::standee_atlas_texel(art, pixel), 0);
}
