// Filters over one map. Each texel is compared with the receiver's planes at that texel's own
// middle (after Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006), so no filter needs
// a bias that grows with its reach.

// The golden angle's cosine and sine.
const STANDEE_GOLDEN_TURN = vec2f(-0.73736888, 0.67549029);
// The soft filter's width in texels, and the radius of the disc that blurs as much.
const STANDEE_SOFT_WIDTH = 3.0;
const STANDEE_SOFT_RADIUS = 1.732;
// Metres.
const STANDEE_UNSEEN_BLUR = 0.005;

// A receiver in one map.
struct StandeeFootprint {
    texel: vec2f,
    // How far the move along the normal has shifted `texel`.
    shift: vec2f,
    height: f32,
    // Each plane's rise toward the sun: per texel along x and y, and at `texel`.
    surface: vec3f,
    support: vec3f,
    headroom: f32,
    // How far above the planes a caster must be.
    bias: f32,
}

// 2 × 2 texels, row by row.
struct StandeeQuad {
    // Their heights above the receiver.
    rise: vec4f,
    blocked: vec4f,
}

// `slip` is how many texels rounding and the rasteriser may have moved the plane.
fn standee_plane_rise(map: StandeeMap, plane: vec4f, lift: vec3f, slip: f32) -> vec3f {
    let rise_per_meter = -1.0 / standee_nonzero(dot(plane.xyz, map.toward_sun));
    let across = vec2f(dot(plane.xyz, map.right), dot(plane.xyz, map.down));
    let slope = across * map.texel_size * rise_per_meter;
    let rise = (plane.w + dot(plane.xyz, lift)) * rise_per_meter;
    return vec3f(slope, rise + slip * (abs(slope.x) + abs(slope.y)));
}

fn standee_footprint(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver) -> StandeeFootprint {
    let cosine = dot(receiver.surface.xyz, map.toward_sun);
    // Just enough for the nearest texel to clear the surface: none when it faces the sun.
    let texels = select(0.0, sun.normal_bias * sqrt(saturate(1.0 - cosine * cosine)), receiver.is_mesh);
    let lift = receiver.surface.xyz * texels * map.texel_size;
    let shift = standee_map_offset(map, lift);
    let point = standee_map_point(map, receiver.position) + shift;
    let rounding = standee_rounding(receiver.position);
    let slip = 1.0 / 32.0 + rounding / map.texel_size;
    // Straight up, the filter's own reach counts too.
    let sine = max(map.toward_sun.y, 1e-5);
    let filter_reach = 2.5 * map.texel_size * length(map.toward_sun.xz);
    return StandeeFootprint(
        point.xy,
        shift.xy,
        point.z,
        standee_plane_rise(map, receiver.surface, lift, slip),
        standee_plane_rise(map, receiver.support, lift, slip),
        min(receiver.headroom.x, (receiver.headroom.y + filter_reach) / sine),
        sun.depth_bias * map.texel_size + rounding,
    );
}

// The texels from `corner` on, kept within the map so that no neighbouring tile is read.
fn standee_quad(map: StandeeMap, footprint: StandeeFootprint, corner: vec2f) -> StandeeQuad {
    let texel = clamp(corner, vec2f(0.0), vec2f(map.resolution - 2.0));
    let depths = standee_depths(map.tile_layer, map.tile_corner + vec2u(texel));
    let rise = depths * map.meters_per_depth - footprint.height;
    let offset = texel + 0.5 - footprint.texel;
    let x = offset.x + vec4f(0.0, 1.0, 0.0, 1.0);
    let y = offset.y + vec4f(0.0, 0.0, 1.0, 1.0);
    let surface = footprint.surface.z + footprint.surface.x * x + footprint.surface.y * y;
    let support = footprint.support.z + footprint.support.x * x + footprint.support.y * y;
    // Where the planes fall away, what lies behind the receiver is no caster: hence the zero.
    let own = max(max(min(surface, vec4f(footprint.headroom)), support), vec4f(0.0));
    // A caster sets in over one texel of height. A step would show the facets of a mesh whose
    // detail is finer than the map.
    return StandeeQuad(rise, saturate((rise - own - footprint.bias) / map.texel_size));
}

fn standee_total(values: vec4f) -> f32 {
    return dot(values, vec4f(1.0));
}

fn standee_turned(direction: vec2f) -> vec2f {
    return direction * STANDEE_GOLDEN_TURN.x + vec2f(-direction.y, direction.x) * STANDEE_GOLDEN_TURN.y;
}

