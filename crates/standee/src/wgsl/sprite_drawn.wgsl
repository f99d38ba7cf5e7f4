// Sprites on screen: their depth, their receivers and their lighting.

// A pass that only tests depth draws its cards this many steps of depth forward. All at one depth
// then pass the test whatever their rounding, and the last one drawn is wholly in front.
const STANDEE_TIE_STEPS = 0.4;
// A filtered card grows by a pixel of the picture. This many pixels tall serves where that isn't known.
const STANDEE_SMALL_PICTURE = 400.0;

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
    // The caster's unit normal, and its mode.
    @location(7) @interpolate(flat, either) caster: vec4f,
    // The card's unit normal on the camera's side, and how flat it lies, from 0 to 1.
    @location(8) @interpolate(flat, either) normal: vec4f,
    // The art's right in the world, and the sign of its up along normal × right.
    @location(9) @interpolate(flat, either) tangent: vec4f,
    // How far the caster rises from the pivot: toward the sun, and straight up. Then `min_length`.
    @location(10) @interpolate(flat, either) caster_top: vec3f,
    // For styled sprites: the pixels by which a hook has moved this point, and its place in the cell.
    @location(11) moved_and_uv: vec4f,
    // For styled sprites: the sprite's place in its batch, and its frame's reductions.
    @location(12) @interpolate(flat, either) slot_and_mips: vec2u,
}

// The direction from a point to the camera. In perspective its length is the distance.
fn standee_toward_camera(stance: StandeeStance, position: vec3f) -> vec3f {
    let backward = cross(stance.camera_right, stance.camera_up);
    return select(backward, stance.camera_position - position, stance.half_height_per_meter > 0.0);
}

// How far a drawn point moves toward the camera for its depth alone.
fn standee_depth_shift(stance: StandeeStance, sprite: StandeeSprite, offset: vec3f) -> vec3f {
    let to_pivot_camera = standee_toward_camera(stance, sprite.position);
    let toward_camera = standee_toward_camera(stance, sprite.position + offset);
    var shift = vec3f(0.0);
    if standee_billboard(sprite) == STANDEE_BILLBOARD_FULL {
        // Onto the upright card's plane, which is tilted a little if the camera would see it edge on.
        let view = normalize(to_pivot_camera);
        var normal = cross(stance.level_right, STANDEE_UP);
        normal += view * max(STANDEE_LEAST_GLANCE - dot(normal, view), 0.0);
        let along = -dot(normal, offset) / max(dot(normal, toward_camera), 0.02 * length(toward_camera));
        shift = toward_camera * select(along, min(along, 0.9), stance.half_height_per_meter > 0.0);
    }
    // Each layer, and a card on the ground, comes forward by a step.
    let steps = ((sprite.flags >> 8u) & 0xffu) + u32(standee_billboard(sprite) == STANDEE_BILLBOARD_FLAT);
    return shift + normalize(toward_camera) * f32(steps) * standee_depth_step(stance, sprite);
}

// Half of the view's height where a sprite stands.
fn standee_half_height_at(stance: StandeeStance, sprite: StandeeSprite) -> f32 {
    return stance.half_height_at_camera + stance.half_height_per_meter * distance(stance.camera_position, sprite.position);
}

// About half a screen pixel, in metres.
fn standee_depth_step(stance: StandeeStance, sprite: StandeeSprite) -> f32 {
    return 1e-3 * standee_half_height_at(stance, sprite) + 2.0 * standee_rounding(sprite.position);
}

// How many metres a style brings a card's depth forward: by its order, and until the art below its
// pivot is clear of the ground.
fn standee_style_depth(stance: StandeeStance, sprite: StandeeSprite, style: StandeeStyle) -> f32 {
    var steps = STANDEE_ORDER_STEPS * standee_order(style);
    var meters = 0.0;
    if style.over_ground > 0.0 {
        var drop = style.over_ground;
        if standee_billboard(sprite) == STANDEE_BILLBOARD_FULL {
            // It is as deep as an upright card, on which it reaches further down.
            drop /= max(stance.camera_up.y, STANDEE_LEAST_GLANCE);
        }
        meters = drop / max(normalize(standee_toward_camera(stance, sprite.position)).y, STANDEE_LEAST_GLANCE);
        steps += 1.0;
    }
    return meters + steps * standee_depth_step(stance, sprite);
}

// A corner of `standee_drawn_card`, in a picture that is at least `picture_height` pixels tall.
fn standee_place_drawn_corner(
    stance: StandeeStance,
    sprite: StandeeSprite,
    style: StandeeStyle,
    card: StandeeCard,
    frame: StandeeFrame,
    index: u32,
    picture_height: f32,
) -> StandeePlacedCorner {
    let is_drawn = standee_opacity(sprite) > 0.0 && (style.flags & STANDEE_CAST_ONLY) == 0u;
    let pitched = standee_pitched(stance, sprite, style, card);
    let blur = 2.0 * standee_half_height_at(stance, sprite) / picture_height;
    return standee_place_corner(sprite, style, pitched, standee_level_right(stance, sprite), frame, select(0u, index, is_drawn), blur);
}

