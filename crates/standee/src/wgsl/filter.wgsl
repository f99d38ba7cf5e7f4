// Filters over one map. Each texel is compared with the receiver's planes at that texel's own
// middle (after Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006), so no filter needs
// a bias that grows with its reach.

// The golden angle's cosine and sine.
const STANDEE_GOLDEN_TURN = vec2f(-0.73736888, 0.67549029);
// The soft filter's width in texels, and the radius of the disc that blurs as much.
const STANDEE_SOFT_WIDTH = 3.0;
const STANDEE_SOFT_RADIUS = 1.732;
// Texels. Nearer than this, PCSS finds its blockers among the soft filter's texels.
const STANDEE_SEARCH_START = 2.0;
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

// How far a receiver moves along its normal: just enough for the nearest texel to clear the surface,
// and so not at all when it faces the sun.
fn standee_lift_texels(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver) -> f32 {
    let cosine = dot(receiver.surface.xyz, map.toward_sun);
    return select(0.0, sun.normal_bias * sqrt(saturate(1.0 - cosine * cosine)), receiver.is_mesh);
}

fn standee_greatest(values: vec4f) -> f32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// The soft filter's 4 × 4 texels.
struct StandeeNearby {
    // The first texel.
    corner: vec2f,
    // A quad to each column.
    heights: mat4x4f,
}

fn standee_nearby(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver) -> StandeeNearby {
    let across = vec2f(dot(receiver.surface.xyz, map.right), dot(receiver.surface.xyz, map.down));
    let middle = standee_map_point(map, receiver.position).xy + across * standee_lift_texels(sun, map, receiver);
    // Kept within the map, so that no neighbouring tile is read.
    let corner = clamp(floor(middle - STANDEE_SOFT_WIDTH / 2.0), vec2f(0.0), vec2f(map.resolution - 4.0));
    let texel = map.tile_corner + vec2u(corner);
    let depths = mat4x4f(
        standee_depths(map.tile_layer, texel),
        standee_depths(map.tile_layer, texel + vec2u(2u, 0u)),
        standee_depths(map.tile_layer, texel + vec2u(0u, 2u)),
        standee_depths(map.tile_layer, texel + vec2u(2u, 2u)),
    );
    return StandeeNearby(corner, depths * map.meters_per_depth);
}

// Whether none of them is above the receiver's surface, which leaves it wholly lit. That is so for
// most pixels, and takes a fraction of the filter's work to find.
fn standee_is_in_the_open(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver, nearby: StandeeNearby) -> bool {
    let point = standee_map_point(map, receiver.position);
    let plane = standee_plane_rise(map, receiver.surface, vec3f(0.0), 0.0);
    let heights = nearby.heights;
    // Each texel's height, carried along the surface's slope to the first texel.
    let in_quad = vec4f(0.0, plane.x, plane.y, plane.x + plane.y);
    let top_row = max(heights[0], heights[1] - 2.0 * plane.x);
    let bottom_row = max(heights[2], heights[3] - 2.0 * plane.x);
    let carried = standee_greatest(max(top_row, bottom_row - 2.0 * plane.y) - in_quad);
    let ceiling = point.z + sun.depth_bias * map.texel_size;
    let is_under_surface = carried <= ceiling + plane.z + dot(plane.xy, nearby.corner + 0.5 - point.xy);
    if receiver.is_mesh {
        return is_under_surface;
    }
    // A card's surface ends at its top.
    let highest = standee_greatest(max(max(heights[0], heights[1]), max(heights[2], heights[3])));
    return is_under_surface && highest <= ceiling + standee_headroom(map, receiver);
}

// Whether each of them is clear above both of the receiver's planes, which leaves it wholly shaded.
fn standee_is_in_the_umbra(map: StandeeMap, footprint: StandeeFootprint, nearby: StandeeNearby) -> bool {
    let heights = nearby.heights;
    let lowest = -standee_greatest(-min(min(heights[0], heights[1]), min(heights[2], heights[3])));
    let surface = footprint.surface.z + dot(abs(footprint.surface.xy), vec2f(2.0));
    let support = footprint.support.z + dot(abs(footprint.support.xy), vec2f(2.0));
    let own = max(max(min(surface, footprint.headroom), support), 0.0);
    return lowest - footprint.height - own - footprint.bias >= map.texel_size;
}