// The 4 × 4 texels around a receiver, a quad to each column of the matrices.
struct StandeeBlock {
    // The first texel's corner, from the receiver.
    offset: vec2f,
    rise: mat4x4f,
    blocked: mat4x4f,
}

fn standee_block(map: StandeeMap, footprint: StandeeFootprint) -> StandeeBlock {
    let corner = floor(footprint.texel - STANDEE_SOFT_WIDTH / 2.0);
    let a = standee_quad(map, footprint, corner);
    let b = standee_quad(map, footprint, corner + vec2f(2.0, 0.0));
    let c = standee_quad(map, footprint, corner + vec2f(0.0, 2.0));
    let d = standee_quad(map, footprint, corner + vec2f(2.0, 2.0));
    return StandeeBlock(
        corner - footprint.texel,
        mat4x4f(a.rise, b.rise, c.rise, d.rise),
        mat4x4f(a.blocked, b.blocked, c.blocked, d.blocked),
    );
}

// How much of each texel of a block lies in a square of `width` texels around the receiver.
fn standee_box_weights(block: StandeeBlock, width: f32) -> mat4x4f {
    let half_width = vec4f(width / 2.0);
    let left = block.offset.x + vec4f(0.0, 1.0, 2.0, 3.0);
    let top = block.offset.y + vec4f(0.0, 1.0, 2.0, 3.0);
    let x = saturate(min(left + 1.0, half_width) - max(left, -half_width));
    let y = saturate(min(top + 1.0, half_width) - max(top, -half_width));
    return mat4x4f(x.xyxy * y.xxyy, x.zwzw * y.xxyy, x.xyxy * y.zzww, x.zwzw * y.zzww);
}

// A faint blocker counts as a far one, so that nothing jumps as it sets in.
fn standee_blocker_rise(rise: vec4f, blocked: vec4f, shade: vec4f) -> vec4f {
    return select(vec4f(1e20), rise / max(blocked, vec4f(1e-9)), shade > vec4f(0.0));
}

// Ground on the sunny side of a caster says nothing of the ground behind it. Leaving such texels
// out keeps light from creeping under feet and walls when the sun is low.
fn standee_trusted(rise: vec4f, nearest_blocker: f32) -> vec4f {
    return saturate((nearest_blocker - rise) / max(rise, vec4f(1e-9)));
}

// The lit share of a square up to 3 texels wide (Reeves, Salesin and Cook, 1987).
fn standee_box_filter(block: StandeeBlock, width: f32) -> f32 {
    // Most pixels are nowhere near an edge.
    let blocked_count = standee_total(block.blocked * vec4f(1.0));
    if blocked_count == 0.0 || blocked_count == 16.0 {
        return f32(blocked_count == 0.0);
    }
    let weights = standee_box_weights(block, width);
    let shade = mat4x4f(
        weights[0] * block.blocked[0],
        weights[1] * block.blocked[1],
        weights[2] * block.blocked[2],
        weights[3] * block.blocked[3],
    );
    let rises = min(
        min(standee_blocker_rise(block.rise[0], block.blocked[0], shade[0]), standee_blocker_rise(block.rise[1], block.blocked[1], shade[1])),
        min(standee_blocker_rise(block.rise[2], block.blocked[2], shade[2]), standee_blocker_rise(block.rise[3], block.blocked[3], shade[3])),
    );
    let nearest = min(min(rises.x, rises.y), min(rises.z, rises.w));
    let open = weights - shade;
    let lit = dot(open[0], standee_trusted(block.rise[0], nearest))
        + dot(open[1], standee_trusted(block.rise[1], nearest))
        + dot(open[2], standee_trusted(block.rise[2], nearest))
        + dot(open[3], standee_trusted(block.rise[3], nearest));
    return lit / max(lit + standee_total(shade * vec4f(1.0)), 1e-9);
}

