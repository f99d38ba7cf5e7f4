// The one lookup: the finest map that holds a point, blended into the next at its border.

// The stages of a walk over the maps.
const STND_WALK_SERVING = 0u;
const STND_WALK_OUTSIDE = 1u;
const STND_WALK_SUNS_AGAIN = 2u;

struct StndBlob {
    position: vec3f,
    radius: f32,
    reach: f32,
    strength: f32,
}

// How much of a receiver's shadow a map takes on. `point` is its `stnd_map_point`.
fn stnd_map_share(map: StndMap, receiver: StandeeReceiver, point: vec3f) -> f32 {
    let share = stnd_point_share(map, point);
    if stnd_is_characters(map) && share > 0.0 {
        return share * stnd_served_share(map, receiver);
    }
    return share;
}

// The same for any receiver at that point.
fn stnd_point_share(map: StndMap, point: vec3f) -> f32 {
    if map.blend_band == 0.0 {
        return 1.0;
    }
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

// The shade that the maps cast on a receiver.
struct StndShade {
    amount: f32,
    // The share of it that characters' maps have decided.
    characters_share: f32,
}

// That of the solid casters, or of the half-clear ones. Apart, their two filters never need registers
// at once. `skips_suns` is for a host that reads the sun's own maps itself.
fn stnd_shade(sun: StandeeSun, receiver: StandeeReceiver, is_half_clear: bool, skips_suns: bool) -> StndShade {
    var of_suns = 0.0;
    var of_characters = 0.0;
    var characters_share = 0.0;
    var of_beyond = 0.0;
    // Casters beyond the characters' maps are over this many metres toward the sun.
    var floor = 1e20;
    var remaining = 1.0;
    // One loop needs one copy of the filter.
    var walk = stnd_start_walk(sun, receiver.position);
    while !walk.is_over {
        let is_beyond = STND_USES_OUTSIDE_MAPS && walk.stage != STND_WALK_SERVING;
        let map = stnd_map(walk.index);
        let is_characters = stnd_is_characters(map);
        let point = stnd_map_point(map, receiver.position);
        var share = select(remaining * stnd_map_share(map, receiver, point), 0.0, is_characters && walk.stage == STND_WALK_SUNS_AGAIN);
        var weight = select(share, 0.0, skips_suns && !is_characters && !is_beyond);
        if weight > 0.0 {
            weight *= stnd_distance_fade(sun, map, receiver.position);
        }
        var peak = 1.0;
        if weight > 0.0 && !is_half_clear && (is_characters || stnd_is_pcss(map)) {
            // No caster within a search's reach is higher than this.
            peak = stnd_peak_depth(map.tile_layer, map.tile_corner + stnd_within(map, point.xy, 1.0));
            // Behind a character and well clear of its shadow, the sun's maps serve, so that the scenery's
            // shadows look as they do anywhere else. And most outside maps hold nothing near a point.
            let lowest = select(2.0 * map.center_height - map.receiver_ceiling, point.z + floor, is_beyond);
            let is_clear = is_characters && peak * map.meters_per_depth < lowest;
            weight = select(weight, 0.0, is_clear);
            share = select(share, 0.0, is_clear && !is_beyond);
        }
        let is_near = is_characters && !is_beyond && share > 0.0;
        if is_near {
            characters_share += share;
            // Half-clear casters mustn't count twice.
            floor = min(floor, map.near_height - point.z - select(STND_OVERLAP, 0.0, is_half_clear));
        }
        remaining -= share;
        var shade = 0.0;
        if weight > 0.0 && (!is_half_clear || stnd_has_veil(map)) {
            let footprint = stnd_over_floor(map, stnd_footprint(sun, map, receiver, point), select(0.0, floor, is_beyond));
            if is_half_clear {
                shade = weight * (1.0 - stnd_veil_visibility(map, footprint, sun.spread));
            } else {
                shade = weight * (1.0 - stnd_map_visibility(sun, map, receiver, footprint, peak));
            }
        }
        if is_beyond {
            of_beyond += shade;
        } else if is_near {
            of_characters += shade;
        } else {
            of_suns += shade;
        }
        walk = stnd_walk_on(sun, walk, remaining <= 0.0, of_characters < characters_share);
        remaining = select(remaining, 1.0, !is_beyond && walk.stage != STND_WALK_SERVING);
    }
    // A solid caster may be in both, so there the darker counts.
    let far = of_beyond * characters_share;
    let near_and_far = select(max(of_characters, far), of_characters + far - of_characters * of_beyond, is_half_clear);
    return StndShade(of_suns + near_and_far, characters_share);
}

// What the half-clear casters let through.
fn stnd_veils_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    if !STND_USES_HALF_CLEAR {
        return 1.0;
    }
    return 1.0 - stnd_shade(sun, receiver, true, false).amount;
}

fn stnd_solid_shade(sun: StandeeSun, receiver: StandeeReceiver, skips_suns: bool) -> StndShade {
    if sun.daylight == 0.0 {
        return StndShade();
    }
    return stnd_shade(sun, receiver, false, skips_suns);
}

// The share of the sun's direct light that arrives, before blobs and the cookie, if the casters let
// `unblocked` through.
fn stnd_arriving_share(sun: StandeeSun, unblocked: f32) -> f32 {
    return sun.daylight * (1.0 - sun.strength * (1.0 - unblocked));
}

// That share at a receiver.
fn stnd_cast_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    let veils = stnd_veils_visibility(sun, receiver);
    return stnd_arriving_share(sun, veils * (1.0 - stnd_solid_shade(sun, receiver, false).amount));
}

fn stnd_sun_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    return stnd_cast_visibility(sun, receiver) * stnd_blob_visibility(sun, receiver);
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