// How far toward the sun a receiver's surface rises before it ends.
fn standee_headroom(map: StandeeMap, receiver: StandeeReceiver) -> f32 {
    // Straight up, the filter's own reach counts too.
    let filter_reach = 2.5 * map.texel_size * length(map.toward_sun.xz);
    return min(receiver.headroom.x, (receiver.headroom.y + filter_reach) / max(map.toward_sun.y, 1e-5));
}

fn standee_footprint(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver) -> StandeeFootprint {
    let lift = receiver.surface.xyz * standee_lift_texels(sun, map, receiver) * map.texel_size;
    let shift = standee_map_offset(map, lift);
    let point = standee_map_point(map, receiver.position) + shift;
    let rounding = standee_rounding(receiver.position);
    let slip = 1.0 / 32.0 + rounding / map.texel_size;
    return StandeeFootprint(
        point.xy,
        shift.xy,
        point.z,
        standee_plane_rise(map, receiver.surface, lift, slip),
        standee_plane_rise(map, receiver.support, lift, slip),
        standee_headroom(map, receiver),
        sun.depth_bias * map.texel_size + rounding,
    );
}

// The texels from `corner` on, kept within the map so that no neighbouring tile is read.
fn standee_quad(map: StandeeMap, footprint: StandeeFootprint, corner: vec2f) -> StandeeQuad {
    let texel = clamp(corner, vec2f(0.0), vec2f(map.resolution - 2.0));
    let depths = standee_depths(map.tile_layer, map.tile_corner + vec2u(texel));
    return standee_compared(map, footprint, texel, depths * map.meters_per_depth);
}

