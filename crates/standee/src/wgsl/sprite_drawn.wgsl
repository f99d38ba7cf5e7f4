// Sprites on screen: their depth, their receivers and their lighting.

// A pass that only tests depth draws its cards this many steps of depth forward. All at one depth
// then pass the test whatever their rounding, and the last one drawn is wholly in front.
const STND_TIE_STEPS = 0.4;
// A filtered card grows by a pixel of the picture. This many pixels tall serves where that isn't known.
const STND_SMALL_PICTURE = 400.0;
// What is within this many metres, and steps of depth, in front of a sprite gives it no silhouette.
const STND_SILHOUETTE_GAP = vec2f(0.1, 16.0);
// A depth offset rescues art from solids whose surface is within this many times as far toward the light.
const STND_RESCUE_REACH = 4.0;

struct StandeeSpriteVertex {
    // Invariant, so that a host can lay down depth first.
    @builtin(position) @invariant clip: vec4f,
    // The drawn point, in the world.
    @location(0) position: vec3f,
    @location(1) pixel: vec2f,
    @location(2) @interpolate(flat, either) art: vec4f,
    // Linear, with the opacity.
    @location(3) @interpolate(flat, either) color: vec4f,
    // The sprite's position.
    @location(4) @interpolate(flat, either) pivot: vec3f,
    // The lookup's step for each pixel along x and y, and the pivot's pixel coordinate.
    @location(5) @interpolate(flat, either) lookup_x: vec4f,
    @location(6) @interpolate(flat, either) lookup_y: vec4f,
    // The caster's unit normal, and its mode plus half of how far it has toppled.
    @location(7) @interpolate(flat, either) caster: vec4f,
    // The card's unit normal on the camera's side, and how flat it lies, from 0 to 1.
    @location(8) @interpolate(flat, either) normal: vec4f,
    // The art's right in the world, and the sign of its up along normal × right.
    @location(9) @interpolate(flat, either) tangent: vec4f,
    // How far the caster rises from the pivot: toward the sun, and straight up. Then `min_length`,
    // and the furthest that the card reaches.
    @location(10) @interpolate(flat, either) caster_top: vec4f,
    // For styled sprites: the pixels by which a hook has moved this point, and its place in the cell.
    @location(11) moved_and_uv: vec4f,
    // For styled sprites: the sprite's place in its batch, and its frame's reductions.
    @location(12) @interpolate(flat, either) slot_and_mips: vec2u,
    // The drawn point where it stands among other things: upright, if the card leans to the camera.
    // Lamps should light it there.
    @location(13) standing_position: vec3f,
}

// The direction from a point to the camera. In perspective its length is the distance.
fn stnd_toward_camera(stance: StandeeStance, position: vec3f) -> vec3f {
    let backward = cross(stance.camera_right, stance.camera_up);
    return select(backward, stance.camera_position - position, stance.half_height_per_meter > 0.0);
}

// How far a drawn point moves toward the camera for its depth alone.
fn stnd_depth_shift(stance: StandeeStance, sprite: StndSprite, side_layer: f32, offset: vec3f) -> vec3f {
    let to_pivot_camera = stnd_toward_camera(stance, sprite.position);
    let toward_camera = stnd_toward_camera(stance, sprite.position + offset);
    var shift = vec3f(0.0);
    if stnd_billboard(sprite) == STND_BILLBOARD_FULL {
        // Onto the upright card's plane, which is tilted a little if the camera would see it edge on.
        let view = normalize(to_pivot_camera);
        var normal = cross(stance.level_right, STND_UP);
        normal += view * max(STND_LEAST_GLANCE - dot(normal, view), 0.0);
        let along = -dot(normal, offset) / max(dot(normal, toward_camera), 0.02 * length(toward_camera));
        shift = toward_camera * select(along, min(along, 0.9), stance.half_height_per_meter > 0.0);
    }
    // Each layer, and a card on the ground, comes forward by a step.
    let layer = select(side_layer, f32((sprite.flags >> 8u) & 0xffu), side_layer == 0.0);
    let steps = layer + f32(stnd_billboard(sprite) == STND_BILLBOARD_FLAT);
    return shift + normalize(toward_camera) * steps * stnd_depth_step(stance, sprite);
}

