// The start of each sprite shader: all that calls the hooks, which come at its end.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_standee::{core, sprite_bindings}
#import bevy_standee::core::{StandeeCorner, StandeeTexel}

// Set while the hooks work out where a corner was a frame ago.
var<private> stnd_is_previous_frame: bool = false;

// For hooks: seconds, as Bevy's `globals.time`.
fn standee_time() -> f32 {
    return select(sprite_bindings::sprite_view.time, sprite_bindings::sprite_view.previous_time, stnd_is_previous_frame);
}

// A corner of a drawn card. Each sprite has four vertices.
fn stnd_drawn_vertex(stance: core::StandeeStance, vertex_index: u32, moves: bool) -> core::StandeeSpriteVertex {
    let slot = vertex_index / 4u;
    let sprite = sprite_bindings::sprite_at(slot);
    var style = sprite_bindings::style_at(slot);
#ifdef SPRITE_SILHOUETTE
    style = core::stnd_silhouette_style(stance, sprite, style);
#endif
    let card = core::stnd_drawn_card(stance, sprite);
    let frame = sprite_bindings::frame_at(card.frame);
    var index = vertex_index % 4u;
#ifndef SPRITE_BLENDS
    // It is drawn later, in order of depth.
    index = select(index, 0u, core::stnd_needs_blending(sprite));
#endif
    var at = core::stnd_place_drawn_corner(stance, sprite, style, card, frame, index, view.viewport.w);
    if moves {
        at.corner.offset = standee_move(at.corner);
    }
#ifdef SPRITE_SOFTENS_DEPTH
    // A marker is in focus where it stands.
    style = core::stnd_in_its_place(style);
#endif
#ifdef SPRITE_ONLY_TESTS_DEPTH
    let only_tests_depth = true;
#else
    let only_tests_depth = false;
#endif
    return core::stnd_styled_vertex(stance, sprite, style, frame, at, slot, only_tests_depth, view.clip_from_world, vec3f(0.0));
}

// What a styled sprite shows at a spot. It takes derivatives.
fn stnd_styled_paint(style: core::StndStyle, spot: core::StndSpot, sprite_color: vec3f) -> core::StandeePaint {
    var texel = core::stnd_texel(style, spot, sprite_bindings::art_texture, sprite_bindings::mips_texture);
    if sprite_bindings::look.has_glow_map != 0u {
        texel.glow *= textureLoad(sprite_bindings::glow_texture, core::standee_atlas_texel(spot.art, spot.pixel), 0).rgb;
    }
    return core::stnd_painted(style, standee_paint(texel), sprite_color);
}

// The same for any sprite.
fn stnd_paint_at(slot: u32, spot: core::StndSpot, sprite_color: vec3f) -> core::StandeePaint {
#ifdef SPRITE_STYLED
    return stnd_styled_paint(sprite_bindings::style_at(slot), spot, sprite_color);
#else
    return core::stnd_plain_paint(textureLoad(sprite_bindings::art_texture, core::standee_atlas_texel(spot.art, spot.pixel), 0), sprite_color);
#endif
}

