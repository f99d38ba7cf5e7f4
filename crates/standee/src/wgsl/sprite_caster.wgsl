// Sprites in a depth map.

struct StandeeCasterVertex {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat, either) art: vec4f,
    @location(2) @interpolate(flat, either) opacity: f32,
}

// A corner of a caster, and its offset in the world from the sprite's position. The host projects
// that into `vertex.clip`. A sprite that doesn't cast shrinks to nothing.
struct StandeeCasterCorner {
    vertex: StandeeCasterVertex,
    offset: vec3f,
}

fn standee_caster_corner(
    sprite: StandeeSprite,
    card: StandeeCard,
    frame: StandeeFrame,
    corner: u32,
) -> StandeeCasterCorner {
    let opacity = standee_opacity(sprite);
    let casts = standee_caster(sprite) != STANDEE_CASTER_NONE && opacity > 0.0;
    let pixel = standee_corner_pixel(frame, select(0u, corner, casts));
    let offset = standee_card_offset(card, standee_layout(sprite, frame), pixel);
    return StandeeCasterCorner(StandeeCasterVertex(vec4f(), pixel, frame.art, opacity), offset);
}

// Whether a caster covers its fragment, given the atlas's alpha at `standee_atlas_texel`.
fn standee_caster_covers(vertex: StandeeCasterVertex, alpha: f32, dither_offset: vec2u) -> bool {
    if vertex.opacity == 1.0 {
        return !standee_is_cut_out(alpha);
    }
    // A fading sprite fills some of every 3 × 3 texels. The soft filter spans exactly that many,
    // so it sees one even shade. The order of filling is packed a nibble to a texel.
    let cell = (vec2u(vertex.clip.xy) + dither_offset) % 3u;
    let row = vec3u(0x370u, 0x256u, 0x814u)[cell.y];
    let rank = f32((row >> (4u * cell.x)) & 15u);
    return !standee_is_cut_out(alpha) && vertex.opacity * 9.0 > rank + 0.5;
}

