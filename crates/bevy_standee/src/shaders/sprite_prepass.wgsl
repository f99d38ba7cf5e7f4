// Sprites' depth on screen, with their normals and motion vectors where a prepass wants them.

#import bevy_pbr::{mesh_view_bindings::view, prepass_bindings::previous_view_uniforms}
#import bevy_standee::{
    core,
    sprite_bindings::{art_color, drawn_corner, frames, previous_sprites, sprite_view, sprites},
}

struct PrepassVertex {
    @builtin(position) @invariant clip: vec4f,
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat, either) art: vec4f,
    @location(2) @interpolate(flat, either) world_normal: vec3f,
#ifdef MOTION_VECTOR_PREPASS
    @location(3) steady_clip: vec4f,
    @location(4) previous_clip: vec4f,
#endif
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> PrepassVertex {
    let corner = drawn_corner(sprite_view.stance, vertex_index, view.clip_from_world);
    var out: PrepassVertex;
    out.clip = corner.clip;
    out.pixel = corner.pixel;
    out.art = corner.art;
    out.world_normal = corner.normal.xyz;
#ifdef MOTION_VECTOR_PREPASS
    // This frame's art, where the sprite stood and as it was turned a frame ago.
    var sprite = sprites[vertex_index / 4u];
    let card = core::standee_drawn_card(sprite_view.stance, sprite);
    let placed = core::standee_layout(sprite, frames[card.frame]);
    let previous = previous_sprites[vertex_index / 4u];
    if core::standee_opacity(previous) > 0.0 {
        sprite.position = previous.position;
        sprite.yaw = previous.yaw;
    }
    var previous_card = core::standee_drawn_card(sprite_view.previous_stance, sprite);
    previous_card.right *= select(1.0, -1.0, dot(previous_card.right, card.right) < 0.0);
    let previous_position = sprite.position + core::standee_card_offset(previous_card, placed, corner.pixel);
    out.steady_clip = view.unjittered_clip_from_world * vec4f(corner.position, 1.0);
    out.previous_clip = previous_view_uniforms.clip_from_world * vec4f(previous_position, 1.0);
#endif
    return out;
}

// A pipeline ignores the outputs that it has no target for.
struct PrepassOutput {
    @location(0) normal: vec4f,
    @location(1) motion_uv: vec2f,
}

@fragment
fn fragment(in: PrepassVertex) -> PrepassOutput {
    if core::standee_is_cut_out(art_color(in.art, in.pixel).a) {
        discard;
    }
    var out = PrepassOutput(vec4f(0.5 + 0.5 * in.world_normal, 1.0), vec2f(0.0));
#ifdef MOTION_VECTOR_PREPASS
    let motion_ndc = in.steady_clip.xy / in.steady_clip.w - in.previous_clip.xy / in.previous_clip.w;
    out.motion_uv = motion_ndc * vec2f(0.5, -0.5);
#endif
    return out;
}
