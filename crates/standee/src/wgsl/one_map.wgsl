// What one map's solid casters let through, under the sun or a lamp.

// The cosine at which a mesh has turned from the sun. Not zero, or rounding would decide for a wall
// that is exactly edge-on.
const STND_EDGE_ON = 1e-4;
// Under this cosine, one texel of blur runs far along a face, and would bring light in under a roof.
// So the blur is darkened, by up to this power.
const STND_GRAZING = 0.05;
const STND_GRAZING_POWER = 12.0;
// But only where the normal is this near its triangle's, and doesn't bend. Each facet of a curved mesh
// has a spot where the two agree, and that would show.
const STND_FLAT = 0.9999;
// Metres around a character over which a map that is for it alone gives way.
const STND_SERVED_MARGIN = 0.08;

// 1 for a receiver that a map is for, down to 0 for one that it isn't.
fn stnd_served_share(map: StndMap, receiver: StandeeReceiver) -> f32 {
    let beyond = max(map.served_min - receiver.position, receiver.position - map.served_max);
    let is_ground = f32(receiver.position.y < map.ankles) * smoothstep(0.8, 0.9, receiver.upness);
    return saturate(1.0 - max(beyond.x, max(beyond.y, beyond.z)) / STND_SERVED_MARGIN) * (1.0 - is_ground);
}

// A map's filter. A receiver that some meshes spare reads the map only beyond those, and the rest
// from the bare copy, which lacks them.
fn stnd_sparing_filter(map: StndMap, footprint: StndFootprint, spared_rise: f32, light: StndPenumbra) -> f32 {
    var read = map;
    var place = stnd_over_floor(map, footprint, spared_rise);
    var visibility = 1.0;
    for (var turn = 0; turn < 2; turn++) {
        visibility = min(visibility, stnd_filter(read, place, light));
        if spared_rise == 0.0 || place.floor == footprint.floor || map.bare == 0u {
            break;
        }
        read = stnd_bare_copy(map);
        place = stnd_halved(footprint);
    }
    return visibility;
}

// The share of the sun that a map's casters let through.
fn stnd_map_visibility(sun: StandeeSun, map: StndMap, receiver: StandeeReceiver, footprint: StndFootprint, peak_depth: f32) -> f32 {
    let cosine = select(1.0, dot(receiver.surface.xyz, sun.toward_sun), receiver.is_mesh);
    if cosine <= STND_EDGE_ON {
        return 0.0;
    }
    // First, or the whole footprint would need registers all through the filter.
    let wedge = stnd_wedge_visibility(map, footprint, receiver);
    if wedge == 0.0 {
        return 0.0;
    }
    var visibility = stnd_sparing_filter(map, footprint, receiver.spared_reach, StndPenumbra(sun.spread, peak_depth));
    let is_flat = receiver.bend_radius == 0.0 && dot(receiver.surface.xyz, receiver.support.xyz) > STND_FLAT;
    if cosine < STND_GRAZING && visibility > 0.0 && is_flat {
        visibility = pow(visibility, mix(STND_GRAZING_POWER, 1.0, cosine / STND_GRAZING));
    }
    return min(visibility, wedge);
}