// A clip position at another's depth. One that is clipped stays so, and no other becomes so.
fn stnd_with_depth_of(clip: vec4f, other: vec4f) -> vec4f {
    let is_in_range = clip.z >= 0.0 && clip.z <= clip.w;
    return vec4f(clip.xy, select(clip.z, saturate(other.z / other.w) * clip.w, is_in_range), clip.w);
}

// Half of the view's height where a sprite stands.
fn stnd_half_height_at(stance: StandeeStance, sprite: StndSprite) -> f32 {
    return stance.half_height_at_camera + stance.half_height_per_meter * distance(stance.camera_position, sprite.position);
}

// About half a screen pixel, in metres.
fn stnd_depth_step(stance: StandeeStance, sprite: StndSprite) -> f32 {
    return 1e-3 * stnd_half_height_at(stance, sprite) + 2.0 * stnd_rounding(sprite.position);
}

// How many metres a style brings a card's depth forward: by its order and its offset, and until the art below its
// pivot is clear of the ground.
fn stnd_style_depth(stance: StandeeStance, sprite: StndSprite, style: StndStyle) -> f32 {
    var steps = STND_ORDER_STEPS * stnd_order(style);
    var meters = 0.0;
    if style.over_ground > 0.0 {
        var drop = style.over_ground;
        if stnd_billboard(sprite) == STND_BILLBOARD_FULL {
            // It is as deep as an upright card, on which it reaches further down.
            drop /= max(stance.camera_up.y, STND_LEAST_GLANCE);
        }
        meters = drop / max(normalize(stnd_toward_camera(stance, sprite.position)).y, STND_LEAST_GLANCE);
        steps += 1.0;
    }
    return meters + stnd_depth_offset(style) + steps * stnd_depth_step(stance, sprite);
}

// The style that draws a sprite's silhouette: clear of its own layers, or else not at all.
fn stnd_silhouette_style(stance: StandeeStance, sprite: StndSprite, style: StndStyle) -> StndStyle {
    var own = style;
    own.height_or_offset += STND_SILHOUETTE_GAP.x + STND_SILHOUETTE_GAP.y * stnd_depth_step(stance, sprite);
    own.flags |= select(0u, STND_CAST_ONLY, style.silhouette == 0u || stnd_is_marker(style));
    return own;
}

// A silhouette's premultiplied colour. What is below the pivot has none, since the ground hides that.
fn stnd_silhouette(style: StndStyle, vertex: StandeeSpriteVertex, paint: StandeePaint) -> vec4f {
    let shows = !standee_is_cut_out(paint.alpha) && vertex.position.y > vertex.pivot.y;
    return stnd_unpack_color(style.silhouette) * vertex.color.a * f32(shows);
}

// A corner of `stnd_drawn_card`, in a picture that is at least `picture_height` pixels tall.
fn stnd_place_drawn_corner(
    stance: StandeeStance,
    sprite: StndSprite,
    style: StndStyle,
    card: StndCard,
    frame: StndFrame,
    index: u32,
    picture_height: f32,
) -> StndPlacedCorner {
    let is_drawn = stnd_opacity(sprite) * stnd_seen_opacity(style) > 0.0 && (style.flags & STND_CAST_ONLY) == 0u;
    let pitched = stnd_pitched(stance, sprite, style, card);
    let blur = 2.0 * stnd_half_height_at(stance, sprite) / picture_height;
    var sized = sprite;
    if stnd_is_marker(style) && style.height_or_offset > 0.0 {
        let depth = abs(dot(sprite.position - stance.camera_position, cross(stance.camera_right, stance.camera_up)));
        sized.pixel_size *= 2.0 * (stance.half_height_at_camera + stance.half_height_per_meter * depth) / style.height_or_offset;
    }
    return stnd_place_corner(sized, style, pitched, stnd_level_right(stance, sprite), frame, select(0u, index, is_drawn), blur);
}

