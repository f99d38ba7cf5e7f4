// From a pixel of one of Bevy's meshes to a receiver.

// Metres from the origin. Further out, world positions are too coarse to tell a close triangle's slope.
const STANDEE_FAR_OUT = 100.0;
// Texels by which a surface that faces away from the sun moves out of its own plane. As in Bevy.
const STANDEE_TURNED_AWAY_LIFT = 1.8;

struct StandeeSurface {
    position: vec3f,
    // The mesh's own and its triangle's, on the side that is being lit. Both are unit.
    normal: vec3f,
    face_normal: vec3f,
    // After normal mapping.
    shading_normal: vec3f,
}

// `fine_position` is the same point from any origin, and `normal` is of any length. It takes
// derivatives, so it belongs outside any branch that differs between pixels.
fn standee_surface(position: vec3f, fine_position: vec3f, normal: vec3f, shading_normal: vec3f) -> StandeeSurface {
    var surface = StandeeSurface(position, normalize(normal), normalize(normal), shading_normal);
    // Derivatives give the triangle only while it is being drawn, and not beside a discard.
#ifdef MESH_PIPELINE
#ifndef MAY_DISCARD
#ifndef MESHLET_MESH_MATERIAL_PASS
    if standee_has_lookup() {
        surface.face_normal = standee_face_normal(fine_position, surface.normal);
    }
#endif
#endif
#endif
    return surface;
}

// A fragment's position with less rounding. Far out, that is from the camera, by way of the depth.
fn standee_fine_position(world_position: vec3f, frag_coord: vec4f) -> vec3f {
    let uv = (frag_coord.xy - view.viewport.xy) / view.viewport.zw;
    let in_view = view.view_from_clip * vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, frag_coord.z, 1.0);
    let from_camera = (view.world_from_view * vec4f(in_view.xyz / in_view.w, 0.0)).xyz;
    let is_far_out = dot(view.world_position, view.world_position) >= STANDEE_FAR_OUT * STANDEE_FAR_OUT;
    // Not a branch, after which Mesa 22's software driver gets the derivatives wrong.
    return select(world_position, from_camera, is_far_out);
}

// The texel of the first map that has a share in a point.
fn standee_texel_size_at(sun: StandeeSun, position: vec3f) -> f32 {
    for (var index = 0u; index < sun.map_count; index++) {
        let map = standee_map(index);
        if standee_map_share(map, position) > 0.0 {
            return map.texel_size;
        }
        if !STANDEE_USES_MANY_MAPS {
            break;
        }
    }
    return 0.0;
}

fn standee_surface_receiver(sun: StandeeSun, surface: StandeeSurface) -> StandeeReceiver {
    let normal = surface.normal;
    var receiver = standee_mesh_receiver(sun, surface.position, normal, surface.face_normal);
    // A normal map may catch the sun where the mesh has turned from it. Calling that dark would cut
    // the bumps off along a hard line, so the maps decide, with the mesh itself as a caster.
    if dot(normal, sun.toward_sun) <= STANDEE_EDGE_ON && dot(surface.shading_normal, sun.toward_sun) > 2.0 * STANDEE_EDGE_ON {
        receiver.position += normal * STANDEE_TURNED_AWAY_LIFT * standee_texel_size_at(sun, receiver.position);
        receiver.surface = vec4f(sun.toward_sun, 0.0);
        receiver.support = receiver.surface;
    }
    return receiver;
}