// The lit share of a disc, from bilinear taps on a sunflower spiral (Vogel, 1979). The spiral is
// the same for every pixel, so there is no grain for a temporal filter to hide.
fn standee_disc_filter(map: StandeeMap, footprint: StandeeFootprint, radius: f32) -> f32 {
    // The last tap fades in, so the result is continuous in the radius.
    let count = min(8.0 + 1.2 * radius * radius, map.most_taps);
    // A wide disc is far from its caster and needs no help to clear the surface, so it moves back.
    let center = footprint.texel - footprint.shift * saturate(radius - STANDEE_SOFT_RADIUS);
    var direction = vec2f(1.0, 0.0);
    var shade = 0.0;
    for (var index = 0.0; index < count; index += 1.0) {
        let weight = min(count - index, 1.0);
        let tap = center - 0.5 + direction * radius * sqrt((index + 0.5 * weight) / count);
        let corner = floor(tap);
        let blocked = standee_quad(map, footprint, corner).blocked;
        let rows = mix(blocked.xz, blocked.yw, tap.x - corner.x);
        shade += weight * mix(rows.x, rows.y, tap.y - corner.y);
        direction = standee_turned(direction);
    }
    return saturate(1.0 - shade / count);
}

// No caster within a PCSS map's search is higher above the receiver than this.
fn standee_peak_rise(map: StandeeMap, footprint: StandeeFootprint) -> f32 {
    let texel = clamp(footprint.texel, vec2f(0.0), vec2f(map.resolution - 1.0));
    return standee_peak_depth(map.tile_layer, map.tile_corner + vec2u(texel)) * map.meters_per_depth - footprint.height;
}

// The sum of the blockers' weighted distances, and of their weights.
fn standee_blocker_sums(map: StandeeMap, rise: vec4f, weights: vec4f) -> vec2f {
    return vec2f(dot(min(rise, vec4f(map.max_blocker_distance)), weights), standee_total(weights));
}

// The penumbra's radius in texels, from the mean distance of the casters that can reach the
// receiver (Fernando, "Percentage-Closer Soft Shadows", 2005).
fn standee_penumbra_radius(
    sun: StandeeSun,
    map: StandeeMap,
    footprint: StandeeFootprint,
    block: StandeeBlock,
) -> f32 {
    let weights = standee_box_weights(block, STANDEE_SOFT_WIDTH);
    var sums = standee_blocker_sums(map, block.rise[0], weights[0] * block.blocked[0])
        + standee_blocker_sums(map, block.rise[1], weights[1] * block.blocked[1])
        + standee_blocker_sums(map, block.rise[2], weights[2] * block.blocked[2])
        + standee_blocker_sums(map, block.rise[3], weights[3] * block.blocked[3]);

    let texels_per_rise = sun.spread / map.texel_size;
    let widest = min(map.max_blocker_distance * texels_per_rise, map.resolution / 2.0);
    // No caster counts beyond twice its own radius, so the highest one about ends the search.
    let end = min(1.3 * widest, 2.0 * standee_peak_rise(map, footprint) * texels_per_rise + 1.0);
    // Taps thin out with distance, as the casters that matter there must be thicker.
    let sparseness = inverseSqrt(map.most_taps);
    var direction = vec2f(1.0, 0.0);
    for (var reach = 2.0; reach < end; reach += sparseness * max(9.0, 0.25 * reach)) {
        let quad = standee_quad(map, footprint, floor(footprint.texel - 0.5 + direction * reach));
        // A caster counts only if its penumbra comes near the receiver. That also leaves out the
        // receiver's own curves.
        let radius = clamp(quad.rise * texels_per_rise, vec4f(0.0), vec4f(widest));
        let nearness = saturate((2.0 * radius + 1.0 - reach) / (0.7 * radius + 0.5));
        sums += standee_blocker_sums(map, quad.rise, quad.blocked * nearness);
        direction = standee_turned(direction);
    }
    return min(sums.x / max(sums.y, 1e-9) * texels_per_rise, widest);
}

// The share of the sun that a map's casters let through, by the map's own filter.
fn standee_filter(sun: StandeeSun, map: StandeeMap, footprint: StandeeFootprint) -> f32 {
    if map.filter_kind == STANDEE_FILTER_HARD {
        return f32(standee_quad(map, footprint, floor(footprint.texel)).blocked.x == 0.0);
    }
    let block = standee_block(map, footprint);
    var width = STANDEE_SOFT_WIDTH;
    if map.filter_kind == STANDEE_FILTER_PCSS {
        let radius = standee_penumbra_radius(sun, map, footprint, block);
        if radius > STANDEE_SOFT_RADIUS {
            return standee_disc_filter(map, footprint, radius);
        }
        // The full width hides the texels' steps. It is given up, in part, only where it would
        // visibly blur a shadow at its caster.
        let least = clamp(STANDEE_UNSEEN_BLUR / map.texel_size, 1.75, STANDEE_SOFT_WIDTH);
        width = max(width * radius / STANDEE_SOFT_RADIUS, least);
    }
    return standee_box_filter(block, width);
}

