// A game's own flat meshes, turned, cast and lit as one sprite is. Each turn is a matrix for offsets
// from the card's pivot.

// The share of its size by which a card's parts may stray from its caster's plane, through rounding.
const STND_MESH_CARD_SLACK = 1e-3;

struct StandeeMeshCard {
    pivot: vec3f,
    // The billboard and the caster, as in a sprite's.
    flags: u32,
    yaw: f32,
    pitch: f32,
    reach: vec2f,
}

fn stnd_mesh_card_sprite(card: StandeeMeshCard) -> StndSprite {
    var sprite: StndSprite;
    sprite.position = card.pivot;
    sprite.flags = card.flags;
    sprite.yaw = card.yaw;
    return sprite;
}

fn stnd_axes(right: vec3f, up: vec3f) -> mat3x3f {
    return mat3x3f(right, up, cross(right, up));
}

// Its right, up and front, as its meshes were placed.
fn stnd_placed_axes(card: StandeeMeshCard) -> mat3x3f {
    let right = vec3f(cos(card.yaw), 0.0, -sin(card.yaw));
    return stnd_axes(right, STND_UP * cos(card.pitch) + cross(right, STND_UP) * sin(card.pitch));
}

// The same, as the camera sees it.
fn stnd_drawn_axes(stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f {
    let billboard = stnd_billboard(stnd_mesh_card_sprite(card));
    if billboard == STND_BILLBOARD_UPRIGHT {
        return stnd_axes(stance.level_right, STND_UP);
    }
    if billboard == STND_BILLBOARD_FULL {
        return stnd_axes(stance.camera_right, stance.camera_up);
    }
    return stnd_placed_axes(card);
}

// The same, where it stands among other things.
fn stnd_standing_axes(stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f {
    if stnd_billboard(stnd_mesh_card_sprite(card)) == STND_BILLBOARD_FULL {
        return stnd_axes(stance.level_right, STND_UP);
    }
    return stnd_drawn_axes(stance, card);
}

// The same, as it casts. They are neither unit nor square where it leans from a high sun.
fn stnd_caster_axes(stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f {
    let sprite = stnd_mesh_card_sprite(card);
    if stnd_turns_to_light(sprite) {
        return stnd_axes(stnd_caster_right(stance, sprite), stance.caster_up);
    }
    return stnd_drawn_axes(stance, card);
}

// Turns its meshes, and their normals, to the camera.
fn standee_mesh_card_turn(stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f {
    return stnd_drawn_axes(stance, card) * transpose(stnd_placed_axes(card));
}

// Gives a turned vertex's clip position the depth of an upright card, if its own card leans back
// to face the camera. `position` is in the world. Any translation in `clip_from_world` is ignored.
fn standee_mesh_card_depth(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, clip: vec4f, clip_from_world: mat4x4f) -> vec4f {
    var sprite = stnd_mesh_card_sprite(card);
    // Each part stands as far in front of the upright card as it is stacked in front of the leaning one.
    let stacked = dot(position - card.pivot, cross(stance.camera_right, stance.camera_up));
    let ahead = cross(stance.level_right, STND_UP) * stacked;
    sprite.position += ahead;
    let shift = stnd_depth_shift(stance, sprite, 0.0, position - card.pivot - ahead);
    let upright = stnd_with_depth_of(clip, clip + clip_from_world * vec4f(shift, 0.0));
    return select(clip, upright, stnd_billboard(sprite) == STND_BILLBOARD_FULL);
}

fn stnd_mesh_card_body(stance: StandeeStance, card: StandeeMeshCard) -> StndBody {
    let axes = stnd_standing_axes(stance, card);
    return StndBody(card.pivot, axes[0], axes[1], card.reach.x, -card.reach.y, card.reach.y, vec2f());
}

// Presses its meshes flat onto its caster, so that parts stacked in depth make one silhouette. One
// that turns to the light keeps `width` of its own. A card that doesn't cast shrinks to nothing.
fn stnd_mesh_card_press(stance: StandeeStance, card: StandeeMeshCard, width: f32, is_second: bool) -> mat3x3f {
    let sprite = stnd_mesh_card_sprite(card);
    let axes = stnd_caster_axes(stance, card);
    let turned_right = stnd_either_caster_right(stance, sprite, is_second) * width;
    let right = select(axes[0] * f32(!is_second), turned_right, stnd_turns_to_light(sprite));
    let casts = stnd_caster(sprite) != STND_CASTER_NONE && any(right != vec3f(0.0));
    return mat3x3f(right, axes[1], vec3f()) * transpose(stnd_placed_axes(card)) * f32(casts);
}

// That, for a pass into a map. `stance` is from `stnd_stance_in`.
fn stnd_mesh_card_in_map(casting: StndCasting, bare: texture_2d<u32>, stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f {
    let width = stnd_caster_width(casting, bare, stance, stnd_mesh_card_body(stance, card));
    return stnd_mesh_card_press(stance, card, width, casting.is_second != 0u);
}

// And for a lamp's map that a host keeps itself.
fn standee_mesh_card_lamp_cast(stance: StandeeStance, card: StandeeMeshCard, lamp_position: vec3f) -> mat3x3f {
    let width = stnd_clear_of_lamp(stnd_mesh_card_body(stance, card), lamp_position);
    return stnd_mesh_card_press(standee_lamp_stance(stance, card.pivot, lamp_position), card, width, false);
}

// How flat it lies, from 0 to 1.
fn stnd_mesh_card_flatness(card: StandeeMeshCard) -> f32 {
    let turns = stnd_billboard(stnd_mesh_card_sprite(card)) <= STND_BILLBOARD_FULL;
    return select(sin(card.pitch) * sin(card.pitch), 0.0, turns);
}

// The receiver for a point of its meshes, as they are drawn. It ignores all up to its own caster.
fn standee_mesh_card_receiver(sun: StandeeSun, stance: StandeeStance, card: StandeeMeshCard, position: vec3f) -> StandeeReceiver {
    var in_card = (position - card.pivot) * stnd_drawn_axes(stance, card);
    let snapped = (floor(in_card.xy * sun.pixel_grid) + 0.5) / max(sun.pixel_grid, 1e-9);
    in_card = vec3f(select(in_card.xy, snapped, stnd_has_pixel_grid(sun)), in_card.z);
    var axes = stnd_standing_axes(stance, card);
    let offset = axes * in_card;
    if stnd_caster(stnd_mesh_card_sprite(card)) != STND_CASTER_NONE {
        axes = stnd_caster_axes(stance, card);
    }
    let sunny_side = normalize(axes[2]) * select(-1.0, 1.0, dot(axes[2], sun.toward_sun) >= 0.0);
    let slack = STND_MESH_CARD_SLACK * length(card.reach);
    let top = stnd_caster_top(stance, axes[0], axes[1], card.reach) + slack;
    return StandeeReceiver(
        card.pivot + offset,
        vec4f(sunny_side, dot(offset, sunny_side) - slack),
        vec4f(STND_UP, max(offset.y, 0.0)),
        top - vec2f(dot(offset, sun.toward_sun), offset.y),
        false,
        stnd_mesh_card_flatness(card),
        0.0,
        0.0,
    );
}

// Where a drawn point of its meshes stands among other things. Lamps should light it there.
fn standee_mesh_card_standing(stance: StandeeStance, card: StandeeMeshCard, position: vec3f) -> vec3f {
    return card.pivot + stnd_standing_axes(stance, card) * ((position - card.pivot) * stnd_drawn_axes(stance, card));
}

// As `standee_sprite_lamp_receiver`, for a point of its meshes.
fn standee_mesh_card_lamp_receiver(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, lamp_position: vec3f) -> StandeeReceiver {
    let standing = standee_mesh_card_standing(stance, card, position);
    let caster = vec4f(stnd_drawn_axes(stance, card)[2], f32(stnd_caster(stnd_mesh_card_sprite(card))));
    var receiver = stnd_card_lamp_receiver(standing, card.pivot, caster, stance.level_right, stance.min_length, length(card.reach), lamp_position);
    receiver.surface.w -= STND_MESH_CARD_SLACK * length(card.reach);
    return receiver;
}

// As `standee_sprite_lamp_point`.
fn standee_mesh_card_lamp_point(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, lamp_position: vec3f, margin: f32) -> vec3f {
    return stnd_lamp_point(standee_mesh_card_lamp_receiver(stance, card, position, lamp_position), lamp_position, margin);
}

// What replaces N·L on it, as on a sprite. `normal` is unit, and on the side that is seen.
fn standee_mesh_card_diffuse(card: StandeeMeshCard, normal: vec3f, toward_light: vec3f) -> f32 {
    return stnd_card_diffuse(dot(normal, toward_light), stnd_mesh_card_flatness(card));
}

