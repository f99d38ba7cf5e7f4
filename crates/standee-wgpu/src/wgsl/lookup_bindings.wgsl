// The lookup's bindings, and the functions that a receiving shader calls.

struct StndLookup {
    sun: StandeeSun,
    maps: array<StndMap, STND_MAX_MAPS>,
    blobs: array<StndBlob, STND_MAX_BLOBS>,
    // For each lamp, one more than the index of its first map, or 0 if it has none.
    lamp_maps: array<vec4u, STND_MAX_LAMPS / 4>,
    bands: array<vec4u, 2 + STND_BANDS>,
}

@group(STND_LOOKUP_GROUP) @binding(0) var<uniform> standee_lookup: StndLookup;
// Binding 1 is the sprites' stance.
@group(STND_LOOKUP_GROUP) @binding(2) var stnd_depth_texture: texture_2d_array<f32>;
@group(STND_LOOKUP_GROUP) @binding(3) var stnd_depth_sampler: sampler;
@group(STND_LOOKUP_GROUP) @binding(4) var stnd_cookie_texture: texture_2d<f32>;
@group(STND_LOOKUP_GROUP) @binding(5) var stnd_cookie_sampler: sampler;
@group(STND_LOOKUP_GROUP) @binding(6) var stnd_peak_texture: texture_2d_array<f32>;

fn stnd_map(index: u32) -> StndMap {
    return standee_lookup.maps[index];
}

fn stnd_blob(index: u32) -> StndBlob {
    return standee_lookup.blobs[index];
}

fn stnd_band_words(index: u32) -> vec4u {
    return standee_lookup.bands[index];
}

fn stnd_depths(layer: u32, texel: vec2f) -> vec4f {
    return stnd_gather(stnd_depth_texture, stnd_depth_sampler, layer, texel);
}

fn stnd_layer_side() -> u32 {
    return textureDimensions(stnd_depth_texture).x;
}

fn stnd_peak_depth(layer: u32, texel: vec2f) -> f32 {
    return stnd_depth_at(stnd_peak_texture, stnd_depth_sampler, layer, floor(texel / f32(STND_PEAK_CELL)));
}

fn toward_sun() -> vec3f {
    return standee_lookup.sun.toward_sun;
}

fn standee_mesh_receiver_from(origin: vec3f, local_position: vec3f, world_normal: vec3f) -> StandeeReceiver {
    let normal = normalize(world_normal);
    let steps = mat2x3f(dpdx(local_position), dpdy(local_position));
    let face_normal = stnd_face_toward(stnd_across_face(local_position, steps), normal);
    let bend_radius = stnd_bend_radius(steps, mat2x3f(dpdx(normal), dpdy(normal)));
    return stnd_mesh_receiver(standee_lookup.sun, origin + local_position, normal, face_normal, bend_radius);
}

fn mesh_receiver(world_position: vec3f, world_normal: vec3f) -> StandeeReceiver {
    return standee_mesh_receiver_from(vec3f(0.0), world_position, world_normal);
}

fn stnd_cookie(position: vec3f) -> f32 {
    if !stnd_has_cookie(standee_lookup.sun) {
        return 1.0;
    }
    let uv = stnd_cookie_uv(standee_lookup.sun, position);
    return textureSampleLevel(stnd_cookie_texture, stnd_cookie_sampler, uv, 0.0).r;
}

fn sun_visibility(receiver: StandeeReceiver) -> f32 {
    return stnd_sun_visibility(standee_lookup.sun, receiver) * stnd_cookie(receiver.position);
}

fn sun_light(receiver: StandeeReceiver) -> vec3f {
    return stnd_tinted(standee_lookup.sun, sun_visibility(receiver));
}

fn standee_lamp_light(lamp: u32, receiver: StandeeReceiver) -> f32 {
    let first = standee_lookup.lamp_maps[lamp / 4u][lamp % 4u];
    if first == 0u {
        return 1.0;
    }
    let any_face = stnd_map(first - 1u);
    let face = select(0u, stnd_face_toward_point(receiver.position - any_face.center), stnd_is_point_lights(any_face));
    var shade = 0.0;
    var remaining = 1.0;
    // The characters' maps under lamps come before any lamp's own, and only they have borders.
    for (var index = standee_lookup.sun.map_count + standee_lookup.sun.outside_count; remaining > 0.0; index++) {
        let is_characters = STND_USES_LAMP_CLOSE_UPS && stnd_map(index).blend_band > 0.0;
        let map = stnd_map(select(first - 1u + face, index, is_characters));
        var share = remaining;
        if is_characters {
            share *= select(0.0, stnd_lamp_share(map, receiver), map.lamp == lamp);
        }
        if share > 0.0 {
            shade += share * (1.0 - stnd_lamp_visibility(map, receiver));
        }
        remaining = select(0.0, remaining - share, is_characters);
    }
    return 1.0 - shade;
}

fn blob_visibility(receiver: StandeeReceiver) -> f32 {
    return stnd_blob_visibility(standee_lookup.sun, receiver);
}

fn coverage_color(receiver: StandeeReceiver) -> vec3f {
    return stnd_coverage_color(standee_lookup.sun, receiver.position);
}

fn maps_picture(uv: vec2f, aspect: f32) -> vec3f {
    return stnd_maps_picture(standee_lookup.sun, uv, aspect);
}

