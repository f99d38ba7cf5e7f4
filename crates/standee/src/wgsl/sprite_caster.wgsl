// Sprites in a map.

// Pixels by which a frame's edges are read from further in, so that rounding never reaches a
// neighbouring frame.
const STND_CASTER_INSET = 1.0 / 128.0;

// Styled casters read the same pixels, or a batch's first style would move its shadows' edges.
fn stnd_caster_pixel(frame: StndFrame, pixel: vec2f) -> vec2f {
    return pixel + STND_CASTER_INSET * (1.0 - 2.0 * pixel / max(stnd_corner_pixel(frame, 3u), vec2f(1.0)));
}

fn stnd_sprite_body(stance: StandeeStance, sprite: StndSprite, style: StndStyle, frame: StndFrame) -> StndBody {
    let right = stnd_level_right(stance, sprite);
    let up = select(STND_UP, cross(STND_UP, right), stnd_billboard(sprite) == STND_BILLBOARD_FLAT);
    let card = stnd_bent(style, 0.0, right, stnd_pitched(stance, sprite, style, StndCard(0u, STND_NO_SIDE, right, up)).up);
    let placed = stnd_layout(sprite, frame);
    let start = -placed.pivot * placed.pixel_size;
    let end = start + abs(frame.art.zw) * placed.pixel_size;
    let half_width = max(abs(start.x), abs(end.x));
    return StndBody(sprite.position, card.right, card.up, half_width, min(start.y, end.y), max(start.y, end.y), stnd_group_reach(sprite));
}

// `stnd_caster_card`, as wide as it casts in a pass. One that doesn't cast there has no width.
fn stnd_narrowed(
    casting: StndCasting,
    bare: texture_2d<u32>,
    stance: StandeeStance,
    sprite: StndSprite,
    style: StndStyle,
    card: StndCard,
    frame: StndFrame,
    is_in_veil: bool,
) -> StndCard {
    var width = f32(is_in_veil == stnd_lets_light_through(sprite) || casting.takes_half_clear != 0u);
    if stnd_turns_to_light(sprite) && any(card.right * width != vec3f(0.0)) {
        width = stnd_caster_width(casting, bare, stance, stnd_sprite_body(stance, sprite, style, frame));
    }
    return StndCard(card.frame, card.side, card.right * width, card.up);
}

// The same for a lamp's map that a host keeps itself.
fn stnd_narrowed_for_own_lamp(lamp_position: vec3f, stance: StandeeStance, sprite: StndSprite, style: StndStyle, card: StndCard, frame: StndFrame) -> StndCard {
    let clear = stnd_clear_of_lamp(stnd_sprite_body(stance, sprite, style, frame), lamp_position);
    return StndCard(card.frame, card.side, card.right * select(1.0, clear, stnd_turns_to_light(sprite)), card.up);
}

fn stnd_casts(sprite: StndSprite, card: StndCard) -> bool {
    return stnd_caster(sprite) != STND_CASTER_NONE && stnd_opacity(sprite) > 0.0 && any(card.right != vec3f(0.0));
}

// As small as can be: a crowd's fragments are bound by the values that each is handed.
struct StandeeCasterVertex {
    @builtin(position) clip: vec4f,
    @location(0) atlas_point_and_place: vec4f,
    @location(1) @interpolate(flat, either) opacity: f32,
    @location(2) @interpolate(flat, either) cuts: u32,
}

// A corner's pixel. A sprite that doesn't cast shrinks to nothing.
fn stnd_plain_corner(sprite: StndSprite, card: StndCard, frame: StndFrame, index: u32) -> vec2f {
    return stnd_corner_pixel(frame, select(0u, index, stnd_casts(sprite, card)));
}

fn stnd_plain_caster(sprite: StndSprite, frame: StndFrame, pixel: vec2f, in_map: StandeeInMap) -> StandeeCasterVertex {
    let atlas_point = stnd_atlas_point(frame.art, stnd_caster_pixel(frame, pixel));
    return StandeeCasterVertex(in_map.clip, vec4f(atlas_point, in_map.place), stnd_opacity(sprite), in_map.cuts);
}

// A corner of `stnd_caster_card` in a map, for a sprite with no style.
fn stnd_plain_caster_in_map(
    casting: StndCasting,
    bare: texture_2d<u32>,
    walls: texture_2d<u32>,
    stance: StandeeStance,
    sprite: StndSprite,
    whole: StndCard,
    frame: StndFrame,
    index: u32,
) -> StandeeCasterVertex {
    let card = stnd_narrowed(casting, bare, stance, sprite, stnd_plain_style(), whole, frame, false);
    let pixel = stnd_plain_corner(sprite, card, frame, index);
    let offset = stnd_card_offset(card, stnd_layout(sprite, frame), pixel);
    return stnd_plain_caster(sprite, frame, pixel, stnd_in_map(casting, walls, stance, sprite.position, offset, stnd_turns_to_light(sprite)));
}

// Whether a caster covers its fragment, walls aside.
fn stnd_caster_covers(vertex: StandeeCasterVertex, atlas: texture_2d<f32>, dither_offset: vec2u) -> bool {
    let alpha = textureLoad(atlas, vec2u(vertex.atlas_point_and_place.xy), 0).a;
    if standee_is_cut_out(alpha) {
        return false;
    }
    return vertex.opacity == 1.0 || vertex.opacity > stnd_dither_threshold(vertex.clip.xy, dither_offset);
}

