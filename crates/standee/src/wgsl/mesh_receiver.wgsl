// Meshes as receivers.

// Metres. What bends more gently than this is taken for flat, with normals that are bent on purpose.
const STND_GENTLEST_BEND = 4.0;

// The radius of the surface that a mesh's normals describe, from their steps to the next pixels and
// its position's.
fn stnd_bend_radius(steps: mat2x3f, normal_steps: mat2x3f) -> f32 {
    let turn = dot(normal_steps[0], normal_steps[0]) + dot(normal_steps[1], normal_steps[1]);
    if turn == 0.0 {
        return 0.0;
    }
    let run = dot(steps[0], steps[0]) + dot(steps[1], steps[1]);
    let radius = sqrt(run / max(turn, 1e-30));
    // 1 on a ball, 0 on a saddle and -1 in a bowl, whose facets lie above its smooth surface.
    let bulge = (dot(steps[0], normal_steps[0]) + dot(steps[1], normal_steps[1])) * radius / max(run, 1e-30);
    return min(radius, max(STND_GENTLEST_BEND - radius, 0.0)) * saturate(0.7 + 0.5 * bulge);
}

// A vector across a triangle, to either side, from the steps along it to the next pixels. It is zero
// if that can't be told.
fn stnd_across_face(position: vec3f, steps: mat2x3f) -> vec3f {
    let across = cross(steps[0], steps[1]);
    // Far from the origin, rounding swamps the step from one pixel to the next.
    let least_step = 20.0 * stnd_rounding(position);
    let least_area = least_step * least_step;
    return select(across, vec3f(0.0), dot(across, across) < least_area * least_area);
}

// That vector as a unit one on the side of `normal`, which stands in for a zero one.
fn stnd_face_toward(across: vec3f, normal: vec3f) -> vec3f {
    let squared = dot(across, across);
    return select(across * (inverseSqrt(squared) * sign(dot(across, normal))), normal, squared == 0.0);
}

// The middle of the art pixel that holds a point, on the point's own plane.
fn stnd_snap_to_pixel_grid(position: vec3f, normal: vec3f, pixels_per_meter: f32) -> vec3f {
    // The grid is laid along the axis that the surface most faces. The weights settle 45° slopes.
    let facing = abs(normal) * vec3f(1.0, 1.02, 1.01);
    let axis = step(vec3f(max(facing.x, max(facing.y, facing.z))), facing);
    let middle = (floor(position * pixels_per_meter) + 0.5) / pixels_per_meter;
    let beside = mix(middle, position, axis);
    return beside - axis * dot(beside - position, normal) / dot(axis, normal);
}

// Both normals are unit. Where the triangle's is unknown, pass `normal` twice and no `bend_radius`:
// only coarse smooth meshes suffer, near their terminator.
fn stnd_mesh_receiver(sun: StandeeSun, position: vec3f, normal: vec3f, face_normal: vec3f, bend_radius: f32) -> StandeeReceiver {
    var receiver = StandeeReceiver(position, vec4f(normal, 0.0), vec4f(face_normal, 0.0), vec2f(1e20), true, normal.y, bend_radius, 0.0);
    if stnd_has_pixel_grid(sun) {
        receiver.position = stnd_snap_to_pixel_grid(position, normal, sun.pixel_grid);
    }
    return receiver;
}

// A mesh's receiver that takes no shadow from the meshes that spare it, which lie within `reach` of it.
fn standee_spared(receiver: StandeeReceiver, reach: f32) -> StandeeReceiver {
    var spared = receiver;
    spared.spared_reach = reach;
    return spared;
}

// A receiver's second plane. A triangle that has turned from the light is none, unless its normal
// is bent so far from it that that can't tell which side is seen.
fn stnd_support(receiver: StandeeReceiver, toward_light: vec3f) -> vec4f {
    // The ground under a card hides nothing from a light that is lower still.
    if !receiver.is_mesh {
        return select(receiver.support, vec4f(toward_light, 0.0), toward_light.y <= 0.0);
    }
    let is_turned_away = dot(receiver.support.xyz, toward_light) <= 0.0 && dot(receiver.support.xyz, receiver.surface.xyz) >= 0.5;
    return select(receiver.support, receiver.surface, is_turned_away);
}

