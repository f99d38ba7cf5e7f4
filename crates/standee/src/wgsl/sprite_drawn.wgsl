// Sprites on screen: their depth, their receivers and their lighting.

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
    // The card's unit normal on the camera's side, and 1 if it lies flat.
    @location(8) @interpolate(flat, either) normal: vec4f,
    // The art's right in the world, and the sign of its up along normal × right.
    @location(9) @interpolate(flat, either) tangent: vec4f,
    // How far the caster rises from the pivot: toward the sun, and straight up.
    @location(10) @interpolate(flat, either) caster_top: vec2f,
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
        normal += view * max(0.17 - dot(normal, view), 0.0);
        let along = -dot(normal, offset) / max(dot(normal, toward_camera), 0.02 * length(toward_camera));
        shift = toward_camera * select(along, min(along, 0.9), stance.half_height_per_meter > 0.0);
    }
    // Each layer, and a card on the ground, comes forward by about half a screen pixel.
    let steps = ((sprite.flags >> 8u) & 0xffu) + u32(standee_billboard(sprite) == STANDEE_BILLBOARD_FLAT);
    let half_height = stance.half_height_at_camera + stance.half_height_per_meter * length(to_pivot_camera);
    return shift + normalize(toward_camera) * f32(steps) * (1e-3 * half_height + 2.0 * standee_rounding(sprite.position));
}

// A corner of a drawn card. `clip_from_local` projects offsets from `origin`, which is zero unless
// the renderer works relative to its camera.
fn standee_sprite_vertex(
    stance: StandeeStance,
    sprite: StandeeSprite,
    card: StandeeCard,
    frame: StandeeFrame,
    corner: u32,
    clip_from_local: mat4x4f,
    origin: vec3f,
) -> StandeeSpriteVertex {
    var out: StandeeSpriteVertex;
    let placed = standee_layout(sprite, frame);
    let color = unpack4x8unorm(sprite.color);
    out.color = vec4f(color.rgb * color.rgb, color.a);
    out.art = frame.art;
    out.pixel = standee_corner_pixel(frame, select(0u, corner, color.a > 0.0));
    let offset = standee_card_offset(card, placed, out.pixel);
    out.position = sprite.position + offset;

    let local = sprite.position - origin + offset;
    out.clip = clip_from_local * vec4f(local, 1.0);
    let shift = standee_depth_shift(stance, sprite, offset);
    if any(shift != vec3f(0.0)) && out.clip.z >= 0.0 && out.clip.z <= out.clip.w {
        let shifted = clip_from_local * vec4f(local + shift, 1.0);
        out.clip.z = saturate(shifted.z / shifted.w) * out.clip.w;
    }

    // The caster's axes, mirrored as the drawn art is, so that each pixel meets its match.
    let level_right = standee_level_right(stance, sprite);
    let mirror = select(1.0, -1.0, dot(card.right, level_right) < 0.0);
    var caster = card;
    if standee_caster(sprite) == STANDEE_CASTER_FACE_SUN {
        caster = StandeeCard(0u, standee_caster_right(stance, sprite) * mirror, standee_caster_up(stance));
    }
    var lookup = caster;
    if (sprite.flags & STANDEE_LOOKUP_DRAWN) != 0u || standee_caster(sprite) == STANDEE_CASTER_NONE {
        lookup = card;
        if standee_billboard(sprite) == STANDEE_BILLBOARD_FULL {
            lookup = StandeeCard(0u, level_right * mirror, STANDEE_UP);
        }
    }
    if standee_caster(sprite) == STANDEE_CASTER_NONE {
        caster = lookup;
    }
    let rise = abs(vec2f(dot(caster.right, stance.toward_sun), dot(caster.up, stance.toward_sun)));
    out.pivot = sprite.position;
    out.caster_top = vec2f(dot(rise, placed.reach), dot(abs(vec2f(caster.right.y, caster.up.y)), placed.reach));
    out.lookup_x = vec4f(lookup.right * placed.pixel_size.x, placed.pivot.x);
    out.lookup_y = vec4f(lookup.up * placed.pixel_size.y, placed.pivot.y);
    out.caster = vec4f(normalize(cross(caster.right, caster.up)), f32(standee_caster(sprite)));

    let tangent = card.right * sign(placed.pixel_size.x);
    let front = cross(tangent, card.up);
    let side = select(-1.0, 1.0, dot(front, standee_toward_camera(stance, sprite.position)) >= 0.0);
    out.normal = vec4f(front * side, f32(standee_billboard(sprite) == STANDEE_BILLBOARD_FLAT));
    out.tangent = vec4f(tangent, -side * sign(placed.pixel_size.y));
    return out;
}

// A point behind its own caster needs no moving: the lookup ignores all up to the caster's plane,
// which is the same as sliding toward the sun until it is clear.
fn standee_sprite_receiver(sun: StandeeSun, vertex: StandeeSpriteVertex) -> StandeeReceiver {
    let pixel = select(vertex.pixel, standee_whole_pixel(vertex.art, vertex.pixel) + 0.5, sun.pixel_grid > 0.0);
    let offset = vertex.lookup_x.xyz * (pixel.x - vertex.lookup_x.w) + vertex.lookup_y.xyz * (pixel.y - vertex.lookup_y.w);
    return StandeeReceiver(
        vertex.pivot + offset,
        vec4f(vertex.caster.xyz, dot(offset, vertex.caster.xyz)),
        vec4f(STANDEE_UP, max(offset.y, 0.0)),
        vertex.caster_top - vec2f(dot(offset, sun.toward_sun), offset.y),
        false,
        vertex.normal.w,
    );
}

// Where a sprite looks up a point or spot light's shadow: the drawn point, moved toward the lamp
// until it is `margin` metres clear of the card that `standee_lamp_stance` turned.
fn standee_sprite_lamp_point(vertex: StandeeSpriteVertex, lamp_position: vec3f, margin: f32) -> vec3f {
    let to_lamp = lamp_position - vertex.pivot;
    let turns = u32(vertex.caster.w) == STANDEE_CASTER_FACE_SUN;
    var normal = select(vertex.caster.xyz, standee_level_toward(to_lamp), turns);
    normal *= select(-1.0, 1.0, dot(normal, to_lamp) >= 0.0);
    let ray = lamp_position - vertex.position;
    let short_by = margin - dot(vertex.position - vertex.pivot, normal);
    return vertex.position + ray * clamp(short_by / max(dot(ray, normal), 1e-5), 0.0, 1.0);
}

// What replaces N·L on a sprite. The art is painted as lit, so a light from the side or behind
// still gives three quarters, and only shade darkens it. A card on the ground is lit as ground is.
fn standee_sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    let cosine = dot(vertex.normal.xyz, toward_light);
    return mix(0.875 + 0.125 * cosine, saturate(cosine), vertex.normal.w);
}

// As `standee_sprite_diffuse`, for art with a normal map. `texel` is from 0 to 1, with +Y up.
fn standee_sprite_mapped_diffuse(vertex: StandeeSpriteVertex, texel: vec3f, toward_light: vec3f) -> f32 {
    let up = cross(vertex.normal.xyz, vertex.tangent.xyz) * vertex.tangent.w;
    let normal = normalize(mat3x3f(vertex.tangent.xyz, up, vertex.normal.xyz) * (2.0 * texel - 1.0));
    let cosine = dot(normal, toward_light);
    return mix(0.6 + 0.4 * cosine, saturate(cosine), vertex.normal.w);
}