// A styled sprite's caster needs all that its colour does, since a hook may read any of it.
struct StandeeStyledCaster {
    // wgpu warns of a veil's depth test without `@invariant`.
    @builtin(position) @invariant clip: vec4f,
    @location(0) pixel_and_uv: vec4f,
    @location(1) @interpolate(flat, either) art: vec4f,
    @location(2) @interpolate(flat, either) position_and_opacity: vec4f,
    // Its place in its batch, its frame's reductions, and whether it is a layer of a character.
    @location(3) @interpolate(flat, either) slot_mips_and_layered: vec3u,
    @location(4) @interpolate(flat, either) cuts: u32,
    @location(5) place: vec2f,
}

// A veil has no filter but this to smooth its edges.
fn stnd_style_in_veil(style: StndStyle) -> StndStyle {
    var filtered = style;
    filtered.flags |= select(0u, STND_SAMPLING_SHARP, stnd_sampling(style) == STND_SAMPLING_NEAREST);
    return filtered;
}

// A corner of `stnd_caster_card`, for texels of `texel_size` metres.
fn stnd_place_caster_corner(
    stance: StandeeStance,
    sprite: StndSprite,
    style: StndStyle,
    card: StndCard,
    frame: StndFrame,
    index: u32,
    is_second: bool,
    texel_size: f32,
) -> StndPlacedCorner {
    let casts = stnd_casts(sprite, card) && stnd_alpha(style) != STND_ALPHA_ADD;
    var turned = card;
    var facing_right = stnd_caster_right(stance, sprite) * select(1.0, -1.0, is_second && stnd_sides(sprite) == 0u);
    if !stnd_turns_to_light(sprite) {
        turned = stnd_pitched(stance, sprite, style, card);
        facing_right = stnd_level_right(stance, sprite);
    }
    return stnd_place_corner(sprite, style, turned, facing_right, frame, select(0u, index, casts), texel_size);
}

// The same in a pass into a map, or into its veil.
fn stnd_corner_in_map(
    casting: StndCasting,
    bare: texture_2d<u32>,
    stance: StandeeStance,
    sprite: StndSprite,
    own_style: StndStyle,
    whole: StndCard,
    frame: StndFrame,
    index: u32,
    is_in_veil: bool,
) -> StndPlacedCorner {
    var style = own_style;
    var texel_size = casting.map.texel_size * select(1.0, distance(casting.map.center, sprite.position), stnd_is_lamps(casting.map));
    if is_in_veil {
        style = stnd_style_in_veil(style);
        texel_size *= 2.0;
    }
    let card = stnd_narrowed(casting, bare, stance, sprite, style, whole, frame, is_in_veil);
    return stnd_place_caster_corner(stance, sprite, style, card, frame, index, casting.is_second != 0u, texel_size);
}

fn stnd_styled_caster(sprite: StndSprite, frame: StndFrame, at: StndPlacedCorner, slot: u32, in_map: StandeeInMap) -> StandeeStyledCaster {
    return StandeeStyledCaster(
        in_map.clip,
        vec4f(stnd_caster_pixel(frame, at.pixel), at.corner.uv),
        frame.art,
        vec4f(sprite.position, stnd_opacity(sprite)),
        vec3u(slot, frame.mips, u32(sprite.group_reach != 0u)),
        in_map.cuts,
        in_map.place,
    );
}

fn stnd_caster_spot(vertex: StandeeStyledCaster) -> StndSpot {
    return StndSpot(vertex.pixel_and_uv.xy, vertex.pixel_and_uv.zw, vertex.art, vertex.position_and_opacity.xyz, vertex.slot_mips_and_layered.y);
}

// Whether a styled caster covers its fragment of a map, walls aside.
fn stnd_styled_caster_covers(casting: StndCasting, style: StndStyle, vertex: StandeeStyledCaster, paint: StandeePaint) -> bool {
    var alpha = paint.alpha;
    if stnd_alpha(style) == STND_ALPHA_CUTOUT {
        // The hard filter would show a dither along every edge.
        alpha = mix(step(0.5, alpha), alpha, select(paint.dither, 0.0, casting.map.filter_kind == STND_FILTER_HARD));
    }
    let threshold = stnd_dither_threshold(vertex.clip.xy, casting.dither_offset);
    return alpha * vertex.position_and_opacity.w > threshold;
}

// The share of the light that a caster stops at its fragment of a veil.
fn stnd_veil_alpha(walls: texture_2d<u32>, style: StndStyle, vertex: StandeeStyledCaster, paint: StandeePaint) -> f32 {
    // A character's first layer at a texel keeps the others out, so it must not be a faint edge.
    let is_whole = vertex.slot_mips_and_layered.z != 0u && stnd_alpha(style) == STND_ALPHA_CUTOUT;
    let alpha = select(paint.alpha, step(0.5, paint.alpha), is_whole) * vertex.position_and_opacity.w;
    return select(alpha, 0.0, stnd_is_past_wall(walls, vertex.cuts, vertex.place));
}

fn stnd_veil_layer(vertex: StandeeStyledCaster) -> f32 {
    let own = vertex.slot_mips_and_layered.x + 1u + bitcast<u32>(vertex.position_and_opacity.w);
    return stnd_layer_of(vertex.position_and_opacity.xyz, select(own, 0u, vertex.slot_mips_and_layered.z != 0u));
}