// The vertex of a placed corner. `slot` is the sprite's place in its batch. `only_tests_depth` is
// for a pass that follows one which laid the depth down. `clip_from_local` projects offsets from
// `origin`, which is zero unless the renderer works relative to its camera.
fn stnd_styled_vertex(
    stance: StandeeStance,
    sprite: StndSprite,
    style: StndStyle,
    frame: StndFrame,
    at: StndPlacedCorner,
    slot: u32,
    only_tests_depth: bool,
    clip_from_local: mat4x4f,
    origin: vec3f,
) -> StandeeSpriteVertex {
    var out: StandeeSpriteVertex;
    let placed = at.placed;
    let card = StndCard(0u, STND_NO_SIDE, at.right * at.mirror, at.up);
    let moved = at.corner.offset - at.rest;
    out.color = stnd_unpack_color(sprite.color) * vec4f(vec3f(style.brightness), stnd_seen_opacity(style));
    out.art = frame.art;
    out.pixel = at.pixel;
    out.moved_and_uv = vec4f(moved * vec2f(at.mirror, 1.0) / placed.pixel_size, at.corner.uv);
    out.slot_and_mips = vec2u(slot, frame.mips);
    let offset = stnd_corner_offset(at);
    out.position = sprite.position + offset;

    let local = sprite.position - origin + offset;
    out.clip = clip_from_local * vec4f(local, 1.0);
    let toward_camera = stnd_toward_camera(stance, out.position);
    var forward = stnd_style_depth(stance, sprite, style);
    forward += select(0.0, STND_TIE_STEPS * stnd_depth_step(stance, sprite), only_tests_depth);
    forward = select(forward, min(forward, length(toward_camera) / 2.0), stance.half_height_per_meter > 0.0);
    var shift = stnd_depth_shift(stance, sprite, at.side_layer, offset) + normalize(toward_camera) * forward;
    if stnd_is_marker(style) {
        // As far as the near plane, whichever way the host's depths run.
        shift = toward_camera * select(1e7, 0.999, stance.half_height_per_meter > 0.0);
    }
    if any(shift != vec3f(0.0)) {
        out.clip = stnd_with_depth_of(out.clip, clip_from_local * vec4f(local + shift, 1.0));
    }

    var standing = card;
    if stnd_billboard(sprite) == STND_BILLBOARD_FULL {
        standing = stnd_bent(style, at.mirror, stance.level_right, STND_UP);
        standing.right *= at.mirror;
    }
    out.standing_position = sprite.position + standing.right * at.mirror * at.corner.offset.x + standing.up * at.corner.offset.y;
    // The caster's axes, mirrored as the drawn art is, so that each pixel meets its match.
    var caster = card;
    if stnd_turns_to_light(sprite) {
        caster = stnd_bent(style, at.mirror, stnd_caster_right(stnd_toppled(stance, stnd_lying(sprite, style)), sprite), stance.caster_up);
        caster.right *= at.mirror;
    }
    var lookup = caster;
    if (sprite.flags & STND_LOOKUP_DRAWN) != 0u || stnd_caster(sprite) == STND_CASTER_NONE {
        lookup = standing;
    }
    if stnd_caster(sprite) == STND_CASTER_NONE {
        caster = lookup;
    }
    out.pivot = sprite.position;
    let reach = placed.reach + abs(moved);
    out.caster_top = vec4f(stnd_caster_top(stance, caster.right, caster.up, reach), stance.min_length, length(reach));
    out.lookup_x = vec4f(lookup.right * placed.pixel_size.x, placed.pivot.x);
    out.lookup_y = vec4f(lookup.up * placed.pixel_size.y, placed.pivot.y);
    out.caster = vec4f(normalize(cross(caster.right, caster.up)), f32(stnd_caster(sprite)) + stnd_lying(sprite, style) / 2.0);

    let tangent = card.right * sign(placed.pixel_size.x);
    let front = cross(tangent, card.up);
    let side = select(-1.0, 1.0, dot(front, stnd_toward_camera(stance, sprite.position)) >= 0.0);
    let flatness = select(front.y * front.y, 0.0, stnd_billboard(sprite) <= STND_BILLBOARD_FULL);
    out.normal = vec4f(front * side, flatness);
    out.tangent = vec4f(tangent, -side * sign(placed.pixel_size.y));
    return out;
}

