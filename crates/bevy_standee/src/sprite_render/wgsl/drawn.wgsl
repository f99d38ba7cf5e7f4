// Sprites on screen, lit by Bevy's lights. Painted art takes `stnd_sprite_diffuse` for N·L,
// which `apply_pbr_lighting` has no place for, so the lights are summed here.

#import bevy_pbr::clustered_forward
#import bevy_pbr::lighting
#import bevy_pbr::mesh_view_bindings::{clustered_lights, lights}
#import bevy_pbr::mesh_view_types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT
#import bevy_pbr::pbr_functions::main_pass_post_lighting_processing
#import bevy_pbr::pbr_types
#import bevy_standee::shading
#import bevy_standee::sprite_bindings::{look, normal_texture, sprite_view}
#ifdef ENVIRONMENT_MAP
#import bevy_pbr::environment_map::environment_map_light
#endif
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::irradiance_volume::irradiance_volume_light
#endif

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeSpriteVertex {
    return stnd_drawn_vertex(sprite_view.stance, vertex_index, true);
}

fn diffuse(in: core::StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    if look.has_normal_map == 0u {
        return core::stnd_sprite_diffuse(in, toward_light);
    }
    let texel = textureLoad(normal_texture, core::standee_atlas_texel(in.art, in.pixel), 0);
    return core::standee_sprite_mapped_diffuse(in, texel.xyz, toward_light);
}

fn sun_shadow(light_id: u32, in: core::StandeeSpriteVertex) -> f32 {
    let entry = core::stnd_entry(light_id);
    if entry.first_record == 0u || look.receives_shadows == 0u {
        return 1.0;
    }
    var under_sun = in;
    if core::stnd_has_many_suns() && light_id != sprite_view.light_id {
        under_sun = stnd_drawn_vertex(core::stnd_stance_of(entry), 4u * in.slot_and_mips.x, false);
        under_sun.pixel = in.pixel;
#ifdef SPRITE_STYLED
        under_sun.moved_and_uv = in.moved_and_uv;
#endif
    }
    let sun = core::stnd_select(entry);
    let style = sprite_bindings::style_at(in.slot_and_mips.x);
#ifdef SPRITE_STYLED
    let receiver = core::stnd_styled_receiver(sun, style, under_sun);
#else
    let receiver = core::stnd_sprite_receiver(sun, under_sun);
#endif
    var light = vec3f(0.0);
    for (var index = 0u; index < core::stnd_probe_count(style); index++) {
        light[index] = core::stnd_card_visibility(sun, core::stnd_rescue_probe(index, receiver, style, in.pivot, 1e3 * sun.toward_sun));
    }
    return core::stnd_probed_light(light);
}

fn sunlight(light_id: u32, in: core::StandeeSpriteVertex, lone_shadow: f32) -> vec3f {
    let sun = &lights.directional_lights[light_id];
    var shadow = select(1.0, lone_shadow, light_id == core::stnd_lone_sun());
    if core::stnd_has_many_suns() {
        shadow = sun_shadow(light_id, in);
    }
    var light = shading::facing_sunlight(light_id, in.position) * diffuse(in, (*sun).direction_to_light);
    shading::tint_sunlight(light_id, in.position, &light, &shadow);
    return light * shadow;
}

fn lamplight(light_id: u32, is_spot: bool, in: core::StandeeSpriteVertex) -> vec3f {
    let lamp = &clustered_lights.data[light_id];
    let lamp_position = (*lamp).position_radius.xyz;
    let toward_lamp = normalize(lamp_position - in.standing_position);
    var shadow = 1.0;
    if look.receives_shadows != 0u && ((*lamp).flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        let style = sprite_bindings::style_at(in.slot_and_mips.x);
        let receiver = core::standee_sprite_lamp_receiver(in, lamp_position);
        var light = vec3f(0.0);
        for (var index = 0u; index < core::stnd_probe_count(style); index++) {
            let probe = core::stnd_rescue_probe(index, receiver, style, in.pivot, lamp_position - receiver.position);
            light[index] = shading::card_lamp_shadow(light_id, is_spot, probe, in.clip.xy);
        }
        shadow = core::stnd_probed_light(light);
    }
    if shading::is_debugging() {
        shading::note_lamp(light_id, is_spot, in.standing_position, vec3f(0.0), shadow);
    }
    return shading::facing_lamplight(light_id, is_spot, in.standing_position) * shadow * diffuse(in, toward_lamp);
}

