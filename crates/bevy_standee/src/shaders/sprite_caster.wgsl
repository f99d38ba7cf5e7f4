// Sprites in a shadow map: a sun's or a lamp's.

#import bevy_pbr::mesh_view_bindings::view
#import bevy_standee::{core, sprite_bindings::{art_texture, frames, sprite_view, sprites}}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeCasterVertex {
    let sprite = sprites[vertex_index / 4u];
#ifdef SPRITE_UNDER_LAMP
    let stance = core::standee_lamp_stance(sprite_view.stance, sprite.position, view.world_position);
#else
    let stance = sprite_view.stance;
#endif
    let card = core::standee_caster_card(stance, sprite);
    var corner = core::standee_caster_corner(sprite, card, frames[card.frame], vertex_index % 4u);
#ifndef SPRITE_UNDER_LAMP
    let map = sprite_view.map;
    let in_map = core::standee_map_point(map, sprite.position) + core::standee_map_offset(map, corner.offset);
    corner.vertex.clip = core::standee_map_clip(map, in_map);
#else
    corner.vertex.clip = view.clip_from_world * vec4f(sprite.position + corner.offset, 1.0);
#endif
#ifdef SPRITE_CLAMPS_DEPTH
    corner.vertex.clip.z = min(corner.vertex.clip.z, 1.0);
#endif
    return corner.vertex;
}

@fragment
fn fragment(caster: core::StandeeCasterVertex) {
    if !core::standee_caster_covers(caster, art_texture, sprite_view.map.dither_offset) {
        discard;
    }
}
