// What a custom shader calls.

#import bevy_pbr::mesh_view_bindings::{lights, view}
#import bevy_pbr::mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT
#import bevy_pbr::shadows::fetch_directional_shadow
#import bevy_standee::{core, mesh_card, shading}

// The cosine between a normal and its triangle's seen side below which that side is the back.
// Foliage bends its normals as far as the triangle's plane, and those must stay as they are.
const BACK_FACE = -0.2;

// The sun at a point of a mesh.
struct Sunlight {
    // The share of it that arrives, from 0 to 1.
    visibility: f32,
    toward_sun: vec3f,
    // In lux, as in `lights.directional_lights`.
    color: vec3f,
    // The unit normal, turned round on a back face.
    normal: vec3f,
}

// The index of the brightest light that casts shadows and is up or, if none casts, of the brightest.
// Bevy lists lights without shadows first, so it is seldom 0.
fn sun_index() -> u32 {
    var best = 0u;
    var best_rank = vec2f(-1.0);
    for (var light_id = 0u; light_id < lights.n_directional_lights; light_id++) {
        let light = &lights.directional_lights[light_id];
        let casts = ((*light).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
        let is_up = (*light).direction_to_light.y >= 0.0;
        let brightness = dot((*light).color.rgb, vec3f(1.0)) * shading::daylight(light_id);
        let rank = vec2f(2.0 * f32(casts) + f32(is_up), brightness);
        if rank.x > best_rank.x || (rank.x == best_rank.x && rank.y > best_rank.y) {
            best = light_id;
            best_rank = rank;
        }
    }
    return best;
}

// For a `MeshStandee` whose shader makes no `PbrInput`: call it first, with `in.instance_index`.
fn note_mesh(instance_index: u32) {
#ifdef STND_CARD
    mesh_card::note_instance(instance_index);
#endif
}

// Finds the sun, and its shadow on the side of a mesh that is seen. `frag_coord` is the fragment's
// `@builtin(position)`. It takes derivatives, so call it before any `discard` and outside branches.
fn sunlight_at(world_position: vec4f, world_normal: vec3f, frag_coord: vec4f) -> Sunlight {
    let in_perspective = view.clip_from_view[3].w != 1.0;
    let to_camera = select(view.world_from_view[2].xyz, view.world_position - world_position.xyz, in_perspective);
    core::stnd_note_face(world_position.xyz, world_normal, frag_coord);
    let seen_side = core::stnd_face_toward(core::stnd_across(core::stnd_face_of(world_position.xyz, world_normal, frag_coord)), normalize(to_camera));
    var normal = normalize(world_normal);
    normal = select(normal, -normal, dot(normal, seen_side) < BACK_FACE);
    if lights.n_directional_lights == 0u {
        return Sunlight(0.0, vec3f(0.0, 1.0, 0.0), vec3f(0.0), normal);
    }
    let light_id = sun_index();
    let light = &lights.directional_lights[light_id];
    let visibility = sun_visibility(light_id, world_position, normal, frag_coord);
    return Sunlight(visibility, (*light).direction_to_light, (*light).color.rgb, normal);
}

// For shaders that loop over the lights: the share of `lights.directional_lights[light_id]` that
// reaches a point of a mesh, from 0 to 1. `world_normal` must be on the side that is being lit.
fn sun_visibility(light_id: u32, world_position: vec4f, world_normal: vec3f, frag_coord: vec4f) -> f32 {
    if (lights.directional_lights[light_id].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) == 0u {
        return 1.0;
    }
    let view_z = (view.view_from_world * world_position).z;
    return fetch_directional_shadow(light_id, world_position, world_normal, view_z, frag_coord.xy);
}
