// Sprites on screen, lit by Bevy's lights. Painted art takes `standee_sprite_diffuse` for N·L,
// which `apply_pbr_lighting` has no place for, so the lights are summed here.

#import bevy_pbr::{
    clustered_forward as clusters,
    lighting,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types::{DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT},
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types,
    shadows,
}
#import bevy_standee::{
    core,
    shading,
    sprite_bindings::{art_color, drawn_corner, look, normal_texture, sprite_view},
}
#ifdef ENVIRONMENT_MAP
#import bevy_pbr::environment_map::environment_map_light
#endif
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::irradiance_volume::irradiance_volume_light
#endif

// Per metre from a lamp, how far Bevy's filter reaches sideways on top of the lamp's own bias.
const LAMP_FILTER_REACH = 0.01;

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> core::StandeeSpriteVertex {
    var corner = drawn_corner(sprite_view.stance, vertex_index, view.clip_from_world);
    // The fragment has the opacity from its sprite, and needs the sprite for a second sun.
    corner.color.a = f32(vertex_index / 4u);
    return corner;
}

fn diffuse(in: core::StandeeSpriteVertex, toward_light: vec3f) -> f32 {
    if look.has_normal_map == 0u {
        return core::standee_sprite_diffuse(in, toward_light);
    }
    let texel = textureLoad(normal_texture, core::standee_atlas_texel(in.art, in.pixel), 0);
    return core::standee_sprite_mapped_diffuse(in, texel.xyz, toward_light);
}

fn sun_shadow(light_id: u32, in: core::StandeeSpriteVertex) -> f32 {
    let entry = core::standee_entry(light_id);
    if entry.sun_cell == 0u {
        return 1.0;
    }
    var under_sun = in;
    if light_id != sprite_view.light_id {
        under_sun = drawn_corner(core::standee_read_stance(entry.stance_cell), 4u * u32(in.color.a), view.clip_from_world);
        under_sun.pixel = in.pixel;
    }
    let sun = core::standee_select(entry);
    let receiver = core::standee_sprite_receiver(sun, under_sun);
    core::standee_note_blobs(sun, receiver);
    return core::standee_sun_visibility(sun, receiver) * core::standee_cookie(sun, receiver.position);
}

fn sunlight(light_id: u32, in: core::StandeeSpriteVertex) -> vec3f {
    let sun = &lights.directional_lights[light_id];
    var shadow = 1.0;
    if look.receives_shadows != 0u && ((*sun).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
        shadow = sun_shadow(light_id, in);
    }
    var light = shading::facing_sunlight(light_id, in.position) * diffuse(in, (*sun).direction_to_light);
    shading::tint_sunlight(light_id, in.position, &light, &shadow);
    return light * shadow;
}

fn lamplight(light_id: u32, is_spot: bool, in: core::StandeeSpriteVertex) -> vec3f {
    let lamp = &clustered_lights.data[light_id];
    let lamp_position = (*lamp).position_radius.xyz;
    let toward_lamp = normalize(lamp_position - in.position);
    let reach = distance(lamp_position, in.position) * (LAMP_FILTER_REACH + 2.0 * (*lamp).shadow_normal_bias);
    let clear_of_card = vec4f(core::standee_sprite_lamp_point(in, lamp_position, reach), 1.0);
    let has_shadow = look.receives_shadows != 0u && ((*lamp).flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
    var surface = shading::facing_surface(in.position, toward_lamp);
    var light: vec3f;
    if is_spot {
        light = lighting::spot_light(light_id, &surface, true);
        if has_shadow {
            light *= shadows::fetch_spot_shadow(light_id, clear_of_card, toward_lamp, (*lamp).shadow_map_near_z, in.clip.xy);
        }
    } else {
        light = lighting::point_light(light_id, &surface, true, true);
        if has_shadow {
            light *= shadows::fetch_point_shadow(light_id, clear_of_card, toward_lamp, in.clip.xy);
        }
    }
    return light * diffuse(in, toward_lamp);
}

fn all_light(in: core::StandeeSpriteVertex) -> vec3f {
    let view_z = (view.view_from_world * vec4f(in.position, 1.0)).z;
    let cluster = clusters::view_fragment_cluster_index(in.clip.xy, view_z, view.clip_from_view[3].w == 1.0);
    var ranges = clusters::unpack_clusterable_object_index_ranges(cluster);
    var direct = vec3f(0.0);
    for (var index = ranges.first_point_light_index_offset; index < ranges.first_reflection_probe_index_offset; index++) {
        direct += lamplight(clusters::get_clusterable_object_id(index), index >= ranges.first_spot_light_index_offset, in);
    }
    for (var light_id = 0u; light_id < lights.n_directional_lights; light_id++) {
        direct += sunlight(light_id, in);
    }

    var surface = shading::facing_surface(in.position, in.normal.xyz);
    var probes = vec3f(0.0);
#ifdef IRRADIANCE_VOLUME
    probes = irradiance_volume_light(in.position, in.normal.xyz, &ranges);
#else ifdef ENVIRONMENT_MAP
    probes = environment_map_light(&surface, &ranges, false).diffuse;
#endif
    // As much of the ambient light as Bevy gives a matt mesh.
    let ambient = lights.ambient_color.rgb * lighting::EnvBRDFApprox(vec3f(1.0), lighting::F_AB(1.0, 1.0));
    return view.exposure * (direct + (ambient + probes) * shading::ambient_share());
}

@fragment
fn fragment(in: core::StandeeSpriteVertex) -> @location(0) vec4f {
    let art = art_color(in.art, in.pixel);
    if core::standee_is_cut_out(art.a) {
        discard;
    }
    var color = vec4f(art.rgb * in.color.rgb, 1.0);
#ifdef SPRITE_BLENDS
    if !shading::is_debugging() {
        color.a = core::standee_opacity(bevy_standee::sprite_bindings::sprites[u32(in.color.a)]);
    }
#endif
    if look.is_lit != 0u {
        color *= vec4f(all_light(in), 1.0);
    }
    var surface = pbr_types::pbr_input_new();
    surface.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    surface.world_position = vec4f(in.position, 1.0);
    surface.frag_coord = in.clip;
    return main_pass_post_lighting_processing(surface, color);
}
