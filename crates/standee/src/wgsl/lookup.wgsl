// The one lookup: the finest map that holds a point, blended into the next at its border.

// The cosine at which a mesh has turned from the sun. Not zero, or rounding would decide for a wall
// that is exactly edge-on.
const STND_EDGE_ON = 1e-4;
// Under this cosine, one texel of blur runs far along a face, and would bring light in under a roof.
// So the blur is darkened, by up to this power.
const STND_GRAZING = 0.05;
const STND_GRAZING_POWER = 12.0;
// But only where the normal is this near its triangle's. On a curved mesh it would show the facets.
const STND_FLAT = 0.9999;

struct StndBlob {
    position: vec3f,
    radius: f32,
    reach: f32,
    strength: f32,
}

// How much of a point's shadow a map takes on.
fn stnd_map_share(map: StndMap, position: vec3f) -> f32 {
    if map.blend_band == 0.0 {
        return 1.0;
    }
    let point = stnd_map_point(map, position);
    let half_size = map.resolution / 2.0;
    let from_middle = abs(point.xy - half_size);
    // The sun's maps serve as far below their centre as above it.
    let receiver_floor = select(0.0, 2.0 * map.center_height - map.receiver_ceiling, map.cascade >= 0);
    let texels_to_plane = min(point.z - receiver_floor, map.receiver_ceiling - point.z) / map.texel_size;
    let texels_to_border = min(half_size - max(from_middle.x, from_middle.y), texels_to_plane);
    return map.weight * smoothstep(0.0, 1.0, texels_to_border / (half_size * map.blend_band));
}

// How much is left of a map's shadows at a point. Characters' maps ignore the sun's distance.
fn stnd_distance_fade(sun: StandeeSun, map: StndMap, position: vec3f) -> f32 {
    let fade = (sun.fade_end - distance(position, sun.fade_center)) / (sun.fade_end - sun.fade_start);
    return select(saturate(fade), 1.0, map.cascade < 0);
}

// What the casters beyond a character's near plane let through. They all count as its furthest
// blocker, so there is nothing to search for.
fn stnd_outside_visibility(sun: StandeeSun, inner: StndMap, receiver: StandeeReceiver) -> f32 {
    let map = stnd_map(u32(inner.outside));
    let to_near_plane = inner.near_height - stnd_map_point(inner, receiver.position).z;
    if stnd_is_pcss(map) && stnd_peak_rise(map, stnd_map_point(map, receiver.position)) <= to_near_plane {
        return 1.0;
    }
    var footprint = stnd_footprint(sun, map, receiver);
    footprint.bias = max(footprint.bias, to_near_plane);
    let radius = max(inner.max_blocker_distance * sun.spread / map.texel_size, STND_SOFT_RADIUS);
    let fade = stnd_distance_fade(sun, map, receiver.position);
    return mix(1.0, stnd_disc_filter(map, footprint, radius), fade);
}

fn stnd_map_visibility(sun: StandeeSun, map: StndMap, receiver: StandeeReceiver) -> f32 {
    let cosine = select(1.0, dot(receiver.surface.xyz, sun.toward_sun), receiver.is_mesh);
    if cosine <= STND_EDGE_ON {
        return 0.0;
    }
    var visibility = stnd_filter(sun, map, receiver);
    if cosine < STND_GRAZING && visibility > 0.0 && dot(receiver.surface.xyz, receiver.support.xyz) > STND_FLAT {
        visibility = pow(visibility, mix(STND_GRAZING_POWER, 1.0, cosine / STND_GRAZING));
    }
    if !receiver.is_mesh {
        visibility = min(visibility, stnd_wedge_visibility(map, stnd_footprint(sun, map, receiver), receiver));
    }
    if !STND_USES_OUTSIDE_MAPS || map.outside < 0 || visibility == 0.0 {
        return visibility;
    }
    // The least, not the product: a large caster is in both maps.
    return min(visibility, stnd_outside_visibility(sun, map, receiver));
}

// What the blobs leave of the light. It is part of `stnd_sun_visibility`; apply it to ambient
// light too, so that blobs show in the shade.
fn stnd_blob_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    if !STND_USES_BLOBS {
        return 1.0;
    }
    var darkness = 0.0;
    for (var index = 0u; index < sun.blob_count; index++) {
        let blob = stnd_blob(index);
        let offset = blob.position - receiver.position;
        let across = smoothstep(0.0, 0.4, 1.0 - length(offset.xz) / blob.radius);
        // It reaches a little above the feet, for a character who stands on a slope.
        let below = saturate(2.0 + 2.0 * offset.y / blob.radius) * saturate(8.0 - 8.0 * offset.y / blob.reach);
        darkness = max(darkness, blob.strength * across * below);
    }
    return 1.0 - darkness * saturate(3.0 * receiver.upness);
}

// What the maps' solid casters let through.
fn stnd_solid_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    var shade = 0.0;
    var remaining = 1.0;
    for (var index = 0u; index < sun.map_count && remaining > 0.0; index++) {
        let map = stnd_map(index);
        let share = remaining * stnd_map_share(map, receiver.position);
        let weight = share * stnd_distance_fade(sun, map, receiver.position);
        if weight > 0.0 {
            shade += weight * (1.0 - stnd_map_visibility(sun, map, receiver));
        }
        remaining -= share;
        if !STND_USES_MANY_MAPS {
            break;
        }
    }
    return 1.0 - shade;
}

// And their half-clear ones. Apart, the two filters never need registers at once.
fn stnd_veils_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    if !STND_USES_HALF_CLEAR {
        return 1.0;
    }
    var shade = 0.0;
    var remaining = 1.0;
    for (var index = 0u; index < sun.map_count && remaining > 0.0; index++) {
        let map = stnd_map(index);
        let share = remaining * stnd_map_share(map, receiver.position);
        if share > 0.0 && stnd_has_veil(map) {
            let visibility = stnd_veil_visibility(map, stnd_footprint(sun, map, receiver), sun.spread);
            shade += share * stnd_distance_fade(sun, map, receiver.position) * (1.0 - visibility);
        }
        remaining -= share;
    }
    return 1.0 - shade;
}

// The share of the sun's direct light that reaches a receiver, before the cookie. `veils` is what
// the half-clear casters let through.
fn stnd_veiled_visibility(sun: StandeeSun, receiver: StandeeReceiver, veils: f32) -> f32 {
    if sun.daylight == 0.0 {
        return 0.0;
    }
    let shade = 1.0 - veils * stnd_solid_visibility(sun, receiver);
    return sun.daylight * (1.0 - sun.strength * shade) * stnd_blob_visibility(sun, receiver);
}

fn stnd_sun_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    return stnd_veiled_visibility(sun, receiver, stnd_veils_visibility(sun, receiver));
}

// A visibility as a colour, with the shade's tint. That sets with the sun.
fn stnd_tinted(sun: StandeeSun, visibility: f32) -> vec3f {
    if !STND_USES_TINT {
        return vec3f(visibility);
    }
    return visibility + sun.tint * max(sun.daylight - visibility, 0.0);
}

// Where a point's sunlight passes through the cookie, in tiles.
fn stnd_cookie_uv(sun: StandeeSun, position: vec3f) -> vec2f {
    // The floor keeps the pattern on walls from crowding into stripes at dusk.
    let on_ground = position.xz - sun.toward_sun.xz * position.y / max(sun.toward_sun.y, 0.05);
    return (on_ground - sun.cookie_offset) * sun.cookie_tiles_per_meter;
}

