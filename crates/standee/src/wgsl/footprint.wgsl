// A receiver in one map. Each texel is compared with the receiver's planes at that texel's own middle
// (after Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006), so no filter needs a bias
// that grows with its reach.

// Texels by which the rasteriser may have moved a plane.
const STND_SLIP = 1.0 / 32.0;

// Its heights are in texels too. A "rise" is a height above the receiver.
struct StndFootprint {
    texel: vec2f,
    height: f32,
    height_per_depth: f32,
    // Each plane's rise: per texel along x and y, and at `texel`. That includes the bias.
    surface: vec3f,
    support: vec3f,
    // Where a card's surface ends.
    headroom: f32,
    // How far above the planes a caster must be.
    bias: f32,
    // And how far above the receiver. Unless it `has_floor`, that is the bias.
    floor: f32,
    // These two are mostly known as a shader is compiled, which spares it their tests.
    has_floor: bool,
    is_card: bool,
    facet: StndFacet,
}

// A receiver as the sun or a lamp projects it.
struct StndProjected {
    // Its texel coordinates, and its height in metres.
    point: vec3f,
    // Each plane's slopes, and its rise in metres.
    surface: vec3f,
    support: vec3f,
    // In metres.
    headroom: f32,
    // How it moves across the map and toward the light, as it moves along its normal.
    normal: vec3f,
    toward_light: vec3f,
}

fn stnd_biased(plane: vec3f, texels_per_meter: f32, bias: f32, slip: f32) -> vec3f {
    return vec3f(plane.xy, plane.z * texels_per_meter + bias + slip * (abs(plane.x) + abs(plane.y)));
}

// `depth_bias` is in texels.
fn stnd_footprint_of(map: StndMap, receiver: StandeeReceiver, projected: StndProjected, depth_bias: f32) -> StndFootprint {
    let texels_per_meter = 1.0 / map.texel_size;
    let rounding = stnd_rounding(receiver.position) * texels_per_meter;
    let bias = depth_bias + rounding;
    return StndFootprint(
        projected.point.xy,
        projected.point.z * texels_per_meter,
        map.meters_per_depth * texels_per_meter,
        stnd_biased(projected.surface, texels_per_meter, bias, STND_SLIP + rounding),
        stnd_biased(projected.support, texels_per_meter, bias, STND_SLIP + rounding),
        projected.headroom * texels_per_meter + bias,
        bias,
        bias,
        false,
        !receiver.is_mesh,
        stnd_facet(receiver, projected.toward_light, projected.normal),
    );
}

// For only the casters that are over `floor` metres toward the light.
fn stnd_over_floor(map: StndMap, footprint: StndFootprint, floor: f32) -> StndFootprint {
    var raised = footprint;
    if floor > 0.0 {
        raised.floor = max(footprint.floor, floor / map.texel_size);
        raised.has_floor = true;
        // A curved mesh's facet ends long before there. Where it is edge-on, its plane would hide them.
        if stnd_is_characters(map) && footprint.facet.radius > 0.0 {
            raised.support = footprint.surface;
        }
    }
    return raised;
}

// A plane under the sun, for a receiver that is `above` it by some metres.
fn stnd_plane_rise(map: StndMap, normal: vec3f, above: f32) -> vec3f {
    let parts = stnd_in_axes(map, normal);
    // A moving sun shears the map, so its two axes are neither unit nor square.
    let lengths = vec2f(dot(map.down, map.down), dot(map.right, map.right));
    let skew = dot(map.right, map.down);
    let across = (parts.xy * lengths - parts.yx * skew) * (1.0 / (lengths.x * lengths.y - skew * skew));
    return vec3f(across, above) * (-1.0 / stnd_nonzero(parts.z));
}

// How many texels a receiver moves along its normal: just enough for the nearest texel to clear the
// surface, and so none when it faces the light. PCSS never moves, or its sharp edges would be out of place.
fn stnd_lift_texels(map: StndMap, receiver: StandeeReceiver, normal_bias: f32, cosine: f32) -> f32 {
    return select(0.0, normal_bias * sqrt(saturate(1.0 - cosine * cosine)), receiver.is_mesh && !stnd_is_pcss(map));
}

// How far toward the sun a receiver's surface rises before it ends.
fn stnd_headroom(map: StndMap, receiver: StandeeReceiver) -> f32 {
    // Straight up, the filter's own reach counts too.
    let filter_reach = 2.5 * map.texel_size * length(map.toward_sun.xz);
    return min(receiver.headroom.x, (receiver.headroom.y + filter_reach) / max(map.toward_sun.y, 1e-5));
}

// Under the sun. `point` is the receiver's `stnd_map_point`.
fn stnd_footprint(sun: StandeeSun, map: StndMap, receiver: StandeeReceiver, point: vec3f) -> StndFootprint {
    let normal = stnd_in_axes(map, receiver.surface.xyz);
    let lift_texels = stnd_lift_texels(map, receiver, sun.normal_bias, normal.z);
    let lift = lift_texels * map.texel_size;
    let support = stnd_support(receiver, map.toward_sun);
    let projected = StndProjected(
        point + normal * vec3f(lift_texels, lift_texels, lift),
        stnd_plane_rise(map, receiver.surface.xyz, receiver.surface.w + lift),
        stnd_plane_rise(map, support.xyz, support.w + lift * dot(support.xyz, receiver.surface.xyz)),
        stnd_headroom(map, receiver),
        normal,
        map.toward_sun,
    );
    return stnd_footprint_of(map, receiver, projected, sun.depth_bias);
}

// The rise of a depth of the map.
fn stnd_rise_of(footprint: StndFootprint, depth: f32) -> f32 {
    return depth * footprint.height_per_depth - footprint.height;
}

fn stnd_depths_at(footprint: StndFootprint, rises: vec4f) -> vec4f {
    return (footprint.height + rises) / footprint.height_per_depth;
}

// A plane's rise at 2 × 2 texels, the first of which is `offset` from the receiver.
fn stnd_rise_in_quad(plane: vec3f, offset: vec2f) -> vec4f {
    return plane.z + dot(plane.xy, offset) + vec4f(0.0, plane.x, plane.y, plane.x + plane.y);
}

// The rise of the higher of a receiver's planes, at the 2 × 2 texels whose first is `offset` from it.
fn stnd_planes_rise(footprint: StndFootprint, offset: vec2f) -> vec4f {
    let surface = stnd_rise_in_quad(footprint.surface, offset);
    let ended = select(surface, min(surface, vec4f(footprint.headroom)), footprint.is_card);
    return max(ended, stnd_rise_in_quad(footprint.support, offset));
}

// From a receiver to the middle of a texel.
fn stnd_offset_to(footprint: StndFootprint, texel: vec2f) -> vec2f {
    return texel + 0.5 - footprint.texel;
}

// How far a caster must rise there. Where the planes fall away, what lies behind the receiver is none.
fn stnd_least_rise(footprint: StndFootprint, offset: vec2f) -> vec4f {
    return max(stnd_planes_rise(footprint, offset), vec4f(footprint.floor));
}

// How far the receiver's own surface rises there.
fn stnd_own_rise(footprint: StndFootprint, offset: vec2f) -> vec4f {
    return max(stnd_planes_rise(footprint, offset) - footprint.bias, vec4f(0.0));
}