// How far a caster with these axes rises from its pivot: toward the sun, and straight up.
fn stnd_caster_top(stance: StandeeStance, right: vec3f, up: vec3f, reach: vec2f) -> vec2f {
    let rise = abs(vec2f(dot(right, stance.toward_sun), dot(up, stance.toward_sun)));
    return vec2f(dot(rise, reach), dot(abs(vec2f(right.y, up.y)), reach));
}

// A point behind its own caster needs no moving: the lookup ignores all up to the caster's plane,
// which is the same as sliding toward the sun until it is clear.
fn stnd_sprite_receiver(sun: StandeeSun, vertex: StandeeSpriteVertex) -> StandeeReceiver {
    let pixel = select(vertex.pixel, stnd_whole_pixel(vertex.art, vertex.pixel) + 0.5, stnd_has_pixel_grid(sun));
    let offset = vertex.lookup_x.xyz * (pixel.x - vertex.lookup_x.w) + vertex.lookup_y.xyz * (pixel.y - vertex.lookup_y.w);
    return StandeeReceiver(
        vertex.pivot + offset,
        vec4f(vertex.caster.xyz, dot(offset, vertex.caster.xyz)),
        vec4f(STND_UP, max(offset.y, 0.0)),
        vertex.caster_top.xy - vec2f(dot(offset, sun.toward_sun), offset.y),
        false,
        vertex.normal.w,
        0.0,
        0.0,
    );
}

// As `stnd_sprite_receiver`, where a hook may have moved the point, or the ground mustn't bury it.
fn stnd_styled_receiver(sun: StandeeSun, style: StndStyle, vertex: StandeeSpriteVertex) -> StandeeReceiver {
    var moved = vertex;
    moved.lookup_x.w -= vertex.moved_and_uv.x;
    moved.lookup_y.w -= vertex.moved_and_uv.y;
    var receiver = stnd_sprite_receiver(sun, moved);
    if style.over_ground > 0.0 || stnd_depth_offset(style) > 0.0 {
        receiver.support.w = receiver.position.y - vertex.pivot.y;
    }
    return receiver;
}

// What a depth offset rescues lies inside a wall or a stair, where no light comes. So such a sprite asks
// at two more points: its own axis, and one further toward the light, past what it may be inside.
fn stnd_probe_count(style: StndStyle) -> u32 {
    return select(1u, 3u, stnd_depth_offset(style) > 0.0);
}

// `to_light` reaches as far as a probe may go.
fn stnd_rescue_probe(index: u32, receiver: StandeeReceiver, style: StndStyle, pivot: vec3f, to_light: vec3f) -> StandeeReceiver {
    if index == 0u {
        return receiver;
    }
    let to_axis = vec3f(pivot.x, max(pivot.y, receiver.position.y), pivot.z) - receiver.position;
    let past_solid = to_light * min(STND_RESCUE_REACH * stnd_depth_offset(style) / length(to_light), 0.9);
    let step = select(past_solid, to_axis, index == 1u);
    var moved = receiver;
    moved.position += step;
    moved.surface.w += dot(step, receiver.surface.xyz);
    moved.support.w += step.y;
    return moved;
}

// A sprite's light, from that at each of its probes. Any that weren't asked are 0.
fn stnd_probed_light(light: vec3f) -> f32 {
    return max(light.x, min(light.y, light.z));
}

fn stnd_drawn_spot(vertex: StandeeSpriteVertex) -> StndSpot {
    return StndSpot(vertex.pixel, vertex.moved_and_uv.zw, vertex.art, vertex.pivot, vertex.slot_and_mips.y);
}

