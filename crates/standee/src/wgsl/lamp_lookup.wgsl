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
    let lift_texels = select(0.0, STND_LAMP_NORMAL_BIAS * sqrt(saturate(1.0 - cosine * cosine)), receiver.is_mesh);
    let lift = receiver.surface.xyz * lift_texels * face.texel_size * dot(face.center - receiver.position, face.toward_sun);
    let offset = receiver.position - face.center + lift;
    let depth = max(-dot(offset, face.toward_sun), 1e-4);
    var map = face;
    map.texel_size = face.texel_size * depth;
    map.meters_per_depth = depth * depth / face.near_height;
    let rounding = stnd_rounding(receiver.position);
    let slip = STND_SLIP + rounding / map.texel_size;
    var support = stnd_support(receiver, toward_lamp);
    // The ground under a card hides nothing from a lamp that is lower still.
    support = select(support, vec4f(face.toward_sun, 0.0), !receiver.is_mesh && toward_lamp.y <= 0.0);
    let footprint = StndFootprint(
        stnd_map_offset(map, offset).xy + face.center_texel,
        depth,
        stnd_lamp_plane_rise(face, receiver.surface + vec4f(vec3f(), dot(receiver.surface.xyz, lift)), offset, depth, slip),
        stnd_lamp_plane_rise(face, support + vec4f(vec3f(), dot(support.xyz, lift)), offset, depth, slip),
        receiver.headroom.x,
        STND_LAMP_DEPTH_BIAS * map.texel_size + rounding,
    );
    return StndUnderLamp(map, footprint);
}

// A lamp's `visibility`, by whatever has read its map, once its overlays are added.
fn stnd_with_lamp_overlays(visibility: f32, under: StndUnderLamp, receiver: StandeeReceiver) -> f32 {
    let solid = min(visibility, stnd_wedge_visibility(under.map, under.footprint, receiver));
    return solid * stnd_veil_visibility(under.map, under.footprint, 0.0);
}

// The share of a lamp's light that reaches a receiver, from the face that holds it.
fn stnd_lamp_visibility(face: StndMap, receiver: StandeeReceiver) -> f32 {
    if receiver.is_mesh && dot(receiver.surface.xyz, face.center - receiver.position) <= 0.0 {
        return 0.0;
    }
    let under = stnd_under_lamp(face, receiver);
    let block = stnd_block_at(under.map, under.footprint, stnd_block_corner(under.map, under.footprint.texel));
    return stnd_with_lamp_overlays(stnd_box_filter(block), under, receiver);
}

