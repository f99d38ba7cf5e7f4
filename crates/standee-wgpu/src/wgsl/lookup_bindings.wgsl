// The lookup's bindings, and the functions that a receiving shader calls.

struct StandeeLookup {
    sun: StandeeSun,
    maps: array<StandeeMap, STANDEE_MAX_MAPS>,
    blobs: array<StandeeBlob, STANDEE_MAX_BLOBS>,
}

@group(STANDEE_LOOKUP_GROUP) @binding(0) var<uniform> standee_lookup: StandeeLookup;
// Binding 1 is the sprites' stance.
@group(STANDEE_LOOKUP_GROUP) @binding(2) var standee_depth_texture: texture_2d_array<f32>;
@group(STANDEE_LOOKUP_GROUP) @binding(3) var standee_depth_sampler: sampler;
@group(STANDEE_LOOKUP_GROUP) @binding(4) var standee_cookie_texture: texture_2d<f32>;
@group(STANDEE_LOOKUP_GROUP) @binding(5) var standee_cookie_sampler: sampler;
@group(STANDEE_LOOKUP_GROUP) @binding(6) var standee_peak_texture: texture_2d_array<f32>;

fn standee_map(index: u32) -> StandeeMap {
    return standee_lookup.maps[index];
}

fn standee_blob(index: u32) -> StandeeBlob {
    return standee_lookup.blobs[index];
}

fn standee_depths(layer: u32, texel: vec2u) -> vec4f {
    return standee_gather(standee_depth_texture, standee_depth_sampler, layer, vec2i(texel));
}

fn standee_peak_depth(layer: u32, texel: vec2u) -> f32 {
    return standee_depth_at(standee_peak_texture, standee_depth_sampler, layer, vec2i(texel / STANDEE_PEAK_CELL));
}

fn toward_sun() -> vec3f {
    return standee_lookup.sun.toward_sun;
}

fn standee_mesh_receiver_from(origin: vec3f, local_position: vec3f, world_normal: vec3f) -> StandeeReceiver {
    let normal = normalize(world_normal);
    return standee_mesh_receiver(standee_lookup.sun, origin + local_position, normal, standee_face_normal(local_position, normal));
}

fn mesh_receiver(world_position: vec3f, world_normal: vec3f) -> StandeeReceiver {
    return standee_mesh_receiver_from(vec3f(0.0), world_position, world_normal);
}

fn standee_cookie(position: vec3f) -> f32 {
    if !standee_has_cookie(standee_lookup.sun) {
        return 1.0;
    }
    let uv = standee_cookie_uv(standee_lookup.sun, position);
    return textureSampleLevel(standee_cookie_texture, standee_cookie_sampler, uv, 0.0).r;
}

fn sun_visibility(receiver: StandeeReceiver) -> f32 {
    return standee_sun_visibility(standee_lookup.sun, receiver) * standee_cookie(receiver.position);
}

fn sun_light(receiver: StandeeReceiver) -> vec3f {
    return standee_tinted(standee_lookup.sun, sun_visibility(receiver));
}

fn blob_visibility(receiver: StandeeReceiver) -> f32 {
    return standee_blob_visibility(standee_lookup.sun, receiver);
}

fn coverage_color(receiver: StandeeReceiver) -> vec3f {
    return standee_coverage_color(standee_lookup.sun, receiver.position);
}

fn maps_picture(uv: vec2f, aspect: f32) -> vec3f {
    return standee_maps_picture(standee_lookup.sun, uv, aspect);
}

