// What a custom shader calls.
#define_import_path bevy_standee::sun

#import bevy_pbr::{
    mesh_view_bindings::{lights, view},
    mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
    shadows::fetch_directional_shadow,
}

// The share of `lights.directional_lights[light_id]` that reaches a point of a mesh, from 0 to 1.
// `frag_coord` is the fragment's `@builtin(position)`.
fn sun_visibility(light_id: u32, world_position: vec4f, world_normal: vec3f, frag_coord: vec4f) -> f32 {
    if (lights.directional_lights[light_id].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) == 0u {
        return 1.0;
    }
    let view_z = (view.view_from_world * world_position).z;
    return fetch_directional_shadow(light_id, world_position, world_normal, view_z, frag_coord.xy);
}
