// What a shadow does to a pixel beyond dimming the sun: the tint, blobs, fog and debug views.
// `lookup.rs` adds the numbers of the debug views, and `CHECK_MARK`.

#import bevy_pbr::clustered_forward
#import bevy_pbr::lighting
#import bevy_pbr::mesh_view_bindings::{clustered_lights, lights, view}
#import bevy_pbr::mesh_view_types::{POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE}
#import bevy_pbr::shadows
#import bevy_render::maths::PI
#import bevy_standee::core

// Per metre from a lamp, how far Bevy's filter reaches sideways on top of the lamp's own bias.
const LAMP_FILTER_REACH = 0.01;

var<private> debug_shade: vec3f = vec3f(1.0);
var<private> debug_lamp_sums: vec2f;
#ifdef DISTANCE_FOG
// One less each light's shadow on the surface.
var<private> surface_shade: array<f32, 10>;

// A lone sun's is the first. An index that the compiler knows keeps the array out of memory.
fn shade_slot(light_id: u32) -> u32 {
    return select(0u, light_id, core::stnd_has_many_suns());
}
#endif

// A matt white surface that faces a light. Through it Bevy's lights give their colour, falloff
// and cookie alone.
fn facing_surface(world_position: vec3f, toward_light: vec3f) -> lighting::LightingInput {
    var surface: lighting::LightingInput;
    surface.layers[0] = lighting::LayerLightingInput(toward_light, toward_light, 1.0, 1.0, 1.0);
    surface.P = world_position;
    surface.V = toward_light;
    surface.diffuse_color = vec3f(1.0);
    surface.F_ab = vec2f(0.5);
#ifdef STANDARD_MATERIAL_CLEARCOAT
    surface.layers[1] = surface.layers[0];
#endif
    return surface;
}

fn facing_sunlight(light_id: u32, world_position: vec3f) -> vec3f {
    var surface = facing_surface(world_position, lights.directional_lights[light_id].direction_to_light);
    return lighting::directional_light(light_id, &surface, true);
}

fn facing_lamplight(light_id: u32, is_spot: bool, world_position: vec3f) -> vec3f {
    var surface = facing_surface(world_position, normalize(clustered_lights.data[light_id].position_radius.xyz - world_position));
    if is_spot {
        return lighting::spot_light(light_id, &surface, true);
    }
    return lighting::point_light(light_id, &surface, true, true);
}

// The cluster of lights nearest to a point, which needn't be the one that is drawn.
fn cluster_at(world_position: vec3f) -> u32 {
    let clip = view.unjittered_clip_from_world * vec4f(world_position, 1.0);
    let shares = clamp(vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-6) + 0.5, vec2f(0.0), vec2f(0.9999));
    let view_z = (view.view_from_world * vec4f(world_position, 1.0)).z;
    return clustered_forward::view_fragment_cluster_index(view.viewport.xy + shares * view.viewport.zw, view_z, view.clip_from_view[3].w == 1.0);
}

// A point or spot light's shadow on a card. Bevy's lookup is asked from a point that is clear of the
// card's own caster, and the meshes that it would skip are found in the bare copy.
fn card_lamp_shadow(light_id: u32, is_spot: bool, receiver: core::StandeeReceiver, frag_coord_xy: vec2f) -> f32 {
    let lamp = &clustered_lights.data[light_id];
    let to_lamp = (*lamp).position_radius.xyz - receiver.position;
    let margin = length(to_lamp) * (LAMP_FILTER_REACH + 2.0 * (*lamp).shadow_normal_bias);
    let point = vec4f(core::stnd_lamp_point(receiver, (*lamp).position_radius.xyz, margin), 1.0);
    var beyond: f32;
    if is_spot {
        beyond = shadows::fetch_spot_shadow(light_id, point, normalize(to_lamp), (*lamp).shadow_map_near_z, frag_coord_xy);
    } else {
        beyond = shadows::fetch_point_shadow(light_id, point, normalize(to_lamp), frag_coord_xy);
    }
    return core::stnd_with_lamps_own(core::stnd_close_up_lamp_shade(light_id, receiver), min(beyond, core::stnd_lamp_wedge(light_id, receiver)));
}

fn is_debugging() -> bool {
    return core::stnd_entry(0u).debug_view != 0u;
}