fn all_light(in: core::StandeeSpriteVertex) -> vec3f {
    // First, as in Bevy's own shader, while little else needs registers.
    var lone_shadow = 1.0;
    if !core::stnd_has_many_suns() {
        lone_shadow = sun_shadow(core::stnd_lone_sun(), in);
    }
    var ranges = clustered_forward::unpack_clusterable_object_index_ranges(shading::cluster_at(in.standing_position));
    var direct = vec3f(0.0);
    for (var index = ranges.first_point_light_index_offset; index < lamps_end(ranges); index++) {
        direct += lamplight(clustered_forward::get_clusterable_object_id(index), index >= ranges.first_spot_light_index_offset, in);
    }
    if look.receives_shadows != 0u {
        direct *= core::stnd_blobs_under_lamps(in.standing_position, in.normal.w);
    }
    for (var light_id = 0u; light_id < lights.n_directional_lights; light_id++) {
        direct += sunlight(light_id, in, lone_shadow);
    }

    var surface = shading::facing_surface(in.position, in.normal.xyz);
    var probes = vec3f(0.0);
#ifdef IRRADIANCE_VOLUME
    probes = irradiance_volume_light(in.position, in.normal.xyz, &ranges);
#else
#ifdef ENVIRONMENT_MAP
    probes = environment_map_light(&surface, &ranges, false).diffuse;
#endif
#endif
    // As much of the ambient light as Bevy gives a matt mesh.
    let ambient = lights.ambient_color.rgb * lighting::EnvBRDFApprox(vec3f(1.0), lighting::F_AB(1.0, 1.0));
    return view.exposure * (direct + (ambient + probes) * shading::ambient_share());
}

struct DrawnFragment {
    @location(0) color: vec4f,
#ifdef SPRITE_MASKS_SAMPLES
    @builtin(sample_mask) samples: u32,
#endif
}

@fragment
fn fragment(in: core::StandeeSpriteVertex) -> DrawnFragment {
    let paint = stnd_paint_at(in.slot_and_mips.x, core::stnd_drawn_spot(in), in.color.rgb);
    let style = sprite_bindings::style_at(in.slot_and_mips.x);
    let is_marker = core::stnd_is_marker(style);
#ifdef SPRITE_BLENDS
    // The debug views have no blending, and show every sprite but a marker as a cut-out.
    let least_alpha = select(0.0, select(0.5, 1.0, is_marker), shading::is_debugging());
    let samples = select(0u, 0xffu, paint.alpha > least_alpha && sprite_bindings::is_drawn_at(in.standing_position.y));
#else
    let samples = core::standee_sample_mask(paint, #{SPRITE_SAMPLES}u, in.clip.xy);
#endif
    if samples == 0u {
        discard;
    }
#ifdef SPRITE_SILHOUETTE
    let silhouette = core::stnd_silhouette(style, in, paint);
    if silhouette.a == 0.0 || shading::is_debugging() {
        discard;
    }
    let color = silhouette.rgb / silhouette.a;
    let alpha = silhouette.a;
#else
    var color = paint.albedo;
    if look.is_lit != 0u && !is_marker {
        color *= all_light(in);
    }
    color += paint.emitted;
    let alpha = paint.alpha * in.color.a;
#endif
    var surface = pbr_types::pbr_input_new();
    surface.material.flags |= select(pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT, 0u, is_marker);
    surface.world_position = vec4f(in.position, 1.0);
    surface.frag_coord = in.clip;
    var out: DrawnFragment;
    out.color = main_pass_post_lighting_processing(surface, vec4f(color, 1.0));
#ifdef SPRITE_BLENDS
#ifdef SPRITE_TARGET_CLAMPS
    // The target would clamp it before blending, but can't once it is premultiplied.
    out.color = saturate(out.color);
#endif
    if !shading::is_debugging() {
        out.color = core::stnd_blended(style, out.color.rgb, alpha);
    }
#endif
#ifdef SPRITE_MASKS_SAMPLES
    out.samples = samples;
#endif
    return out;
}
