// A sprite's cards: which frame each shows, and how it is turned. `pick.rs` is its twin on the CPU,
// and defines the constants that the two share.

const STND_UP = vec3f(0.0, 1.0, 0.0);

const STND_BILLBOARD_UPRIGHT = 0u;
const STND_BILLBOARD_FULL = 1u;
const STND_BILLBOARD_FIXED = 2u;
const STND_BILLBOARD_FLAT = 3u;

const STND_CASTER_FACE_SUN = 0u;
const STND_CASTER_NONE = 2u;

const STND_LOOKUP_DRAWN = 16u;
const STND_FLIP_X = 32u;
const STND_FLIP_Y = 64u;
const STND_OWN_PIVOT = 128u;
const STND_ALONG_VIEW_AXIS = 0x1000000u;
const STND_SOFT_ALPHA = 0x2000000u;
const STND_DRAWN_BLENDED = 0x4000000u;

// The cosines between a caster's right and its card's over which it turns round, where nothing
// remembers which way it was. They leave a light that is exactly side-on outside, though a yaw be
// rounded by a third of a degree.
const STND_TURNING_COSINES = vec2f(-0.02, -0.28);
// Eighths of a turn over which one side of a sheet gives way to the next as a caster: 12°.
const STND_SIDE_OVERLAP = 12.0 / 45.0;

struct StandeeStance {
    camera_position: vec3f,
    // Half of the view's height is this, plus the next per metre of depth.
    half_height_at_camera: f32,
    camera_right: vec3f,
    half_height_per_meter: f32,
    camera_up: vec3f,
    min_length: f32,
    level_right: vec3f,
    // From 1, when billboards' casters show the sun their fronts, to -1 when they show their backs.
    caster_mirror: f32,
    toward_sun: vec3f,
    camera_azimuth: f32,
    // The front and the up of a caster that turns to the light, and the azimuth of that front.
    level_toward_sun: vec3f,
    sun_azimuth: f32,
    caster_up: vec3f,
}

struct StndSprite {
    position: vec3f,
    // Two bits each of billboard and caster, the first four flags above, a byte of layer, a bit for
    // each side that the sheet shows, and the other flags.
    flags: u32,
    pixel_size: vec2f,
    // Two signed halves, in quarter pixels.
    pivot: u32,
    // The first frame, and the stride between sides.
    frame: u32,
    // The colour's square roots, and the opacity.
    color: u32,
    yaw: f32,
    // For each side, its place in the sheet in three bits, and a fourth if mirrored.
    places: u32,
    // Two halves, in 64ths of a metre.
    group_reach: u32,
}

struct StndFrame {
    // The corner in the atlas and the upright size. A negative width marks a rotated frame.
    art: vec4f,
    trim_offset: vec2f,
    cell_size: vec2f,
    pivot: vec2f,
    // Two halves: one more than the corner of its reductions. 0 if it has none.
    mips: u32,
}

// A frame's index, and a card's axes in the world. `right` is reversed when the art is mirrored.
struct StndCard {
    frame: u32,
    // The side that it shows, from 0 to 7, or `STND_NO_SIDE`.
    side: u32,
    right: vec3f,
    up: vec3f,
}

const STND_NO_SIDE = 8u;

fn stnd_billboard(sprite: StndSprite) -> u32 {
    return sprite.flags & 3u;
}

fn stnd_caster(sprite: StndSprite) -> u32 {
    return (sprite.flags >> 2u) & 3u;
}

fn stnd_turns_to_light(sprite: StndSprite) -> bool {
    return stnd_caster(sprite) == STND_CASTER_FACE_SUN;
}

fn stnd_group_reach(sprite: StndSprite) -> vec2f {
    return vec2f(stnd_halves(sprite.group_reach)) / 64.0;
}

fn stnd_halves(bits: u32) -> vec2u {
    return vec2u(bits & 0xffffu, bits >> 16u);
}

