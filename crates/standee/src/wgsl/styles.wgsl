// A sprite's style, and the corners of its cards once that has bent them.

const STND_SAMPLING_NEAREST = 0u;
const STND_SAMPLING_SHARP = 1u;
const STND_SAMPLING_SMOOTH = 2u;
const STND_ALPHA_CUTOUT = 0u;
const STND_ALPHA_ADD = 2u;
const STND_UNLIT = 16u;
const STND_CAST_ONLY = 32u;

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
    // Two bits each of sampling and alpha, the two flags above, a signed byte of order, and a byte
    // of the least alpha that is solid.
    flags: u32,
    outline_width: f32,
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

// Half way between two of the art's 256 levels of alpha.
fn stnd_cutoff(style: StndStyle) -> f32 {
    return (f32((style.flags >> 16u) & 0xffu) - 0.5) / 255.0;
}

// The linear colour and the fourth byte of a packed colour.
fn stnd_unpack_color(bits: u32) -> vec4f {
    let roots = unpack4x8unorm(bits);
    return vec4f(roots.rgb * roots.rgb, roots.a);
}

// A card's axes after the style's roll and shear.
fn stnd_bent(style: StndStyle, right: vec3f, up: vec3f) -> StndCard {
    if style.roll == 0.0 && style.shear == 0.0 {
        return StndCard(0u, right, up);
    }
    let turn = vec2f(cos(style.roll), sin(style.roll));
    let across = right * turn.x + up * turn.y;
    return StndCard(0u, across, up * turn.x - right * turn.y + across * style.shear);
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
    var pixel = stnd_corner_pixel(frame, index);
    if style.outline_width > 0.0 || stnd_sampling(style) != STND_SAMPLING_NEAREST {
        let filter_reach = max(blur / abs(placed.pixel_size), vec2f(0.5));
        let margin = style.outline_width + select(filter_reach, vec2f(0.0), stnd_sampling(style) == STND_SAMPLING_NEAREST);
        pixel += margin * (2.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0);
        placed.reach += margin * abs(placed.pixel_size);
    }
    let mirror = select(1.0, -1.0, dot(card.right, facing_right) < 0.0);
    let bent = stnd_bent(style, card.right * mirror, card.up);
    let offset = (pixel - placed.pivot) * placed.pixel_size * vec2f(mirror, 1.0);
    let corner = StandeeCorner(offset, (pixel + frame.trim_offset) / frame.cell_size, sprite.position, style.numbers);
    return StndPlacedCorner(corner, offset, pixel, bent.right, bent.up, mirror, placed);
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
    return StndCard(card.frame, card.right, STND_UP * cos(style.pitch) + front * sin(style.pitch));
}

