// A sprite's style, and the corners of its cards once that has bent them.

const STND_SAMPLING_NEAREST = 0u;
const STND_SAMPLING_SHARP = 1u;
const STND_SAMPLING_SMOOTH = 2u;
const STND_ALPHA_CUTOUT = 0u;
const STND_ALPHA_ADD = 2u;
const STND_UNLIT = 16u;
const STND_CAST_ONLY = 32u;
const STND_RECEIVES_NOTHING = 64u;
const STND_MARKER = 128u;

struct StndStyle {
    roll: f32,
    shear: f32,
    pitch: f32,
    over_ground: f32,
    numbers: vec4f,
    glow: vec3f,
    // Multiplies the sprite's colour, whose bytes stop at 1.
    brightness: f32,
    // As a sprite's colour. The overlay's fourth byte is its share.
    overlay: u32,
    outline_color: u32,
    // Two bits each of sampling and alpha, the four flags above, a signed byte of order, a byte of
    // the least alpha that is solid, and a byte of how far it has faded for cameras.
    flags: u32,
    outline_width: f32,
    turn: f32,
    // A marker's screen height, or any other's depth offset.
    height_or_offset: f32,
    // As a sprite's colour, or 0.
    silhouette: u32,
    // For each side: a layer in four signed bits, and an offset in two signed bytes.
    side_layers: u32,
    side_offsets: vec4u,
}

// What a `standee_move` hook is given. It returns a new `offset`.
struct StandeeCorner {
    // Metres right and up from the pivot, within the card.
    offset: vec2f,
    // From 0 to 1 across the frame's cell, from its top left.
    uv: vec2f,
    sprite_position: vec3f,
    numbers: vec4f,
}

// A corner, and the card that it lies in.
struct StndPlacedCorner {
    corner: StandeeCorner,
    // Its offset before any hook.
    rest: vec2f,
    pixel: vec2f,
    // The card's axes after roll and shear, before any mirroring.
    right: vec3f,
    up: vec3f,
    // -1 if the art is mirrored, or else 1.
    mirror: f32,
    placed: StndLayout,
    // The steps of depth that its side gives it, in place of its layer's, or 0.
    side_layer: f32,
}

fn stnd_plain_style() -> StndStyle {
    var style: StndStyle;
    style.brightness = 1.0;
    style.flags = 128u << 16u;
    return style;
}

fn stnd_sampling(style: StndStyle) -> u32 {
    return style.flags & 3u;
}

fn stnd_alpha(style: StndStyle) -> u32 {
    return (style.flags >> 2u) & 3u;
}

fn stnd_order(style: StndStyle) -> f32 {
    return f32(bitcast<i32>(style.flags << 16u) >> 24u);
}

fn stnd_is_marker(style: StndStyle) -> bool {
    return (style.flags & STND_MARKER) != 0u;
}

fn stnd_depth_offset(style: StndStyle) -> f32 {
    return select(style.height_or_offset, 0.0, stnd_is_marker(style));
}

// Without what brings a marker to the front.
fn stnd_in_its_place(style: StndStyle) -> StndStyle {
    var own = style;
    own.height_or_offset = stnd_depth_offset(style);
    own.flags &= ~STND_MARKER;
    return own;
}

fn stnd_seen_opacity(style: StndStyle) -> f32 {
    return 1.0 - f32(style.flags >> 24u) / 255.0;
}

// A layer's place on a side: pixels along the art's right and up, and its layer.
fn stnd_side_place(style: StndStyle, side: u32) -> vec3f {
    if side == STND_NO_SIDE {
        return vec3f(0.0);
    }
    let offset = style.side_offsets[side / 2u] >> (16u * (side % 2u));
    let at_top = vec3u(offset << 24u, offset << 16u, style.side_layers << (28u - 4u * side));
    return vec3f(bitcast<vec3i>(at_top) >> vec3u(24u, 24u, 28u));
}

// Half way between two of the art's 256 levels of alpha.
fn stnd_cutoff(style: StndStyle) -> f32 {
    return (f32((style.flags >> 16u) & 0xffu) - 0.5) / 255.0;
}

