// Filters over one map. Each texel is compared with the receiver's planes at that texel's own
// middle (after Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006), so no filter needs
// a bias that grows with its reach.
//
// `stnd_quad`, `stnd_filter` and what reads overlays come from the file for the way that the host reads its maps.

// The golden angle's cosine and sine.
const STND_GOLDEN_TURN = vec2f(-0.73736888, 0.67549029);
// The soft filter's width in texels, and the radius of the disc that blurs as much.
const STND_SOFT_WIDTH = 3.0;
const STND_SOFT_RADIUS = 1.732;

// Texels by which the rasteriser may have moved a plane.
const STND_SLIP = 1.0 / 32.0;

// The floor of a receiver for which every caster counts.
const STND_NO_FLOOR = -1e20;

// What decides how wide the penumbrae on a receiver are.
struct StndPenumbra {
    // How far one spreads to each side, per metre from its caster.
    spread: f32,
    // No caster that a search may find is further above the receiver than this.
    peak_rise: f32,
}

// A receiver in one map.
struct StndFootprint {
    texel: vec2f,
    height: f32,
    // Each plane's rise toward the sun: per texel along x and y, and at `texel`.
    surface: vec3f,
    support: vec3f,
    headroom: f32,
    // How far above the planes a caster must be.
    bias: f32,
    // And how far above the receiver.
    floor: f32,
    // A mesh's surface has no top, and knowing so spares its shader the tests of `headroom`.
    is_card: bool,
}

// 2 × 2 texels, row by row.
struct StndQuad {
    // Their heights above the receiver.
    rise: vec4f,
    blocked: vec4f,
}

// `slip` is how many texels rounding and the rasteriser may have moved the plane.
fn stnd_plane_rise(map: StndMap, plane: vec4f, lift: vec3f, slip: f32) -> vec3f {
    let rise_per_meter = -1.0 / stnd_nonzero(dot(plane.xyz, map.toward_sun));
    // A moving sun shears the map, so its rows don't quite run along `right`, but square to `down`.
    let level = cross(plane.xyz, map.toward_sun) / dot(cross(map.down, map.right), map.toward_sun);
    let across = vec2f(dot(level, map.down), -dot(level, map.right));
    let slope = across * map.texel_size * rise_per_meter;
    let rise = (plane.w + dot(plane.xyz, lift)) * rise_per_meter;
    return vec3f(slope, rise + slip * (abs(slope.x) + abs(slope.y)));
}

// How far a receiver moves along its normal: just enough for the nearest texel to clear the surface,
// and so not at all when it faces the sun. PCSS never moves, or its sharp edges would be out of place.
fn stnd_lift_texels(sun: StandeeSun, map: StndMap, receiver: StandeeReceiver) -> f32 {
    let cosine = dot(receiver.surface.xyz, map.toward_sun);
    let lifts = receiver.is_mesh && !stnd_is_pcss(map);
    return select(0.0, sun.normal_bias * sqrt(saturate(1.0 - cosine * cosine)), lifts);
}

fn stnd_greatest(values: vec4f) -> f32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// How far toward the sun a receiver's surface rises before it ends.
fn stnd_headroom(map: StndMap, receiver: StandeeReceiver) -> f32 {
    // Straight up, the filter's own reach counts too.
    let filter_reach = 2.5 * map.texel_size * length(map.toward_sun.xz);
    return min(receiver.headroom.x, (receiver.headroom.y + filter_reach) / max(map.toward_sun.y, 1e-5));
}

fn stnd_footprint(sun: StandeeSun, map: StndMap, receiver: StandeeReceiver, floor: f32) -> StndFootprint {
    let lift = receiver.surface.xyz * stnd_lift_texels(sun, map, receiver) * map.texel_size;
    let point = stnd_map_point(map, receiver.position) + stnd_map_offset(map, lift);
    let rounding = stnd_rounding(receiver.position);
    let slip = STND_SLIP + rounding / map.texel_size;
    return StndFootprint(
        point.xy,
        point.z,
        stnd_plane_rise(map, receiver.surface, lift, slip),
        stnd_plane_rise(map, stnd_support(receiver, map.toward_sun), lift, slip),
        stnd_headroom(map, receiver),
        sun.depth_bias * map.texel_size + rounding,
        floor,
        !receiver.is_mesh,
    );
}

// A plane's rise at 2 × 2 texels, the first of which is `offset` from the receiver.
fn stnd_rise_in_quad(plane: vec3f, offset: vec2f) -> vec4f {
    return plane.z + dot(plane.xy, offset) + vec4f(0.0, plane.x, plane.y, plane.x + plane.y);
}

// How far above a receiver its own planes are, at the 2 × 2 texels from `texel` on. Where they fall
// away, what lies behind the receiver is no caster: hence the zero.
fn stnd_own_rise(footprint: StndFootprint, texel: vec2f) -> vec4f {
    return max(stnd_planes_rise(footprint, texel), vec4f(0.0));
}

fn stnd_planes_rise(footprint: StndFootprint, texel: vec2f) -> vec4f {
    let offset = texel + 0.5 - footprint.texel;
    let surface = stnd_rise_in_quad(footprint.surface, offset);
    let ended = select(surface, min(surface, vec4f(footprint.headroom)), footprint.is_card);
    return max(ended, stnd_rise_in_quad(footprint.support, offset));
}

// How far above a receiver a caster must be, at texels where its own planes rise by `own`.
fn stnd_least_rise(footprint: StndFootprint, own: vec4f) -> vec4f {
    return max(own + footprint.bias, vec4f(footprint.floor));
}

fn stnd_total(values: vec4f) -> f32 {
    return dot(values, vec4f(1.0));
}

