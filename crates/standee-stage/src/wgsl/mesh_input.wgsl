// A mesh's vertices, instances and material.

struct Instance {
    // Three axes and the position; the first three `w`s are the colour.
    columns: mat4x4f,
    card: StandeeMeshCard,
}

// Whether the pipeline is for meshes that have a card.
override IS_CARD = false;

struct Material {
    color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    double_sided: u32,
    unlit: u32,
}

struct MeshVertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

@group(1) @binding(2) var<storage> instances: array<Instance>;
// Not a uniform: lavapipe would compile shaders afresh with its values for each draw, and leak them.
@group(2) @binding(0) var<storage> material: Material;
@group(2) @binding(1) var material_texture: texture_2d<f32>;
@group(2) @binding(2) var material_sampler: sampler;

fn instance_axes(instance: Instance) -> mat3x3f {
    return mat3x3f(instance.columns[0].xyz, instance.columns[1].xyz, instance.columns[2].xyz);
}

// The finest level, so that leaves are as thick in every map as on screen.
fn is_cut_out(uv: vec2f, vertex_alpha: f32) -> bool {
    return material.alpha_cutoff > 0.0
        && textureSampleLevel(material_texture, material_sampler, uv, 0.0).a * material.color.a * vertex_alpha < material.alpha_cutoff;
}

