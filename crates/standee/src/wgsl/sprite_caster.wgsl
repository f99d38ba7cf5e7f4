// Sprites in a depth map.

// Pixels by which a frame's edges are read from further in, so that rounding never reaches a
// neighbouring frame.
const STND_CASTER_INSET = 1.0 / 128.0;

// Styled casters read the same pixels, or a batch's first style would move its shadows' edges.
fn stnd_caster_pixel(frame: StndFrame, pixel: vec2f) -> vec2f {
    return pixel + STND_CASTER_INSET * (1.0 - 2.0 * pixel / max(stnd_corner_pixel(frame, 3u), vec2f(1.0)));
}

// As small as can be: a crowd's fragments are bound by the values that each is handed.
struct StandeeCasterVertex {
    @builtin(position) clip: vec4f,
    @location(0) atlas_point: vec2f,
    @location(1) @interpolate(flat, either) opacity: f32,
}

// A corner of a caster, and its offset in the world from the sprite's position. The host projects
// that into `vertex.clip`. A sprite that doesn't cast shrinks to nothing.
struct StndCasterCorner {
    vertex: StandeeCasterVertex,
    offset: vec3f,
}

fn stnd_caster_corner(
    sprite: StndSprite,
    card: StndCard,
    frame: StndFrame,
    corner: u32,
) -> StndCasterCorner {
    let opacity = stnd_opacity(sprite);
    let casts = stnd_caster(sprite) != STND_CASTER_NONE && opacity > 0.0;
    let pixel = stnd_corner_pixel(frame, select(0u, corner, casts));
    let offset = stnd_card_offset(card, stnd_layout(sprite, frame), pixel);
    return StndCasterCorner(StandeeCasterVertex(vec4f(), stnd_atlas_point(frame.art, stnd_caster_pixel(frame, pixel)), opacity), offset);
}

// Whether a caster covers its fragment.
fn stnd_caster_covers(vertex: StandeeCasterVertex, atlas: texture_2d<f32>, dither_offset: vec2u) -> bool {
    let alpha = textureLoad(atlas, vec2u(vertex.atlas_point), 0).a;
    if vertex.opacity == 1.0 {
        return !standee_is_cut_out(alpha);
    }
    return !standee_is_cut_out(alpha) && vertex.opacity > stnd_dither_threshold(vertex.clip.xy, dither_offset);
}

// A styled sprite's caster needs all that its colour does, since a hook may read any of it.
struct StandeeStyledCaster {
    @builtin(position) clip: vec4f,
    @location(0) pixel_and_uv: vec4f,
    @location(1) @interpolate(flat, either) art: vec4f,
    @location(2) @interpolate(flat, either) position_and_opacity: vec4f,
    @location(3) @interpolate(flat, either) slot_and_mips: vec2u,
}

// A corner of `stnd_caster_card`, for a map whose texels are `texel_size` metres.
fn stnd_place_caster_corner(
    stance: StandeeStance,
    sprite: StndSprite,
    style: StndStyle,
    card: StndCard,
    frame: StndFrame,
    index: u32,
    texel_size: f32,
) -> StndPlacedCorner {
    let casts = stnd_caster(sprite) != STND_CASTER_NONE && stnd_opacity(sprite) > 0.0
        && stnd_alpha(style) != STND_ALPHA_ADD;
    var turned = card;
    var facing_right = stnd_caster_right(stance, sprite);
    if stnd_caster(sprite) != STND_CASTER_FACE_SUN {
        turned = stnd_pitched(stance, sprite, style, card);
        facing_right = stnd_level_right(stance, sprite);
    }
    return stnd_place_corner(sprite, style, turned, facing_right, frame, select(0u, index, casts), texel_size);
}

// The host fills in `clip`, from `stnd_corner_offset`.
fn stnd_styled_caster(sprite: StndSprite, frame: StndFrame, at: StndPlacedCorner, slot: u32) -> StandeeStyledCaster {
    let position_and_opacity = vec4f(sprite.position, stnd_opacity(sprite));
    return StandeeStyledCaster(vec4f(), vec4f(stnd_caster_pixel(frame, at.pixel), at.corner.uv), frame.art, position_and_opacity, vec2u(slot, frame.mips));
}

fn stnd_caster_spot(vertex: StandeeStyledCaster) -> StndSpot {
    return StndSpot(vertex.pixel_and_uv.xy, vertex.pixel_and_uv.zw, vertex.art, vertex.position_and_opacity.xyz, vertex.slot_and_mips.y);
}

// Whether a styled caster covers its fragment of a map.
fn stnd_styled_caster_covers(map: StndMap, style: StndStyle, vertex: StandeeStyledCaster, paint: StandeePaint) -> bool {
    let threshold = stnd_dither_threshold(vertex.clip.xy, map.dither_offset);
    let opacity = vertex.position_and_opacity.w;
    if stnd_alpha(style) != STND_ALPHA_CUTOUT {
        return paint.alpha * opacity > threshold;
    }
    // The hard filter would show a dither along every edge.
    let dither = select(paint.dither, 0.0, map.filter_kind == STND_FILTER_HARD);
    return mix(step(0.5, paint.alpha), paint.alpha, dither) * opacity > threshold;
}