// A card's point as a lamp's receiver. `caster` is as in `StandeeSpriteVertex`.
fn stnd_card_lamp_receiver(position: vec3f, pivot: vec3f, caster: vec4f, level_right: vec3f, min_length: f32, reach: f32, lamp_position: vec3f) -> StandeeReceiver {
    var stance: StandeeStance;
    stance.min_length = min_length;
    stance.level_right = level_right;
    stance = stnd_toppled(standee_lamp_stance(stance, pivot, lamp_position), 2.0 * fract(caster.w));
    let turned_normal = normalize(cross(cross(STND_UP, stance.level_toward_sun), stance.caster_up));
    var normal = select(caster.xyz, turned_normal, u32(caster.w) == STND_CASTER_FACE_SUN);
    normal *= select(-1.0, 1.0, dot(normal, lamp_position - pivot) >= 0.0);
    let offset = position - pivot;
    let headroom = select(2.0 * reach, 0.0, u32(caster.w) == STND_CASTER_NONE);
    return StandeeReceiver(position, vec4f(normal, dot(offset, normal)), vec4f(STND_UP, max(offset.y, 0.0)), vec2f(headroom), false, 0.0, 0.0, 0.0);
}

// A sprite's receiver for a point or spot light. It ignores all casters up to its own, but meshes.
fn standee_sprite_lamp_receiver(vertex: StandeeSpriteVertex, lamp_position: vec3f) -> StandeeReceiver {
    return stnd_card_lamp_receiver(vertex.standing_position, vertex.pivot, vertex.caster, cross(STND_UP, stnd_level_toward(vertex.normal.xyz)), vertex.caster_top.z, vertex.caster_top.w, lamp_position);
}

// For a lookup that knows nothing of planes: a card's receiver, moved toward the lamp until it is
// `margin` metres clear of its own caster.
fn stnd_lamp_point(receiver: StandeeReceiver, lamp_position: vec3f, margin: f32) -> vec3f {
    let ray = lamp_position - receiver.position;
    // Short of the lamp itself, from which no map has a direction.
    let most = select(0.0, 0.95, receiver.headroom.x > 0.0);
    return receiver.position + ray * clamp((margin - receiver.surface.w) / max(dot(ray, receiver.surface.xyz), 1e-5), 0.0, most);
}

fn standee_sprite_lamp_point(vertex: StandeeSpriteVertex, lamp_position: vec3f, margin: f32) -> vec3f {
    return stnd_lamp_point(standee_sprite_lamp_receiver(vertex, lamp_position), lamp_position, margin);
}

// What replaces N·L on a sprite. The art is painted as lit, so a light from the side or behind
// still gives three quarters, and only shade darkens it. A card on the ground is lit as ground is.
fn stnd_card_diffuse(cosine: f32, flatness: f32) -> f32 {
    return mix(0.875 + 0.125 * cosine, saturate(cosine), flatness);
}

// The same with a normal map, whose shapes would hardly show under that.
fn stnd_mapped_card_diffuse(cosine: f32, flatness: f32) -> f32 {
    return mix(0.6 + 0.4 * cosine, saturate(cosine), flatness);
}

fn stnd_sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    return stnd_card_diffuse(dot(vertex.normal.xyz, toward_light), vertex.normal.w);
}

// As `stnd_sprite_diffuse`, for art with a normal map. `texel` is from 0 to 1, with +Y up.
fn standee_sprite_mapped_diffuse(vertex: StandeeSpriteVertex, texel: vec3f, toward_light: vec3f) -> f32 {
    let up = cross(vertex.normal.xyz, vertex.tangent.xyz) * vertex.tangent.w;
    let normal = normalize(mat3x3f(vertex.tangent.xyz, up, vertex.normal.xyz) * (2.0 * texel - 1.0));
    return stnd_mapped_card_diffuse(dot(normal, toward_light), vertex.normal.w);
}

