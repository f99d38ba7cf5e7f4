// Casters that don't simply block all light behind them.

// The share of a character's height above its soles at which a node that spares it stops. That
// keeps the node well clear of the ground's bias.
const STND_PAST_CLEARANCE = 0.15;

// What is partly clear fills some of every 3 × 3 texels. The soft filter spans exactly that many,
// so it sees one even shade. The order of filling is packed a nibble to a texel.
fn stnd_dither_threshold(frag_coord: vec2f, dither_offset: vec2u) -> f32 {
    let cell = (vec2u(frag_coord) + dither_offset) % 3u;
    let row = vec3u(0x370u, 0x256u, 0x814u)[cell.y];
    return (f32((row >> (4u * cell.x)) & 15u) + 0.5) / 9.0;
}

// Whether a half-clear mesh covers a fragment of a map. The hard filter would show the pattern, so
// there it is cut out.
fn standee_half_clear_covers(alpha: f32, frag_coord: vec2f, dither_offset: vec2u, is_hard: bool) -> bool {
    return select(alpha > stnd_dither_threshold(frag_coord, dither_offset), alpha >= 0.5, is_hard);
}

// Slides a caster's vertex along the light until it has left its character: an upright cylinder on
// `feet`, whose radius and height are `size`. It then casts the same shadow on all that lies beyond.
fn standee_past_character(position: vec3f, toward_light: vec3f, feet: vec3f, size: vec2f) -> vec3f {
    let offset = position - feet;
    let run = max(length(toward_light.xz), 1e-4);
    let to_back = (dot(offset.xz, toward_light.xz) / run + size.x) / run;
    let to_floor = (offset.y - STND_PAST_CLEARANCE * size.y) / max(toward_light.y, 1e-4);
    return position - toward_light * max(min(to_back, to_floor), 0.0);
}