// The heights of the texels from `texel` on, against the receiver.
fn standee_compared(map: StandeeMap, footprint: StandeeFootprint, texel: vec2f, heights: vec4f) -> StandeeQuad {
    let rise = heights - footprint.height;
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

fn standee_block(map: StandeeMap, footprint: StandeeFootprint, nearby: StandeeNearby) -> StandeeBlock {
    let a = standee_compared(map, footprint, nearby.corner, nearby.heights[0]);
    let b = standee_compared(map, footprint, nearby.corner + vec2f(2.0, 0.0), nearby.heights[1]);
    let c = standee_compared(map, footprint, nearby.corner + vec2f(0.0, 2.0), nearby.heights[2]);
    let d = standee_compared(map, footprint, nearby.corner + vec2f(2.0, 2.0), nearby.heights[3]);
    return StandeeBlock(
        // At a map's border the block stops short of the receiver, and stands in for what is beyond.
        clamp(nearby.corner - footprint.texel, vec2f(-2.5), vec2f(-1.5)),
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
    if standee_total(block.blocked * vec4f(1.0)) == 0.0 {
        return 1.0;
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

// No caster within a PCSS map's search is higher than this above a point of the map.
fn standee_peak_rise(map: StandeeMap, point: vec3f) -> f32 {
    let texel = clamp(point.xy, vec2f(0.0), vec2f(map.resolution - 1.0));
    return standee_peak_depth(map.tile_layer, map.tile_corner + vec2u(texel)) * map.meters_per_depth - point.z;
}

// The radius in texels of the penumbra of a caster this far above the receiver.
fn standee_penumbra_radius(sun: StandeeSun, map: StandeeMap, rise: f32) -> f32 {
    return min(min(rise, map.max_blocker_distance) * sun.spread / map.texel_size, map.resolution / 2.0);
}

// How many texels out the search for blockers must go.
fn standee_search_end(sun: StandeeSun, map: StandeeMap, point: vec3f) -> f32 {
    // No caster counts beyond twice its own radius, so the highest one about ends the search.
    let highest = standee_peak_rise(map, point) * sun.spread / map.texel_size;
    return min(1.3 * standee_penumbra_radius(sun, map, map.max_blocker_distance), 2.0 * highest + 1.0);
}

// The sum of the blockers' weighted distances, and of their weights.
fn standee_blocker_sums(map: StandeeMap, rise: vec4f, weights: vec4f) -> vec2f {
    return vec2f(dot(min(rise, vec4f(map.max_blocker_distance)), weights), standee_total(weights));
}

// Those sums over the soft filter's texels.
fn standee_near_blockers(map: StandeeMap, block: StandeeBlock) -> vec2f {
    let weights = standee_box_weights(block, STANDEE_SOFT_WIDTH);
    return standee_blocker_sums(map, block.rise[0], weights[0] * block.blocked[0])
        + standee_blocker_sums(map, block.rise[1], weights[1] * block.blocked[1])
        + standee_blocker_sums(map, block.rise[2], weights[2] * block.blocked[2])
        + standee_blocker_sums(map, block.rise[3], weights[3] * block.blocked[3]);
}

// And over the casters further out that can reach the receiver.
fn standee_far_blockers(sun: StandeeSun, map: StandeeMap, footprint: StandeeFootprint, end: f32) -> vec2f {
    let texels_per_rise = sun.spread / map.texel_size;
    let widest = standee_penumbra_radius(sun, map, map.max_blocker_distance);
    // Taps thin out with distance, as the casters that matter there must be thicker.
    let sparseness = inverseSqrt(map.most_taps);
    var direction = vec2f(1.0, 0.0);
    var sums = vec2f(0.0);
    for (var reach = STANDEE_SEARCH_START; reach < end; reach += sparseness * max(9.0, 0.25 * reach)) {
        let quad = standee_quad(map, footprint, floor(footprint.texel - 0.5 + direction * reach));
        // A caster counts only if its penumbra comes near the receiver. That also leaves out the
        // receiver's own curves.
        let radius = clamp(quad.rise * texels_per_rise, vec4f(0.0), vec4f(widest));
        let nearness = saturate((2.0 * radius + 1.0 - reach) / (0.7 * radius + 0.5));
        sums += standee_blocker_sums(map, quad.rise, quad.blocked * nearness);
        direction = standee_turned(direction);
    }
    return sums;
}

// PCSS's radius, from the blockers' mean distance (Fernando, "Percentage-Closer Soft Shadows", 2005).
fn standee_blockers_radius(sun: StandeeSun, map: StandeeMap, sums: vec2f) -> f32 {
    return standee_penumbra_radius(sun, map, sums.x / max(sums.y, 1e-9));
}

// The share of the sun that a map's casters let through, by the map's own filter. Each step is
// dearer than the last, and fewer pixels reach it.
fn standee_filter(sun: StandeeSun, map: StandeeMap, receiver: StandeeReceiver) -> f32 {
    if standee_is_hard(map) {
        let footprint = standee_footprint(sun, map, receiver);
        return f32(standee_quad(map, footprint, floor(footprint.texel)).blocked.x == 0.0);
    }
    let nearby = standee_nearby(sun, map, receiver);
    let is_in_the_open = standee_is_in_the_open(sun, map, receiver, nearby);
    var search_end = 0.0;
    if standee_is_pcss(map) {
        search_end = standee_search_end(sun, map, standee_map_point(map, receiver.position));
    }
    if is_in_the_open && search_end <= STANDEE_SEARCH_START {
        return 1.0;
    }
    let footprint = standee_footprint(sun, map, receiver);
    if search_end <= STANDEE_SEARCH_START && standee_is_in_the_umbra(map, footprint, nearby) {
        return 0.0;
    }
    if !STANDEE_USES_PCSS {
        return standee_box_filter(standee_block(map, footprint, nearby), STANDEE_SOFT_WIDTH);
    }
    let far_sums = standee_far_blockers(sun, map, footprint, search_end);
    var radius = standee_blockers_radius(sun, map, far_sums);
    if !is_in_the_open {
        let block = standee_block(map, footprint, nearby);
        var width = STANDEE_SOFT_WIDTH;
        if standee_is_pcss(map) {
            radius = standee_blockers_radius(sun, map, far_sums + standee_near_blockers(map, block));
            // The full width hides the texels' steps. It is given up, in part, only where it would
            // visibly blur a shadow at its caster.
            let least = clamp(STANDEE_UNSEEN_BLUR / map.texel_size, 1.75, STANDEE_SOFT_WIDTH);
            width = max(width * radius / STANDEE_SOFT_RADIUS, least);
        }
        if radius <= STANDEE_SOFT_RADIUS {
            return standee_box_filter(block, width);
        }
    }
    if radius <= STANDEE_SOFT_RADIUS {
        return 1.0;
    }
    return standee_disc_filter(map, footprint, radius);
}