fn stnd_opacity(sprite: StndSprite) -> f32 {
    return f32(sprite.color >> 24u) / 255.0;
}

fn stnd_lets_light_through(sprite: StndSprite) -> bool {
    return stnd_opacity(sprite) < 1.0 || (sprite.flags & STND_SOFT_ALPHA) != 0u;
}

// Whether it is drawn after all that is solid, in order of depth.
fn stnd_needs_blending(sprite: StndSprite) -> bool {
    return stnd_lets_light_through(sprite) || (sprite.flags & STND_DRAWN_BLENDED) != 0u;
}

// The sides that a billboard's sheet shows, a bit each.
fn stnd_sides(sprite: StndSprite) -> u32 {
    return select(0u, (sprite.flags >> 16u) & 0xffu, stnd_billboard(sprite) <= STND_BILLBOARD_FULL);
}

// `firstLeadingBit`, which WebGL 2 lacks, for numbers of up to 24 bits.
fn stnd_highest_bit(bits: u32) -> u32 {
    return (bitcast<u32>(f32(bits)) >> 23u) - 127u;
}

// The sides that are shown to either hand of a turn.
struct StndSidesBeside {
    nearest: u32,
    other: u32,
    // How many eighths nearer the first is.
    lead: f32,
}

// The turn is in eighths. `Directions::pick` is its twin.
fn stnd_sides_beside(sides: u32, eighths: f32) -> StndSidesBeside {
    let before = u32(i32(floor(eighths)) & 7);
    // Bit 8 is the side at or before the turn, with a whole circle of sides each way from it.
    let ring = (sides * 0x010101u) >> before;
    let after = ring >> 9u;
    let steps = vec2u(8u - stnd_highest_bit(ring & 0x1ffu), 1u + stnd_highest_bit(after & (0u - after)));
    let side = vec2u(before + 8u - steps.x, before + steps.y) & vec2u(7u);
    // A tie goes to the front or the back, so that left and right diagonals look alike.
    let gap = vec2f(steps) + vec2f(1.0, -1.0) * fract(eighths) - 1e-3 * vec2f((side & vec2u(3u)) == vec2u(0u));
    let in_order = select(side.yx, side, gap.x <= gap.y);
    return StndSidesBeside(in_order.x, in_order.y, abs(gap.x - gap.y));
}

// A card with the frame that is seen from an azimuth. The second has the side that comes next, and
// is as wide as that is near.
fn stnd_card_seen(sprite: StndSprite, azimuth: f32, right: vec3f, up: vec3f, is_second: bool) -> StndCard {
    let frame_and_stride = stnd_halves(sprite.frame);
    let flip = select(1.0, -1.0, (sprite.flags & STND_FLIP_X) != 0u);
    let sides = stnd_sides(sprite);
    var side = STND_NO_SIDE;
    var place = 0u;
    var width = 1.0;
    if sides != 0u {
        let beside = stnd_sides_beside(sides, flip * (sprite.yaw - azimuth) / radians(45.0));
        side = select(beside.nearest, beside.other, is_second);
        place = sprite.places >> (4u * side);
        width = select(1.0, saturate(1.0 - beside.lead / STND_SIDE_OVERLAP), is_second);
    }
    let mirror = select(flip, -flip, (place & 8u) != 0u);
    return StndCard(frame_and_stride.x + (place & 7u) * frame_and_stride.y, side, right * mirror * width, up);
}

// The drawn card's right before any mirroring, kept level.
fn stnd_level_right(stance: StandeeStance, sprite: StndSprite) -> vec3f {
    if stnd_billboard(sprite) <= STND_BILLBOARD_FULL {
        return stance.level_right;
    }
    return vec3f(cos(sprite.yaw), 0.0, -sin(sprite.yaw));
}

