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

// A fragment, and the steps along its triangle to the next pixels.
struct StandeeFace {
    position: vec3f,
    steps: mat2x3f,
    frag_coord: vec4f,
    depth_steps: vec2f,
}

// This fragment's, once its shader has noted it.
var<private> standee_noted_face: StandeeFace;
var<private> standee_has_noted_face: bool;

// Derivatives give the triangle only while it is being drawn, and not beside a discard.
fn standee_can_find_face() -> bool {
    var can = false;
#ifdef MESH_PIPELINE
#ifndef MAY_DISCARD
#ifndef MESHLET_MESH_MATERIAL_PASS
    can = standee_has_lookup();
#endif
#endif
#endif
    return can;
}

// It takes derivatives, so it belongs outside any branch that differs between pixels.
fn standee_face_of(position: vec3f, frag_coord: vec4f) -> StandeeFace {
    return StandeeFace(position, mat2x3f(dpdx(position), dpdy(position)), frag_coord, vec2f(dpdx(frag_coord.z), dpdy(frag_coord.z)));
}

// A vector across it. Far out, that is from the plane of its depths on screen.
fn standee_across(face: StandeeFace) -> vec3f {
    let half_size = view.viewport.zw / 2.0;
    let at_middle = face.frag_coord.z - dot(face.depth_steps, face.frag_coord.xy - view.viewport.xy - half_size);
    let clip_plane = vec4f(face.depth_steps * vec2f(-half_size.x, half_size.y), 1.0, -at_middle);
    let is_far_out = dot(view.world_position, view.world_position) >= STANDEE_FAR_OUT * STANDEE_FAR_OUT;
    // Not a branch: Mesa 22's software driver recompiles for each value of a uniform in one, and may crash.
    return select(standee_across_face(face.position, face.steps), (clip_plane * view.clip_from_world).xyz, is_far_out);
}

// For the start of a shader, before it branches.
fn standee_note_face(world_position: vec3f, frag_coord: vec4f) {
    if standee_can_find_face() {
        standee_noted_face = standee_face_of(world_position, frag_coord);
        standee_has_noted_face = true;
    }
}

// The face that was noted, or else the one at a position. A browser refuses derivatives wherever a
// caller might have branched, so there a shader that noted none does without.
fn standee_face_at(position: vec3f) -> StandeeFace {
#ifndef STANDEE_IN_BROWSER
    if !standee_has_noted_face && standee_can_find_face() {
        return StandeeFace(position, mat2x3f(dpdx(position), dpdy(position)), vec4f(), vec2f());
    }
#endif
    return standee_noted_face;
}

// `normal` is unit.
fn standee_surface(position: vec3f, normal: vec3f, shading_normal: vec3f, face: StandeeFace) -> StandeeSurface {
    var across = standee_across_face(face.position, face.steps);
    if standee_has_noted_face {
        across = standee_across(face);
    }
    return StandeeSurface(position, normal, standee_face_toward(across, normal), shading_normal);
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


// The selected sun's light on a card, which reads all of its maps, Bevy's cascades among them.
fn standee_card_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    standee_note_blobs(sun, receiver);
    return standee_sun_visibility(sun, receiver) * standee_cookie(sun, receiver.position);
}
