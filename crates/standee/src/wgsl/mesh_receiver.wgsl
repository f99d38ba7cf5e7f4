// Meshes as receivers.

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

// The normal of the triangle being shaded, on the side of `normal`. It takes derivatives, so it
// belongs in a fragment shader, outside any branch that differs between pixels.
fn stnd_face_normal(position: vec3f, normal: vec3f) -> vec3f {
    return stnd_face_toward(stnd_across_face(position, mat2x3f(dpdx(position), dpdy(position))), normal);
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

// Both normals are unit. Where the triangle's is unknown, as in deferred shading, pass `normal`
// twice: only coarse smooth meshes suffer, near their terminator.
fn stnd_mesh_receiver(
    sun: StandeeSun,
    position: vec3f,
    normal: vec3f,
    face_normal: vec3f,
) -> StandeeReceiver {
    var receiver = StandeeReceiver(position, vec4f(normal, 0.0), vec4f(face_normal, 0.0), vec2f(1e20), true, normal.y);
    if stnd_has_pixel_grid(sun) {
        receiver.position = stnd_snap_to_pixel_grid(position, normal, sun.pixel_grid);
    }
    return receiver;
}

// A receiver's second plane. A triangle that has turned from the light is none, unless its normal
// is bent so far from it that that can't tell which side is seen.
fn stnd_support(receiver: StandeeReceiver, toward_light: vec3f) -> vec4f {
    let is_turned_away = dot(receiver.support.xyz, toward_light) <= 0.0 && dot(receiver.support.xyz, receiver.surface.xyz) >= 0.5;
    return select(receiver.support, receiver.surface, receiver.is_mesh && is_turned_away);
}

