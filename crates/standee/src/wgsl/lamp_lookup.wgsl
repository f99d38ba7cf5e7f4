// Reading a lamp's maps. Around one receiver, a map in perspective is like one of the sun's: planes
// stay planes in its depths. So the same filters serve.

// The sun's default biases, in texels.
const STND_LAMP_DEPTH_BIAS = 0.5;
const STND_LAMP_NORMAL_BIAS = 0.75;

// A map of the sun's kind that matches a lamp's at a receiver, and the receiver in it.
struct StndUnderLamp {
    map: StndMap,
    footprint: StndFootprint,
}

// As `stnd_plane_rise`, for a point that is `offset` from the lamp and `depth` in front of it.
fn stnd_lamp_plane_rise(face: StndMap, plane: vec4f, offset: vec3f, depth: f32, slip: f32) -> vec3f {
    let rise_per_meter = 1.0 / stnd_nonzero((dot(plane.xyz, offset) - plane.w) / depth);
    let slope = vec2f(dot(plane.xyz, face.right), dot(plane.xyz, face.down)) * face.texel_size * depth * rise_per_meter;
    return vec3f(slope, plane.w * rise_per_meter + slip * (abs(slope.x) + abs(slope.y)));
}

fn stnd_under_lamp(face: StndMap, receiver: StandeeReceiver) -> StndUnderLamp {
    let toward_lamp = stnd_toward_light(face, receiver.position);
    let cosine = dot(receiver.surface.xyz, toward_lamp);
    let lift_texels = select(0.0, STND_LAMP_NORMAL_BIAS * sqrt(saturate(1.0 - cosine * cosine)), receiver.is_mesh && !stnd_is_pcss(face));
    let lift = receiver.surface.xyz * lift_texels * face.texel_size * dot(face.center - receiver.position, face.toward_sun);
    let offset = receiver.position - face.center + lift;
    let depth = max(-dot(offset, face.toward_sun), 1e-4);
    var map = face;
    map.texel_size = face.texel_size * depth;
    map.meters_per_depth = depth * depth / face.near_height;
    let rounding = stnd_rounding(receiver.position);
    let slip = STND_SLIP + rounding / map.texel_size;
    let support = stnd_support(receiver, toward_lamp);
    let footprint = StndFootprint(
        stnd_map_offset(map, offset).xy + face.center_texel,
        depth,
        stnd_lamp_plane_rise(face, receiver.surface + vec4f(vec3f(), dot(receiver.surface.xyz, lift)), offset, depth, slip),
        stnd_lamp_plane_rise(face, support + vec4f(vec3f(), dot(support.xyz, lift)), offset, depth, slip),
        receiver.headroom.x,
        STND_LAMP_DEPTH_BIAS * map.texel_size + rounding,
        STND_NO_FLOOR,
        !receiver.is_mesh,
    );
    return StndUnderLamp(map, footprint);
}

// How much of a receiver's shadow a character's map under a lamp takes on.
fn stnd_lamp_share(map: StndMap, receiver: StandeeReceiver) -> f32 {
    let point = stnd_map_offset(map, receiver.position - map.center);
    let outward = max(abs(point.x), abs(point.y)) / max(-point.z * map.resolution / 2.0, 1e-9);
    return map.weight * smoothstep(0.0, 1.0, (1.0 - outward) / map.blend_band) * stnd_served_share(map, receiver);
}

// The share of a lamp's light that reaches a receiver, from a map that holds it.
fn stnd_lamp_visibility(face: StndMap, on_facet: StandeeReceiver) -> f32 {
    let toward_lamp = stnd_toward_light(face, on_facet.position);
    if on_facet.is_mesh && dot(on_facet.surface.xyz, toward_lamp) <= 0.0 {
        return 0.0;
    }
    var receiver = on_facet;
    if stnd_may_show_facets(receiver, toward_lamp) {
        let unlifted = stnd_under_lamp(face, receiver);
        receiver = stnd_clear_of_facets(receiver, toward_lamp, stnd_highest_rise(unlifted.map, unlifted.footprint));
    }
    let under = stnd_under_lamp(face, receiver);
    let depth = under.footprint.height;
    let light = StndPenumbra(face.lamp_radius / depth, -STND_NO_FLOOR);
    // Its heights grow faster than metres do, toward the lamp.
    let spared_rise = receiver.spared_reach * depth / max(depth - receiver.spared_reach, 1e-3);
    let solid = stnd_sparing_filter(under.map, under.footprint, spared_rise, light);
    return min(solid, stnd_wedge_visibility(under.map, under.footprint, receiver)) * stnd_veil_visibility(under.map, under.footprint, light.spread);
}
