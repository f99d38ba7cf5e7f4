// Sprites' depth on screen, with their normals and motion vectors where a prepass wants them.

#import bevy_pbr::prepass_bindings::previous_view_uniforms

struct PrepassVertex {
    @builtin(position) @invariant clip: vec4f,
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat, either) art: vec4f,
    @location(2) @interpolate(flat, either) world_normal: vec3f,
#ifdef SPRITE_WRITES_MOTION
    @location(3) steady_clip: vec4f,
#endif
#ifdef SPRITE_WRITES_MOTION
    @location(4) previous_clip: vec4f,
#endif
#ifdef SPRITE_STYLED
    @location(5) uv: vec2f,
#endif
#ifdef SPRITE_STYLED
    @location(6) @interpolate(flat, either) pivot: vec3f,
#endif
#ifdef SPRITE_STYLED
    @location(7) @interpolate(flat, either) slot_and_mips: vec2u,
#endif
#ifdef SPRITE_SOFTENS_DEPTH
    @location(8) @interpolate(flat, either) opacity: f32,
#endif
#ifdef SPRITE_BLENDS
    @location(9) height: f32,
#endif
}

#ifdef SPRITE_SOFTENS_DEPTH
@group(1) @binding(0) var stnd_kept_depths: texture_2d<f32>;
#endif

#ifdef SPRITE_WRITES_MOTION
@group(1) @binding(0) var stnd_previous_tables: texture_2d<u32>;

// This frame's art, where the sprite stood and as it was turned and moved a frame ago.
fn stnd_previous_position(vertex_index: u32) -> vec3f {
    let slot = vertex_index / 4u;
    var sprite = sprite_bindings::sprite_at(slot);
    let card = core::stnd_drawn_card(sprite_bindings::sprite_view.stance, sprite);
    let previous = core::stnd_read_sprite(stnd_previous_tables, slot);
    var style = sprite_bindings::style_at(slot);
    if core::stnd_opacity(previous) > 0.0 {
        let previous_style = sprite_bindings::style_in(stnd_previous_tables, slot);
        style.roll = previous_style.roll;
        style.shear = previous_style.shear;
        style.pitch = previous_style.pitch;
        style.numbers = previous_style.numbers;
        sprite.position = previous.position;
        sprite.yaw = previous.yaw;
    }
    let stance = sprite_bindings::sprite_view.previous_stance;
    var turned = core::stnd_drawn_card(stance, sprite);
    turned.right *= select(1.0, -1.0, dot(turned.right, card.right) < 0.0);
    let frame = sprite_bindings::frame_at(card.frame);
    var at = core::stnd_place_drawn_corner(stance, sprite, style, turned, frame, vertex_index % 4u, view.viewport.w);
    stnd_is_previous_frame = true;
    at.corner.offset = standee_move(at.corner);
    return sprite.position + core::stnd_corner_offset(at);
}
#endif

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> PrepassVertex {
    let corner = stnd_drawn_vertex(sprite_bindings::sprite_view.stance, vertex_index, true);
    var out: PrepassVertex;
    out.clip = corner.clip;
    out.pixel = corner.pixel;
    out.art = corner.art;
    out.world_normal = corner.normal.xyz;
#ifdef SPRITE_WRITES_MOTION
    out.steady_clip = view.unjittered_clip_from_world * vec4f(corner.position, 1.0);
    out.previous_clip = previous_view_uniforms.clip_from_world * vec4f(stnd_previous_position(vertex_index), 1.0);
#endif
#ifdef SPRITE_STYLED
    out.uv = corner.moved_and_uv.zw;
    out.pivot = corner.pivot;
    out.slot_and_mips = corner.slot_and_mips;
#endif
#ifdef SPRITE_SOFTENS_DEPTH
    out.opacity = corner.color.a;
#endif
#ifdef SPRITE_BLENDS
    out.height = corner.standing_position.y;
#endif
    return out;
}

// A pipeline ignores the outputs that it has no target for.
struct PrepassOutput {
    @location(0) normal: vec4f,
    @location(1) motion_uv: vec2f,
#ifdef SPRITE_MASKS_SAMPLES
    @builtin(sample_mask) samples: u32,
#endif
#ifdef SPRITE_SOFTENS_DEPTH
    @builtin(frag_depth) depth: f32,
#endif
}

@fragment
fn fragment(in: PrepassVertex) -> PrepassOutput {
    var out: PrepassOutput;
#ifdef SPRITE_STYLED
    let spot = core::StndSpot(in.pixel, in.uv, in.art, in.pivot, in.slot_and_mips.y);
    let paint = stnd_paint_at(in.slot_and_mips.x, spot, vec3f(1.0));
#else
    let paint = stnd_paint_at(0u, core::StndSpot(in.pixel, vec2f(), in.art, vec3f(), 0u), vec3f(1.0));
#endif
#ifdef SPRITE_BLENDS
    var samples = select(0u, 0xffu, paint.alpha >= core::STANDEE_COVER_ALPHA && sprite_bindings::is_drawn_at(in.height));
#else
    var samples = core::standee_sample_mask(paint, #{SPRITE_SAMPLES}u, in.clip.xy);
#endif
#ifdef SPRITE_SOFTENS_DEPTH
    samples = u32(paint.alpha > 0.0);
    let behind = textureLoad(stnd_kept_depths, vec2u(in.clip.xy), 0).x;
    out.depth = mix(select(behind, sprite_bindings::sprite_view.sky_depth, behind == 0.0), in.clip.z, smoothstep(0.0, 1.0, paint.alpha * in.opacity));
#endif
#ifdef SPRITE_MASKS_SAMPLES
    out.samples = samples;
#endif
    if samples == 0u {
        discard;
    }
    out.normal = vec4f(0.5 + 0.5 * in.world_normal, 1.0);
#ifdef SPRITE_WRITES_MOTION
    let motion_ndc = in.steady_clip.xy / in.steady_clip.w - in.previous_clip.xy / in.previous_clip.w;
    out.motion_uv = motion_ndc * vec2f(0.5, -0.5);
#endif
    return out;
}
