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
fn stnd_lamp_plane_rise(face: StndMap, normal: vec3f, above: f32, offset: vec3f, depth: f32) -> vec3f {
    return vec3f(stnd_in_axes(face, normal).xy, above) / stnd_nonzero((dot(normal, offset) - above) / depth);
}

fn stnd_under_lamp(face: StndMap, receiver: StandeeReceiver) -> StndUnderLamp {
    let toward_lamp = stnd_toward_light(face, receiver.position);
    let surface = receiver.surface;
    let lift_texels = stnd_lift_texels(face, receiver, STND_LAMP_NORMAL_BIAS, dot(surface.xyz, toward_lamp));
    let lift = lift_texels * face.texel_size * dot(face.center - receiver.position, face.toward_sun);
    let offset = receiver.position - face.center + surface.xyz * lift;
    let place = stnd_in_axes(face, offset);
    let depth = max(-place.z, 1e-4);
    var map = face;
    map.texel_size = face.texel_size * depth;
    map.meters_per_depth = depth * depth / face.near_height;
    let support = stnd_support(receiver, toward_lamp);
    let normal = stnd_in_axes(face, surface.xyz);
    let projected = StndProjected(
        vec3f(place.xy / map.texel_size + face.center_texel, depth),
        stnd_lamp_plane_rise(face, surface.xyz, surface.w + lift, offset, depth),
        stnd_lamp_plane_rise(face, support.xyz, support.w + lift * dot(support.xyz, surface.xyz), offset, depth),
        receiver.headroom.x,
        // What nears the lamp moves outward in its map.
        normal + vec3f(place.xy * normal.z / depth, 0.0),
        toward_lamp,
    );
    return StndUnderLamp(map, stnd_footprint_of(map, receiver, projected, STND_LAMP_DEPTH_BIAS));
}

// How much of a receiver's shadow a character's map under a lamp takes on.
fn stnd_lamp_share(map: StndMap, receiver: StandeeReceiver) -> f32 {
    let point = stnd_map_offset(map, receiver.position - map.center);
    let outward = max(abs(point.x), abs(point.y)) / max(-point.z * map.resolution / 2.0, 1e-9);
    return map.weight * smoothstep(0.0, 1.0, (1.0 - outward) / map.blend_band) * stnd_served_share(map, receiver);
}

// The share of a lamp's light that reaches a receiver, from a map that holds it.
fn stnd_lamp_visibility(face: StndMap, receiver: StandeeReceiver) -> f32 {
    if receiver.is_mesh && dot(receiver.surface.xyz, face.center - receiver.position) <= 0.0 {
        return 0.0;
    }
    let under = stnd_under_lamp(face, receiver);
    let depth = under.footprint.height * under.map.texel_size;
    // Its maps have no peaks.
    let light = StndPenumbra(face.lamp_radius / depth, 1e10);
    // Its heights grow faster than metres do, toward the lamp.
    let spared_rise = receiver.spared_reach * depth / max(depth - receiver.spared_reach, 1e-3);
    let solid = stnd_sparing_filter(under.map, under.footprint, spared_rise, light);
    return min(solid, stnd_wedge_visibility(under.map, under.footprint, receiver)) * stnd_veil_visibility(under.map, under.footprint, light.spread);
}