// The linear colour and the fourth byte of a packed colour.
fn stnd_unpack_color(bits: u32) -> vec4f {
    let roots = unpack4x8unorm(bits);
    return vec4f(roots.rgb * roots.rgb, roots.a);
}

// A card's axes after the style's roll, turn and shear. `mirror` is as in `StndPlacedCorner`.
fn stnd_bent(style: StndStyle, mirror: f32, right: vec3f, up: vec3f) -> StndCard {
    let angle = style.roll + mirror * style.turn;
    if angle == 0.0 && style.shear == 0.0 {
        return StndCard(0u, STND_NO_SIDE, right, up);
    }
    let turn = vec2f(cos(angle), sin(angle));
    let across = right * turn.x + up * turn.y;
    return StndCard(0u, STND_NO_SIDE, across, up * turn.x - right * turn.y + across * style.shear);
}

// How far a sprite that turns to the camera has toppled, from 0 to 1.
fn stnd_lying(sprite: StndSprite, style: StndStyle) -> f32 {
    return select(0.0, sin(style.roll) * sin(style.roll), stnd_billboard(sprite) <= STND_BILLBOARD_FULL);
}

// The stance of a caster that is `lying`. It turns most of the way back to its drawn card, or a light
// from the side would lay its shadow across its body.
fn stnd_toppled(stance: StandeeStance, lying: f32) -> StandeeStance {
    var turned = stance;
    let card_front = cross(stance.level_right, STND_UP) * sign(stance.caster_mirror);
    let front = normalize(mix(stance.level_toward_sun, card_front, 0.75 * lying * abs(stance.caster_mirror)));
    turned.level_toward_sun = select(stance.level_toward_sun, front, lying > 0.0);
    return turned;
}

// `index` is the corner's: bit 0 is right and bit 1 is bottom. `facing_right` is the card's right,
// or near it, before any mirroring. The card grows to hold an outline and, if its art is filtered,
// `blur` metres.
fn stnd_place_corner(
    sprite: StndSprite,
    style: StndStyle,
    card: StndCard,
    facing_right: vec3f,
    frame: StndFrame,
    index: u32,
    blur: f32,
) -> StndPlacedCorner {
    var placed = stnd_layout(sprite, frame);
    let place = stnd_side_place(style, card.side);
    placed.pivot -= place.xy * sprite.pixel_size / placed.pixel_size;
    placed.reach += abs(place.xy * placed.pixel_size);
    var pixel = stnd_corner_pixel(frame, index);
    if style.outline_width > 0.0 || stnd_sampling(style) != STND_SAMPLING_NEAREST {
        let filter_reach = max(blur / abs(placed.pixel_size), vec2f(0.5));
        let margin = style.outline_width + select(filter_reach, vec2f(0.0), stnd_sampling(style) == STND_SAMPLING_NEAREST);
        pixel += margin * (2.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0);
        placed.reach += margin * abs(placed.pixel_size);
    }
    let mirror = select(1.0, -1.0, dot(card.right, facing_right) < 0.0);
    let bent = stnd_bent(style, mirror, card.right * mirror, card.up);
    let offset = (pixel - placed.pivot) * placed.pixel_size * vec2f(mirror, 1.0);
    let corner = StandeeCorner(offset, (pixel + frame.trim_offset) / frame.cell_size, sprite.position, style.numbers);
    return StndPlacedCorner(corner, offset, pixel, bent.right, bent.up, mirror, placed, place.z);
}

// From the pivot to a corner, in the world.
fn stnd_corner_offset(at: StndPlacedCorner) -> vec3f {
    return at.right * at.corner.offset.x + at.up * at.corner.offset.y;
}

// The drawn card, with a fixed one's pitch.
fn stnd_pitched(stance: StandeeStance, sprite: StndSprite, style: StndStyle, card: StndCard) -> StndCard {
    if style.pitch == 0.0 || stnd_billboard(sprite) != STND_BILLBOARD_FIXED {
        return card;
    }
    let front = cross(stnd_level_right(stance, sprite), STND_UP);
    return StndCard(card.frame, card.side, card.right, STND_UP * cos(style.pitch) + front * sin(style.pitch));
}

