@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

// Three flat bands, from cool shade to warm sun.
fn toon(albedo: vec3f, direct: f32) -> vec4f {
    let band = (smoothstep(0.1, 0.14, direct) + smoothstep(0.45, 0.49, direct)) / 2.0;
    return vec4f(albedo * mix(vec3f(0.2, 0.25, 0.4), vec3f(1.0, 0.95, 0.8), band), 1.0);
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn mesh_vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Surface {
    return Surface(clip_from_world * vec4f(position, 1.0), position, normal);
}

@fragment
fn mesh_fragment(in: Surface) -> @location(0) vec4f {
    var direct = dot(normalize(in.normal), toward_sun());
    // The one line that receives shadows, from the sun's map and the statue's alike.
    direct *= sun_visibility(mesh_receiver(in.position, in.normal));
    return toon(vec3f(0.7, 0.75, 0.6), direct);
}

@vertex
fn card_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> StandeeSpriteVertex {
    return sprite_vertex(vertex, instance, clip_from_world);
}

@fragment
fn card_fragment(in: StandeeSpriteVertex) -> @location(0) vec4f {
    return toon(sprite_color(in).rgb, sprite_diffuse(in, toward_sun()) * sun_visibility(sprite_receiver(in)));
}
