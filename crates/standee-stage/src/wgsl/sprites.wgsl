// Sprites, on screen.

@group(3) @binding(0) var normal_map: texture_2d<f32>;
@group(3) @binding(1) var glow_map: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> StandeeSpriteVertex {
    // The other views have no blending, and show every sprite as a cut-out.
    let kind = select(SPRITE_PASS, select(STANDEE_PASS_BLENDED, STANDEE_PASS_ONLY, SPRITE_PASS == STANDEE_PASS_DEPTH), SHOW != SHOW_COLOR);
    return standee_pass_vertex(kind, vertex_index, instance_index, eye.clip_from_local, eye.position);
}

fn map_texel(map: texture_2d<f32>, in: StandeeSpriteVertex) -> vec4f {
    return textureLoad(map, min(standee_atlas_texel(in.art, in.pixel), textureDimensions(map) - 1u), 0);
}

// The samples that a sprite covers. It discards a fragment that has none.
fn covered_samples(in: StandeeSpriteVertex, paint: StandeePaint) -> u32 {
    var mask = standee_sample_mask(paint, COLOR_SAMPLES, in.clip.xy);
    if SHOW != SHOW_COLOR {
        mask = u32(!standee_is_cut_out(paint.alpha) && !standee_sprite_is_marker(in));
    } else if SPRITE_PASS == STANDEE_PASS_BLENDED {
        mask = select(0u, 0xffu, paint.alpha > 0.0);
    }
    if mask == 0u {
        discard;
    }
    return mask;
}

// The depth by which a layer of a fading character hides those below it.
@fragment
fn cover(in: StandeeSpriteVertex) -> @location(0) vec4f {
    if standee_sprite_paint(in, vec3f(1.0)).alpha < STANDEE_COVER_ALPHA {
        discard;
    }
    return vec4f();
}

@fragment
fn silhouette(in: StandeeSpriteVertex) -> @location(0) vec4f {
    return standee_sprite_silhouette(in);
}

fn diffuse(in: StandeeSpriteVertex, normal_texel: vec4f, toward_light: vec3f) -> f32 {
    if normal_texel.a == 0.0 {
        return sprite_diffuse(in, toward_light);
    }
    return standee_sprite_mapped_diffuse(in, normal_texel.rgb, toward_light);
}

fn sprite_lamp_visibility(in: StandeeSpriteVertex, lamp: Lamp) -> f32 {
    if !is_shadowed(lamp, in.standing_position) {
        return 1.0;
    }
    return standee_sprite_lamp_light(u32(lamp.casting_index), in, lamp.position);
}

fn lamps_view(in: StandeeSpriteVertex) -> vec4f {
    var sums = vec2f(0.0);
    for (var index = 0u; index < lighting.lamp_count; index++) {
        sums += lamp_sums(lighting.lamps[index], in.standing_position, 1.0, sprite_lamp_visibility(in, lighting.lamps[index]));
    }
    return vec4f(vec3f(standee_lamps_visibility(sums)), 1.0);
}

fn shade(in: StandeeSpriteVertex, paint: StandeePaint) -> vec4f {
    if SHOW == SHOW_LAMPS {
        return lamps_view(in);
    }
    let receiver = sprite_receiver(in);
    let normal_texel = map_texel(normal_map, in);
    let sun_diffuse = diffuse(in, normal_texel, toward_sun());
    if SHOW != SHOW_COLOR {
        return select(vec4f(1.0), debug_color(receiver, sun_diffuse, standee_sprite_sun_visibility(in)), standee_sprite_receives(in));
    }
    var light = lighting.ambient;
    for (var index = 0u; index < lighting.lamp_count; index++) {
        let lamp = lighting.lamps[index];
        let arriving = lamp_light(lamp, in.standing_position) * diffuse(in, normal_texel, normalize(lamp.position - in.standing_position));
        light += arriving * sprite_lamp_visibility(in, lamp);
    }
    light *= select(1.0, blob_visibility(receiver), standee_sprite_receives(in));
    light += lighting.sunlight * sun_diffuse * standee_sprite_sun_light(in);
    let color = select(through_haze(paint.albedo * light + paint.emitted, in.position), paint.emitted, standee_sprite_is_marker(in));
    if SPRITE_PASS == STANDEE_PASS_BLENDED {
        return standee_sprite_blended(in, paint, color);
    }
    return vec4f(color, 1.0);
}