fn stnd_hard_filter(map: StndMap, footprint: StndFootprint) -> f32 {
    return f32(stnd_quad(map, footprint, floor(footprint.texel)).blocked.x == 0.0);
}

fn stnd_turned(direction: vec2f) -> vec2f {
    return direction * STND_GOLDEN_TURN.x + vec2f(-direction.y, direction.x) * STND_GOLDEN_TURN.y;
}

// The 4 × 4 texels around a receiver, a quad to each column of the matrices.
struct StndBlock {
    // The first texel's corner, from the receiver.
    offset: vec2f,
    rise: mat4x4f,
    blocked: mat4x4f,
}

// The first of the soft filter's texels around a point. They are kept within the map, so that no
// neighbouring tile is read.
fn stnd_block_corner(map: StndMap, middle: vec2f) -> vec2f {
    return clamp(floor(middle - STND_SOFT_WIDTH / 2.0), vec2f(0.0), vec2f(map.resolution - 4.0));
}

// The block from `corner` on, from its quads row by row.
fn stnd_block_of(footprint: StndFootprint, corner: vec2f, a: StndQuad, b: StndQuad, c: StndQuad, d: StndQuad) -> StndBlock {
    return StndBlock(
        // At a map's border the block stops short of the receiver, and stands in for what is beyond.
        clamp(corner - footprint.texel, vec2f(-2.5), vec2f(-1.5)),
        mat4x4f(a.rise, b.rise, c.rise, d.rise),
        mat4x4f(a.blocked, b.blocked, c.blocked, d.blocked),
    );
}

fn stnd_block_at(map: StndMap, footprint: StndFootprint, corner: vec2f) -> StndBlock {
    return stnd_block_of(
        footprint,
        corner,
        stnd_quad(map, footprint, corner),
        stnd_quad(map, footprint, corner + vec2f(2.0, 0.0)),
        stnd_quad(map, footprint, corner + vec2f(0.0, 2.0)),
        stnd_quad(map, footprint, corner + vec2f(2.0, 2.0)),
    );
}

// How much of each texel of a block lies in the soft filter's square around the receiver.
fn stnd_box_weights(block: StndBlock) -> mat4x4f {
    let half_width = vec4f(STND_SOFT_WIDTH / 2.0);
    let left = block.offset.x + vec4f(0.0, 1.0, 2.0, 3.0);
    let top = block.offset.y + vec4f(0.0, 1.0, 2.0, 3.0);
    let x = saturate(min(left + 1.0, half_width) - max(left, -half_width));
    let y = saturate(min(top + 1.0, half_width) - max(top, -half_width));
    return mat4x4f(x.xyxy * y.xxyy, x.zwzw * y.xxyy, x.xyxy * y.zzww, x.zwzw * y.zzww);
}

// A faint blocker counts as a far one, so that nothing jumps as it sets in.
fn stnd_blocker_rise(rise: vec4f, blocked: vec4f, shade: vec4f) -> vec4f {
    return select(vec4f(1e20), rise / max(blocked, vec4f(1e-9)), shade > vec4f(0.0));
}

// Ground on the sunny side of a caster says nothing of the ground behind it. Leaving such texels
// out keeps light from creeping under feet and walls when the sun is low.
fn stnd_trusted(rise: vec4f, nearest_blocker: f32) -> vec4f {
    return saturate((nearest_blocker - rise) / max(rise, vec4f(1e-9)));
}

// How far an open tap at the 2 × 2 texels from `corner` on can be believed, if the blockers are about
// `blocker_rise` above the receiver. Where the light grazes, its planes rise through them, and hide them.
fn stnd_tap_trust(footprint: StndFootprint, corner: vec2f, blocker_rise: f32) -> f32 {
    return saturate(2.0 - 4.0 * stnd_greatest(stnd_own_rise(footprint, corner)) / blocker_rise);
}

// The lit share of that square (Reeves, Salesin and Cook, 1987).
fn stnd_box_filter(block: StndBlock) -> f32 {
    if stnd_total(block.blocked * vec4f(1.0)) == 0.0 {
        return 1.0;
    }
    let weights = stnd_box_weights(block);
    let shade = mat4x4f(
        weights[0] * block.blocked[0],
        weights[1] * block.blocked[1],
        weights[2] * block.blocked[2],
        weights[3] * block.blocked[3],
    );
    let rises = min(
        min(stnd_blocker_rise(block.rise[0], block.blocked[0], shade[0]), stnd_blocker_rise(block.rise[1], block.blocked[1], shade[1])),
        min(stnd_blocker_rise(block.rise[2], block.blocked[2], shade[2]), stnd_blocker_rise(block.rise[3], block.blocked[3], shade[3])),
    );
    let nearest = min(min(rises.x, rises.y), min(rises.z, rises.w));
    let open = weights - shade;
    let lit = dot(open[0], stnd_trusted(block.rise[0], nearest))
        + dot(open[1], stnd_trusted(block.rise[1], nearest))
        + dot(open[2], stnd_trusted(block.rise[2], nearest))
        + dot(open[3], stnd_trusted(block.rise[3], nearest));
    return lit / max(lit + stnd_total(shade * vec4f(1.0)), 1e-9);
}

// No caster within a search's reach of a place is higher than this, in a PCSS map or a character's,
// under the sun.
fn stnd_peak_height(map: StndMap, place: vec2f) -> f32 {
    let texel = clamp(place, vec2f(0.0), vec2f(map.resolution - 1.0));
    return stnd_peak_depth(map.tile_layer, map.tile_corner + vec2u(texel)) * map.meters_per_depth;
}
