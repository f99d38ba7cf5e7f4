// A caster that turns to the light only stands in for its card, and reaches where the card doesn't.
// So it narrows to nothing while the card is in the meshes' shade or holds the lamp, and is cut off
// at a wall.

// Metres outside a body over which its caster widens, as a lamp leaves it.
const STND_LAMP_CLEARANCE = 0.3;
// Metres into the meshes' shade over which a caster narrows. A thin pole's shadow is less than twice this.
const STND_SHADE_MARGIN = 0.15;
// The points that are tried for light: one above a card, some beside it, and the rest on it.
const STND_PROBES_BESIDE = 12u;
const STND_PROBES = 45u;

// Where a card stands among other things.
struct StndBody {
    pivot: vec3f,
    right: vec3f,
    up: vec3f,
    // Metres from the pivot.
    half_width: f32,
    bottom: f32,
    top: f32,
    // How far the whole character reaches, if it has layers.
    group_reach: vec2f,
}

// A vertex of a caster in a map.
struct StandeeInMap {
    clip: vec4f,
    // For `stnd_is_past_wall`.
    cuts: u32,
    place: vec2f,
}

// The stance that turns a caster to a map's light.
fn stnd_stance_in(map: StndMap, stance: StandeeStance, pivot: vec3f) -> StandeeStance {
    if stnd_is_lamps(map) {
        return standee_lamp_stance(stance, pivot, map.center);
    }
    return stance;
}

// 0 for a lamp within a body, up to 1 for one that is clear of it.
fn stnd_clear_of_lamp(body: StndBody, lamp_position: vec3f) -> f32 {
    let offset = lamp_position - body.pivot;
    let beside = length(offset.xz) - max(body.half_width, body.group_reach.x);
    let beyond = max(min(body.bottom, 0.0) - offset.y, offset.y - max(body.top, body.group_reach.y));
    return saturate(max(beside, beyond) / STND_LAMP_CLEARANCE);
}

// The share of the light that the meshes let reach a point.
fn stnd_bare_light(casting: StndCasting, bare: texture_2d<u32>, position: vec3f) -> f32 {
    var map = casting.map;
    var corner = casting.scratch_corner;
    let side = floor(map.resolution / 2.0);
    // A point light's faces lie three to a row.
    if stnd_is_point_lights(map) {
        let face = stnd_face_toward_point(position - map.center);
        map = stnd_as_face(map, face);
        corner = vec2u(face % 3u, face / 3u) * u32(side);
    }
    let clip = stnd_caster_clip(map, position, vec3f());
    let point = clip.xyz / max(clip.w, 1e-6);
    let place = clamp((vec2f(0.5, -0.5) * point.xy + 0.5) * map.resolution / 2.0 - 0.5, vec2f(0.0), vec2f(side - 1.01));
    let texel = corner + vec2u(place);
    let depths = vec4f(
        stnd_bare_depth(bare, texel),
        stnd_bare_depth(bare, texel + vec2u(1u, 0u)),
        stnd_bare_depth(bare, texel + vec2u(0u, 1u)),
        stnd_bare_depth(bare, texel + vec2u(1u, 1u)),
    );
    return stnd_bilinear(step(depths, vec4f(max(point.z, 0.0))), fract(place));
}

// A point to try for light, and how much of the caster's width it is worth.
fn stnd_probe(stance: StandeeStance, body: StndBody, index: u32) -> vec4f {
    // The R2 sequence (Roberts, 2018) spreads any number of points evenly.
    var shares = fract(0.5 + f32(index) * vec2f(0.7548777, 0.5698403));
    shares.x = 2.0 * shares.x - 1.0;
    var aside = vec3f(0.0);
    var worth = 1.0;
    if index == 0u {
        shares.y = 1.0;
        aside = STND_UP * STND_SHADE_MARGIN / 2.0;
    } else if index <= STND_PROBES_BESIDE {
        let outward = (f32(index) - 0.5) / f32(STND_PROBES_BESIDE);
        let across_light = cross(STND_UP, stance.level_toward_sun);
        shares.x = select(-1.0, 1.0, index % 2u == 0u);
        aside = across_light * shares.x * select(-1.0, 1.0, dot(across_light, body.right) >= 0.0) * outward * STND_SHADE_MARGIN;
        worth = 1.5 * (1.0 - outward);
    }
    let on_card = body.right * shares.x * body.half_width + body.up * mix(body.bottom, body.top, shares.y);
    return vec4f(body.pivot + on_card + aside, worth);
}

// The share of its width that a turned caster keeps in a map.
fn stnd_caster_width(casting: StndCasting, bare: texture_2d<u32>, stance: StandeeStance, body: StndBody) -> f32 {
    let clear = select(1.0, stnd_clear_of_lamp(body, casting.map.center), stnd_is_lamps(casting.map));
    var lit = f32(casting.map.bare == 0u);
    // In the open, the first probe settles it.
    for (var index = 0u; index < STND_PROBES && lit < clear; index++) {
        let probe = stnd_probe(stance, body, index);
        lit = max(lit, probe.w * stnd_bare_light(casting, bare, probe.xyz));
    }
    return min(lit, clear);
}

// The share of its distance from a lamp that a card keeps. Its shadow stays the same.
fn stnd_pulled_share(casting: StndCasting, pivot: vec3f) -> f32 {
    return max(1.0 - casting.pull / max(distance(pivot, casting.map.center), 1e-3), 0.5);
}

// Where a caster's vertex is, for `stnd_is_past_wall`.
fn stnd_place_on_caster(stance: StandeeStance, offset: vec3f) -> vec2f {
    return vec2f(dot(offset, cross(STND_UP, stance.level_toward_sun)), offset.y);
}

// `offset` is from the pivot. Only a caster that `turns` is cut off at walls.
fn stnd_in_map(casting: StndCasting, walls: texture_2d<u32>, stance: StandeeStance, pivot: vec3f, offset: vec3f, turns: bool) -> StandeeInMap {
    var clip = stnd_caster_clip(casting.map, pivot, offset);
    clip.z /= stnd_pulled_share(casting, pivot);
    var cuts = 0u;
    if turns {
        cuts = stnd_cut_entry(walls, pivot, stance.level_toward_sun);
    }
    return StandeeInMap(clip, cuts, stnd_place_on_caster(stance, offset));
}

