// Sprites, on screen and in the lamps' maps.

@group(3) @binding(0) var normal_map: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeSpriteVertex {
    var out = sprite_vertex_from(vertex_index, instance_index, eye.clip_from_local, eye.position);
    if SHOW == SHOW_COLOR && FADING != (out.color.a < 1.0) {
        out.clip = vec4f(0.0, 0.0, 0.0, 1.0);
    }
    return out;
}

fn diffuse(in: StandeeSpriteVertex, normal_texel: vec4f, toward_light: vec3f) -> f32 {
    if normal_texel.a == 0.0 {
        return sprite_diffuse(in, toward_light);
    }
    return standee_sprite_mapped_diffuse(in, normal_texel.rgb, toward_light);
}

@fragment
fn prepass(in: StandeeSpriteVertex) -> @location(0) vec4f {
    return sprite_color(in);
}

@fragment
fn fragment(in: StandeeSpriteVertex) -> @location(0) vec4f {
    let albedo = sprite_color(in);
    let receiver = sprite_receiver(in);
    let texel = min(standee_atlas_texel(in.art, in.pixel), textureDimensions(normal_map) - 1u);
    let normal_texel = textureLoad(normal_map, texel, 0);
    let sun_diffuse = diffuse(in, normal_texel, toward_sun());
    if SHOW != SHOW_COLOR {
        return debug_color(receiver, sun_diffuse);
    }
    var light = lighting.ambient * blob_visibility(receiver) + lighting.sunlight * sun_diffuse * sun_light(receiver);
    for (var index = 0u; index < lighting.lamp_count; index++) {
        let lamp = lighting.lamps[index];
        let arriving = lamp_light(lamp, in.position) * diffuse(in, normal_texel, normalize(lamp.position - in.position));
        let point = standee_sprite_lamp_point(in, lamp.position, lamp_margin(lamp, in.position));
        light += arriving * lamp_visibility(lamp, point);
    }
    return vec4f(through_haze(albedo.rgb * light, in.position), albedo.a);
}

@vertex
fn lamp_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeCasterVertex {
    return sprite_lamp_caster(vertex_index, instance_index, eye.position, eye.clip_from_local);
}

@fragment
fn lamp_depth(in: StandeeCasterVertex) {
    sprite_cut_out_caster(in);
}
