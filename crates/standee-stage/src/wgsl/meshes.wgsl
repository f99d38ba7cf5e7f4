// Meshes and the background, on screen and in the lamps' maps.

struct Surface {
    // Invariant, since shading meets the prepass by equal depth.
    @builtin(position) @invariant clip: vec4f,
    // Not at the centroid, which some drivers put off the triangle's plane and so in its shade.
    @location(0) local_position: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat, either) is_mirrored: u32,
}

@vertex
fn vertex(in: MeshVertex) -> Surface {
    let instance = instances[in.instance];
    let axes = instance_axes(instance);
    let local_position = axes * in.position + (instance.columns[3].xyz - eye.position);
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let is_mirrored = determinant(axes) < 0.0;
    let normal = normalize(cofactors * in.normal) * select(1.0, -1.0, is_mirrored);
    let color = in.color * vec4f(instance.columns[0].w, instance.columns[1].w, instance.columns[2].w, 1.0);
    let clip = eye.clip_from_local * vec4f(local_position, 1.0);
    return Surface(clip, local_position, normal, in.uv, color, u32(is_mirrored));
}

fn is_front(in: Surface, is_counter_clockwise: bool) -> bool {
    return is_counter_clockwise != bool(in.is_mirrored);
}

@fragment
fn lamp_depth(in: Surface) {
    if is_cut_out(in.uv, in.color.a) {
        discard;
    }
}

@fragment
fn prepass(in: Surface, @builtin(front_facing) is_counter_clockwise: bool) -> @location(0) vec4f {
    if !(is_front(in, is_counter_clockwise) || bool(material.double_sided)) || is_cut_out(in.uv, in.color.a) {
        discard;
    }
    return vec4f();
}

@fragment
fn fragment(in: Surface, @builtin(front_facing) is_counter_clockwise: bool) -> @location(0) vec4f {
    let position = eye.position + in.local_position;
    let normal = normalize(in.normal) * select(-1.0, 1.0, is_front(in, is_counter_clockwise));
    let receiver = standee_mesh_receiver_from(eye.position, in.local_position, normal);
    let diffuse = saturate(dot(normal, toward_sun()));
    if SHOW != SHOW_COLOR {
        return debug_color(receiver, diffuse);
    }
    // The bias keeps pixel art crisp on ground that is seen at a slant.
    let texel = textureSampleBias(material_texture, material_sampler, in.uv, -0.5);
    let albedo = texel.rgb * material.color.rgb * in.color.rgb;

    // More of the sky is seen from above, which keeps shapes readable in the shade.
    var light = lighting.ambient * (0.8 + 0.2 * normal.y) * blob_visibility(receiver);
    light += lighting.sunlight * diffuse * sun_light(receiver);
    for (var index = 0u; index < lighting.lamp_count; index++) {
        let lamp = lighting.lamps[index];
        let arriving = lamp_light(lamp, position) * saturate(dot(normal, normalize(lamp.position - position)));
        light += arriving * lamp_visibility(lamp, position + normal * lamp_margin(lamp, position));
    }
    let color = select(albedo * light + material.emissive, albedo, bool(material.unlit));
    return vec4f(through_haze(color, position), 1.0);
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
}

@vertex
fn background_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Backdrop(vec4f(corner, 0.0, 1.0), corner);
}

@fragment
fn background(in: Backdrop) -> @location(0) vec4f {
    if SHOW == SHOW_SHADOW {
        return vec4f(1.0);
    }
    if SHOW == SHOW_MAPS {
        return vec4f(encode(maps_picture(vec2f(0.5, -0.5) * in.corner + 0.5, lighting.aspect)), 1.0);
    }
    let height = saturate(normalize(lighting.sky_from_clip * vec3f(in.corner, 1.0)).y);
    return vec4f(encode(mix(lighting.zenith, lighting.horizon, pow(1.0 - height, 4.0))), 1.0);
}
