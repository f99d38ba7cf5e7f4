// Sprites in a depth map.

// Pixels by which a frame's edges are read from further in, so that rounding never reaches a
// neighbouring frame.
const STANDEE_CASTER_INSET = 1.0 / 128.0;

// As small as can be: a crowd's fragments are bound by the values that each is handed.
struct StandeeCasterVertex {
    @builtin(position) clip: vec4f,
    @location(0) atlas_point: vec2f,
    @location(1) @interpolate(flat, either) opacity: f32,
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
    let inset = select(pixel - STANDEE_CASTER_INSET, vec2f(STANDEE_CASTER_INSET), pixel == vec2f(0.0));
    return StandeeCasterCorner(StandeeCasterVertex(vec4f(), standee_atlas_point(frame.art, inset), opacity), offset);
}

// Whether a caster covers its fragment.
fn standee_caster_covers(vertex: StandeeCasterVertex, atlas: texture_2d<f32>, dither_offset: vec2u) -> bool {
    let alpha = textureLoad(atlas, vec2u(vertex.atlas_point), 0).a;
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

