// From a pixel of one of Bevy's meshes to a receiver.

// Metres from the origin. Further out, world positions are too coarse to tell a close triangle's slope.
const STND_FAR_OUT = 100.0;
// Texels by which a surface that faces away from the sun moves out of its own plane. As in Bevy.
const STND_TURNED_AWAY_LIFT = 1.8;

struct StndSurface {
    position: vec3f,
    // The mesh's own and its triangle's, on the side that is being lit. Both are unit.
    normal: vec3f,
    face_normal: vec3f,
    // After normal mapping.
    shading_normal: vec3f,
    bend_radius: f32,
}

// A fragment, and the steps along its triangle to the next pixels.
struct StndFace {
    position: vec3f,
    steps: mat2x3f,
    normal_steps: mat2x3f,
    frag_coord: vec4f,
    depth_steps: vec2f,
}

// This fragment's, once its shader has noted it.
var<private> stnd_noted_face: StndFace;
var<private> stnd_has_noted_face: bool;

// Derivatives give the triangle while it is being drawn, and in deferred shading everywhere but at
// its edges.
fn stnd_can_find_face() -> bool {
    var can = false;
#ifdef MESH_PIPELINE
#ifndef MESHLET_MESH_MATERIAL_PASS
    can = stnd_has_lookup();
#endif
#endif
#ifdef DEFERRED_LIGHTING_PIPELINE
    can = stnd_has_lookup();
#endif
    return can;
}

// It takes derivatives, so it belongs outside any branch that differs between pixels, and before any
// discard.
fn stnd_face_of(position: vec3f, normal: vec3f, frag_coord: vec4f) -> StndFace {
    let depth_steps = vec2f(dpdx(frag_coord.z), dpdy(frag_coord.z));
    return StndFace(position, mat2x3f(dpdx(position), dpdy(position)), mat2x3f(dpdx(normal), dpdy(normal)), frag_coord, depth_steps);
}

// A vector across it. Far out, that is from the plane of its depths on screen.
fn stnd_across(face: StndFace) -> vec3f {
    // Two things here keep Mesa 22's software driver from compiling the shader again for every draw,
    // and leaking each copy: there is no branch on a uniform, and no read of `view.clip_from_world`.
    if dot(face.position, face.position) < STND_FAR_OUT * STND_FAR_OUT || !stnd_has_noted_face {
        return stnd_across_face(face.position, face.steps);
    }
    let half_size = view.viewport.zw / 2.0;
    let at_middle = face.frag_coord.z - dot(face.depth_steps, face.frag_coord.xy - view.viewport.xy - half_size);
    let clip_plane = vec4f(face.depth_steps * vec2f(-half_size.x, half_size.y), 1.0, -at_middle);
    return (clip_plane * view.unjittered_clip_from_world).xyz;
}

// For the start of a shader, before it branches.
fn stnd_note_face(world_position: vec3f, world_normal: vec3f, frag_coord: vec4f) {
    if stnd_can_find_face() {
        stnd_noted_face = stnd_face_of(world_position, world_normal, frag_coord);
        stnd_has_noted_face = true;
    }
}

// The face that was noted, or else the one at a position. A browser refuses derivatives wherever a
// caller might have branched, so there a shader that noted none does without.
fn stnd_face_at(position: vec3f, normal: vec3f) -> StndFace {
#ifndef STND_IN_BROWSER
#ifndef MAY_DISCARD
    if !stnd_has_noted_face && stnd_can_find_face() {
        // For the lamps, which are looked up later.
        stnd_noted_face = stnd_face_of(position, normal, vec4f());
    }
#endif
#endif
    return stnd_noted_face;
}

// `normal` is unit.
fn stnd_surface(position: vec3f, normal: vec3f, shading_normal: vec3f, face: StndFace) -> StndSurface {
    let bend_radius = stnd_bend_radius(face.steps, face.normal_steps);
    var lifted = position;
#ifdef DEFERRED_LIGHTING_PIPELINE
    // At a triangle's edge its slope is its neighbour's too. A pixel's width clears the difference.
    lifted += normal * min(length(face.steps[0]), length(face.steps[1])) * f32(bend_radius > 0.0);
#endif
    return StndSurface(lifted, normal, stnd_face_toward(stnd_across(face), normal), shading_normal, bend_radius);
}

// How far from the mesh that is being drawn those that spare it reach. `mesh_shadows.rs` defines these.
fn stnd_spared_reach() -> f32 {
    var reach = 0.0;
#ifdef STND_SPARED
    reach = 0.2;
#endif
#ifdef STND_SPARED_TIMES_2
    reach *= 2.0;
#endif
#ifdef STND_SPARED_TIMES_4
    reach *= 4.0;
#endif
#ifdef STND_SPARED_TIMES_16
    reach *= 16.0;
#endif
    return reach;
}

// A lamp's receiver, on the face that was noted.
fn stnd_noted_receiver(position: vec3f, normal: vec3f) -> StandeeReceiver {
    let surface = stnd_surface(position, normal, normal, stnd_noted_face);
    return standee_spared(stnd_mesh_receiver(StandeeSun(), surface.position, normal, surface.face_normal, surface.bend_radius), stnd_spared_reach());
}

// The texel of the first map that has a share in a point.
fn stnd_texel_size_at(sun: StandeeSun, position: vec3f) -> f32 {
    for (var index = 0u; index < sun.map_count; index++) {
        let map = stnd_map(index);
        if stnd_point_share(map, stnd_map_point(map, position)) > 0.0 {
            return map.texel_size;
        }
        if !STND_USES_MANY_MAPS {
            break;
        }
    }
    return 0.0;
}

fn stnd_surface_receiver(sun: StandeeSun, surface: StndSurface) -> StandeeReceiver {
    let normal = surface.normal;
    var receiver = standee_spared(stnd_mesh_receiver(sun, surface.position, normal, surface.face_normal, surface.bend_radius), stnd_spared_reach());
    // A normal map may catch the sun where the mesh has turned from it. Calling that dark would cut
    // the bumps off along a hard line, so the maps decide, with the mesh itself as a caster.
    if dot(normal, sun.toward_sun) <= STND_EDGE_ON && dot(surface.shading_normal, sun.toward_sun) > 2.0 * STND_EDGE_ON {
        receiver.position += normal * STND_TURNED_AWAY_LIFT * stnd_texel_size_at(sun, receiver.position);
        receiver.surface = vec4f(sun.toward_sun, 0.0);
        receiver.support = receiver.surface;
    }
    return receiver;
}


// The selected sun's light on a card, which reads all of its maps, Bevy's cascades among them.
fn stnd_card_visibility(sun: StandeeSun, receiver: StandeeReceiver) -> f32 {
    return stnd_cast_visibility(sun, receiver) * stnd_note_blobs(sun, receiver) * stnd_cookie(sun, receiver.position);
}