// The azimuth from which the camera sees a sprite.
fn stnd_seen_from(stance: StandeeStance, sprite: StndSprite) -> f32 {
    if stnd_sides(sprite) == 0u || (sprite.flags & STND_ALONG_VIEW_AXIS) != 0u {
        return stance.camera_azimuth;
    }
    let to_camera = stnd_level_toward(stance.camera_position - sprite.position);
    let off_axis = atan2(dot(to_camera, stance.level_right), dot(to_camera, cross(stance.level_right, STND_UP)));
    let descent = cross(stance.camera_right, stance.camera_up).y;
    let share = 1.0 - smoothstep(STND_STEEP_VIEW.x, STND_STEEP_VIEW.y, descent);
    // Not a branch: Mesa 22's software driver recompiles for each value of a uniform in one, and may crash.
    return stance.camera_azimuth + select(0.0, off_axis * share, stance.half_height_per_meter > 0.0);
}

// The card that the camera sees.
fn stnd_drawn_card(stance: StandeeStance, sprite: StndSprite) -> StndCard {
    var right = stnd_level_right(stance, sprite);
    var up = STND_UP;
    if stnd_billboard(sprite) == STND_BILLBOARD_FULL {
        right = stance.camera_right;
        up = stance.camera_up;
    } else if stnd_billboard(sprite) == STND_BILLBOARD_FLAT {
        up = cross(STND_UP, right);
    }
    return stnd_card_seen(sprite, stnd_seen_from(stance, sprite), right, up, false);
}

// As a stance's `caster_mirror`, for a card with this right.
fn stnd_mirror_beside(stance: StandeeStance, card_right: vec3f) -> f32 {
    let agreement = dot(cross(STND_UP, stance.level_toward_sun), card_right);
    return 1.0 - 2.0 * saturate((agreement - STND_TURNING_COSINES.x) / (STND_TURNING_COSINES.y - STND_TURNING_COSINES.x));
}

fn stnd_caster_mirror(stance: StandeeStance, sprite: StndSprite) -> f32 {
    let is_billboard = stnd_billboard(sprite) <= STND_BILLBOARD_FULL;
    return select(stnd_mirror_beside(stance, stnd_level_right(stance, sprite)), stance.caster_mirror, is_billboard);
}

// The right of a card that faces the sun: of its two ways, the one nearer the drawn card's.
fn stnd_caster_right(stance: StandeeStance, sprite: StndSprite) -> vec3f {
    return cross(STND_UP, stance.level_toward_sun) * select(1.0, -1.0, stnd_caster_mirror(stance, sprite) < 0.0);
}

// A caster that changes casts twice. Its second card grows out of its axis until the two are alike,
// and then they change places. That is solid in every frame, and needs no blending.
fn stnd_either_caster_right(stance: StandeeStance, sprite: StndSprite, is_second: bool) -> vec3f {
    return stnd_caster_right(stance, sprite) * select(1.0, abs(stnd_caster_mirror(stance, sprite)) - 1.0, is_second);
}

// The card that casts the sun's shadow, or its second. Most have no second, which then has no width.
fn stnd_caster_card(stance: StandeeStance, sprite: StndSprite, is_second: bool) -> StndCard {
    if !stnd_turns_to_light(sprite) {
        let drawn = stnd_drawn_card(stance, sprite);
        return StndCard(drawn.frame, drawn.side, drawn.right * f32(!is_second), drawn.up);
    }
    // A sheet with sides has the very picture that the sun sees, so it is never turned round.
    let sun_right = cross(STND_UP, stance.level_toward_sun);
    let right = select(stnd_either_caster_right(stance, sprite, is_second), sun_right, stnd_sides(sprite) != 0u);
    return stnd_card_seen(sprite, stance.sun_azimuth, right, stance.caster_up, is_second);
}