// The vertex of a placed corner. `slot` is the sprite's place in its batch. `only_tests_depth` is
// for a pass that follows one which laid the depth down. `clip_from_local` projects offsets from
// `origin`, which is zero unless the renderer works relative to its camera.
fn standee_styled_vertex(
    stance: StandeeStance,
    sprite: StandeeSprite,
    style: StandeeStyle,
    frame: StandeeFrame,
    at: StandeePlacedCorner,
    slot: u32,
    only_tests_depth: bool,
    clip_from_local: mat4x4f,
    origin: vec3f,
) -> StandeeSpriteVertex {
    var out: StandeeSpriteVertex;
    let placed = at.placed;
    let card = StandeeCard(0u, at.right * at.mirror, at.up);
    let moved = at.corner.offset - at.rest;
    out.color = standee_unpack_color(sprite.color) * vec4f(vec3f(style.brightness), 1.0);
    out.art = frame.art;
    out.pixel = at.pixel;
    out.moved_and_uv = vec4f(moved * vec2f(at.mirror, 1.0) / placed.pixel_size, at.corner.uv);
    out.slot_and_mips = vec2u(slot, frame.mips);
    let offset = standee_corner_offset(at);
    out.position = sprite.position + offset;

    let local = sprite.position - origin + offset;
    out.clip = clip_from_local * vec4f(local, 1.0);
    let toward_camera = standee_toward_camera(stance, out.position);
    var forward = standee_style_depth(stance, sprite, style);
    forward += select(0.0, STANDEE_TIE_STEPS * standee_depth_step(stance, sprite), only_tests_depth);
    forward = select(forward, min(forward, length(toward_camera) / 2.0), stance.half_height_per_meter > 0.0);
    let shift = standee_depth_shift(stance, sprite, offset) + normalize(toward_camera) * forward;
    if any(shift != vec3f(0.0)) && out.clip.z >= 0.0 && out.clip.z <= out.clip.w {
        let shifted = clip_from_local * vec4f(local + shift, 1.0);
        out.clip.z = saturate(shifted.z / shifted.w) * out.clip.w;
    }

    // The caster's axes, mirrored as the drawn art is, so that each pixel meets its match.
    var caster = card;
    if standee_caster(sprite) == STANDEE_CASTER_FACE_SUN {
        caster = standee_bent(style, standee_caster_right(stance, sprite), standee_caster_up(stance));
        caster.right *= at.mirror;
    }
    var lookup = caster;
    if (sprite.flags & STANDEE_LOOKUP_DRAWN) != 0u || standee_caster(sprite) == STANDEE_CASTER_NONE {
        lookup = card;
        if standee_billboard(sprite) == STANDEE_BILLBOARD_FULL {
            lookup = standee_bent(style, stance.level_right, STANDEE_UP);
            lookup.right *= at.mirror;
        }
    }
    if standee_caster(sprite) == STANDEE_CASTER_NONE {
        caster = lookup;
    }
    out.pivot = sprite.position;
    out.caster_top = vec3f(standee_caster_top(stance, caster.right, caster.up, placed.reach + abs(moved)), stance.min_length);
    out.lookup_x = vec4f(lookup.right * placed.pixel_size.x, placed.pivot.x);
    out.lookup_y = vec4f(lookup.up * placed.pixel_size.y, placed.pivot.y);
    out.caster = vec4f(normalize(cross(caster.right, caster.up)), f32(standee_caster(sprite)));

    let tangent = card.right * sign(placed.pixel_size.x);
    let front = cross(tangent, card.up);
    let side = select(-1.0, 1.0, dot(front, standee_toward_camera(stance, sprite.position)) >= 0.0);
    let flatness = select(front.y * front.y, 0.0, standee_billboard(sprite) <= STANDEE_BILLBOARD_FULL);
    out.normal = vec4f(front * side, flatness);
    out.tangent = vec4f(tangent, -side * sign(placed.pixel_size.y));
    return out;
}

// How far a caster with these axes rises from its pivot: toward the sun, and straight up.
fn standee_caster_top(stance: StandeeStance, right: vec3f, up: vec3f, reach: vec2f) -> vec2f {
    let rise = abs(vec2f(dot(right, stance.toward_sun), dot(up, stance.toward_sun)));
    return vec2f(dot(rise, reach), dot(abs(vec2f(right.y, up.y)), reach));
}