fn note_for_debugging(light_id: u32, world_position: vec3f, shadow: f32) {
    var shade = vec3f(shadow);
    let light = &lights.directional_lights[light_id];
    let brightness = dot((*light).color.rgb, vec3f(1.0));
    if (*light).decal_index != 0xffffffffu && brightness > 0.0 {
        shade *= saturate(PI * dot(facing_sunlight(light_id, world_position), vec3f(1.0)) / brightness);
    }
    let entry = core::stnd_entry(light_id);
    if entry.debug_view == DEBUG_COVERAGE && entry.first_record != 0u {
        shade = mix(vec3f(0.4), vec3f(1.0), shade) * core::stnd_coverage_color(core::stnd_select(entry), world_position);
    }
    debug_shade *= select(shade, vec3f(1.0), entry.debug_view > DEBUG_CHECK);
}

// For the lamps' view. A card has no `normal`.
fn note_lamp(light_id: u32, is_spot: bool, world_position: vec3f, normal: vec3f, shadow: f32) {
    let lamp = &clustered_lights.data[light_id];
    let to_lamp = (*lamp).position_radius.xyz - world_position;
    let level = (*lamp).light_custom_data.xy;
    let rise = sqrt(saturate(1.0 - dot(level, level))) * select(1.0, -1.0, ((*lamp).flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u);
    let tangent = (*lamp).spot_light_tan_angle;
    let cone = vec2f(-dot(vec3f(level.x, rise, level.y), normalize(to_lamp)), inverseSqrt(1.0 + tangent * tangent));
    let slant = select(saturate(dot(normal, normalize(to_lamp))), 1.0, all(normal == vec3f(0.0)));
    let sums = core::standee_lamp_sums(dot(to_lamp, to_lamp), (*lamp).color_inverse_square_range.w, select(vec2f(1.0, -2.0), cone, is_spot), slant, shadow);
    debug_lamp_sums += sums * f32(((*lamp).flags & POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u);
}

// The colour whose sRGB bytes are in proportion to the shade. What blends is cut out at half alpha.
fn debug_color(alpha: f32) -> vec4f {
    let shown = core::stnd_entry(0u).debug_view;
    let lamps = core::standee_lamps_visibility(debug_lamp_sums);
    let shade = select(select(debug_shade, vec3f(lamps), shown == DEBUG_LAMPS), vec3f(debug_shade.r, lamps, CHECK_MARK), shown >= DEBUG_CHECK);
    let curved = pow((shade + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, shade / 12.92, shade <= vec3f(0.04045)), 1.0) * f32(alpha >= 0.4999);
}

// Moves a sun's shadow, which has no colour, into its light, with the shade's tint.
fn tint_sunlight(light_id: u32, world_position: vec3f, light: ptr<function, vec3f>, shadow: ptr<function, f32>) {
    let entry = core::stnd_entry(light_id);
    if entry.debug_view != 0u {
        note_for_debugging(light_id, world_position, *shadow);
    }
    // With no branch, which would wait for the entry to be read.
    let is_own = entry.first_record != 0u;
    let sun = core::stnd_sun_of(entry);
    // The sun sets on meshes that receive no shadows too.
    let visibility = select(*shadow, min(*shadow, sun.daylight), is_own);
#ifdef DISTANCE_FOG
    let slot = shade_slot(light_id);
    surface_shade[slot] = select(surface_shade[slot], 1.0 - visibility, is_own);
#endif
    *light *= select(vec3f(1.0), core::stnd_tinted(sun, visibility), is_own);
    *shadow = select(visibility, 1.0, is_own);
}

fn ambient_share() -> f32 {
    return core::stnd_ambient_share();
}

// The share of a light that is left as it sets. Only lights with a `SunShadow` do.
fn daylight(light_id: u32) -> f32 {
    let entry = core::stnd_entry(light_id);
    if entry.first_record == 0u {
        return 1.0;
    }
    return core::stnd_sun_of(entry).daylight;
}

#ifdef DISTANCE_FOG
// The shadow that `tint_sunlight` was given for this pixel, or -1 if the light isn't Standee's.
fn noted_shadow(light_id: u32) -> f32 {
    return select(1.0 - surface_shade[shade_slot(light_id)], -1.0, core::stnd_entry(light_id).first_record == 0u);
}
#endif