// The stance that turns a sprite's caster to a point or spot light instead of the sun. `Facing` in
// Rust is its twin, and says how it leans.
fn standee_lamp_stance(stance: StandeeStance, sprite_position: vec3f, lamp_position: vec3f) -> StandeeStance {
    var turned = stance;
    turned.toward_sun = normalize(lamp_position - sprite_position + 1e-4 * STND_UP);
    let level = turned.toward_sun * vec3f(1.0, 0.0, 1.0);
    let natural = level / max(turned.toward_sun.y, 1e-5);
    let leans = length(natural) < stance.min_length;
    let zone = max(stance.min_length * inverseSqrt(1.0 + stance.min_length * stance.min_length), 1e-5);
    let nearness = select(0.0, 1.0 - length(level) / zone, leans);
    let swung = level + vec3f(0.0, 0.0, zone * nearness * nearness);
    let shadow_length = stance.min_length * min(length(swung) / (STND_SHRINKING_ZONE * zone), 1.0);
    turned.level_toward_sun = stnd_level_toward(swung);
    turned.caster_up = STND_UP + select(vec3f(0.0), natural - turned.level_toward_sun * shadow_length, leans);
    turned.sun_azimuth = atan2(turned.level_toward_sun.x, turned.level_toward_sun.z);
    turned.caster_mirror = stnd_mirror_beside(turned, stance.level_right);
    return turned;
}

fn stnd_level_toward(offset: vec3f) -> vec3f {
    return normalize(vec3f(offset.x, 0.0, offset.z + 1e-6));
}

// Where a frame's pixels lie on a card: the pivot among them, and the metres to the card's right
// and up for each pixel along x and y.
struct StndLayout {
    pivot: vec2f,
    pixel_size: vec2f,
    // How far the whole character reaches from the pivot, sideways and vertically.
    reach: vec2f,
}

fn stnd_layout(sprite: StndSprite, frame: StndFrame) -> StndLayout {
    let own_pivot = vec2f(bitcast<vec2i>(stnd_halves(sprite.pivot) << vec2u(16u)) >> vec2u(16u)) / 4.0;
    var pivot = select(frame.pivot, own_pivot, (sprite.flags & STND_OWN_PIVOT) != 0u);
    var pixel_size = sprite.pixel_size * vec2f(1.0, -1.0);
    if (sprite.flags & STND_FLIP_Y) != 0u {
        pivot.y = frame.cell_size.y - pivot.y;
        pixel_size.y = -pixel_size.y;
    }
    let reach = max(pivot, frame.cell_size - pivot) * abs(pixel_size);
    return StndLayout(pivot - frame.trim_offset, pixel_size, max(reach, stnd_group_reach(sprite)));
}

// The pixel coordinates of a frame's corner: bit 0 is right and bit 1 is bottom.
fn stnd_corner_pixel(frame: StndFrame, corner: u32) -> vec2f {
    return vec2f(vec2u(corner & 1u, corner >> 1u)) * abs(frame.art.zw);
}

// From the pivot to a point of the frame, in the world.
fn stnd_card_offset(card: StndCard, placed: StndLayout, pixel: vec2f) -> vec3f {
    let meters = (pixel - placed.pivot) * placed.pixel_size;
    return card.right * meters.x + card.up * meters.y;
}

// The whole pixel that holds a point of the frame. It never strays into a neighbouring frame.
fn stnd_whole_pixel(art: vec4f, pixel: vec2f) -> vec2f {
    return clamp(floor(pixel), vec2f(0.0), abs(art.zw) - 1.0);
}

// Where a point of the frame lies in the atlas.
fn stnd_atlas_point(art: vec4f, pixel: vec2f) -> vec2f {
    return art.xy + select(pixel, vec2f(art.w - pixel.y, pixel.x), art.z < 0.0);
}

// The atlas's texel for a point of the frame.
fn standee_atlas_texel(art: vec4f, pixel: vec2f) -> vec2u {
    return vec2u(stnd_atlas_point(art, stnd_whole_pixel(art, pixel) + 0.5));
}

// The one alpha test, on screen and in shadows alike.
fn standee_is_cut_out(alpha: f32) -> bool {
    return alpha < 0.5;
}