// A point behind its own caster needs no moving: the lookup ignores all up to the caster's plane,
// which is the same as sliding toward the sun until it is clear.
fn standee_sprite_receiver(sun: StandeeSun, vertex: StandeeSpriteVertex) -> StandeeReceiver {
    let pixel = select(vertex.pixel, standee_whole_pixel(vertex.art, vertex.pixel) + 0.5, standee_has_pixel_grid(sun));
    let offset = vertex.lookup_x.xyz * (pixel.x - vertex.lookup_x.w) + vertex.lookup_y.xyz * (pixel.y - vertex.lookup_y.w);
    return StandeeReceiver(
        vertex.pivot + offset,
        vec4f(vertex.caster.xyz, dot(offset, vertex.caster.xyz)),
        vec4f(STANDEE_UP, max(offset.y, 0.0)),
        vertex.caster_top.xy - vec2f(dot(offset, sun.toward_sun), offset.y),
        false,
        vertex.normal.w,
    );
}

// As `standee_sprite_receiver`, where a hook may have moved the point, or the ground mustn't bury it.
fn standee_styled_receiver(sun: StandeeSun, style: StandeeStyle, vertex: StandeeSpriteVertex) -> StandeeReceiver {
    var moved = vertex;
    moved.lookup_x.w -= vertex.moved_and_uv.x;
    moved.lookup_y.w -= vertex.moved_and_uv.y;
    var receiver = standee_sprite_receiver(sun, moved);
    if style.over_ground > 0.0 {
        receiver.support.w = receiver.position.y - vertex.pivot.y;
    }
    return receiver;
}

fn standee_drawn_spot(vertex: StandeeSpriteVertex) -> StandeeSpot {
    return StandeeSpot(vertex.pixel, vertex.moved_and_uv.zw, vertex.art, vertex.pivot, vertex.slot_and_mips.y);
}

// Where a sprite looks up a point or spot light's shadow: the drawn point, moved toward the lamp
// until it is `margin` metres clear of the card that `standee_lamp_stance` turned.
fn standee_sprite_lamp_point(vertex: StandeeSpriteVertex, lamp_position: vec3f, margin: f32) -> vec3f {
    return standee_lamp_point(vertex.position, vertex.pivot, vertex.caster, vertex.caster_top.z, lamp_position, margin);
}

// `caster` is its unit normal and its mode.
fn standee_lamp_point(position: vec3f, pivot: vec3f, caster: vec4f, min_length: f32, lamp_position: vec3f, margin: f32) -> vec3f {
    var stance: StandeeStance;
    stance.min_length = min_length;
    stance = standee_lamp_stance(stance, pivot, lamp_position);
    let turned_normal = normalize(cross(cross(STANDEE_UP, stance.level_toward_sun), standee_caster_up(stance)));
    let to_lamp = lamp_position - pivot;
    let turns = u32(caster.w) == STANDEE_CASTER_FACE_SUN;
    var normal = select(caster.xyz, turned_normal, turns);
    normal *= select(-1.0, 1.0, dot(normal, to_lamp) >= 0.0);
    let ray = lamp_position - position;
    let short_by = margin - dot(position - pivot, normal);
    // Short of the lamp itself, from which no map has a direction.
    let most = select(0.95, 0.0, u32(caster.w) == STANDEE_CASTER_NONE);
    return position + ray * clamp(short_by / max(dot(ray, normal), 1e-5), 0.0, most);
}

// What replaces N·L on a sprite. The art is painted as lit, so a light from the side or behind
// still gives three quarters, and only shade darkens it. A card on the ground is lit as ground is.
fn standee_card_diffuse(cosine: f32, flatness: f32) -> f32 {
    return mix(0.875 + 0.125 * cosine, saturate(cosine), flatness);
}

// The same with a normal map, whose shapes would hardly show under that.
fn standee_mapped_card_diffuse(cosine: f32, flatness: f32) -> f32 {
    return mix(0.6 + 0.4 * cosine, saturate(cosine), flatness);
}

fn standee_sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    return standee_card_diffuse(dot(vertex.normal.xyz, toward_light), vertex.normal.w);
}

// As `standee_sprite_diffuse`, for art with a normal map. `texel` is from 0 to 1, with +Y up.
fn standee_sprite_mapped_diffuse(vertex: StandeeSpriteVertex, texel: vec3f, toward_light: vec3f) -> f32 {
    let up = cross(vertex.normal.xyz, vertex.tangent.xyz) * vertex.tangent.w;
    let normal = normalize(mat3x3f(vertex.tangent.xyz, up, vertex.normal.xyz) * (2.0 * texel - 1.0));
    return standee_mapped_card_diffuse(dot(normal, toward_light), vertex.normal.w);
}

