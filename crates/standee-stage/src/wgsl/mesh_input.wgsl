// A mesh's vertices, instances and material.

struct Instance {
    // Three axes and the position; their `w`s are the colour and the opacity.
    columns: mat4x4f,
    card: StandeeMeshCard,
}

// Whether the pipeline is for meshes that have a card.
override IS_CARD = false;
override BLENDS = false;
override IS_TOON = false;
// Whether some meshes cast nothing on them. Their `card` then says how far those reach.
override IS_SPARED = false;

struct Material {
    color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
    is_double_sided: bool,
    is_unlit: bool,
}

struct MeshVertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    // Its instance.
    @location(4) x_axis: vec4f,
    @location(5) y_axis: vec4f,
    @location(6) z_axis: vec4f,
    @location(7) origin: vec4f,
    @location(8) card_start: vec4u,
    @location(9) card_end: vec4u,
    @location(10) receives: u32,
}

// Not a uniform: lavapipe would compile shaders afresh with its values for each draw, and leak them.
@group(2) @binding(0) var material_numbers: texture_2d<f32>;
@group(2) @binding(1) var material_texture: texture_2d<f32>;
@group(2) @binding(2) var material_sampler: sampler;
@group(2) @binding(3) var shade_texture: texture_2d<f32>;

fn read_material() -> Material {
    let glow = textureLoad(material_numbers, vec2u(1u, 0u), 0);
    let switches = textureLoad(material_numbers, vec2u(2u, 0u), 0);
    return Material(textureLoad(material_numbers, vec2u(0u), 0), glow.rgb, glow.a, switches.x != 0.0, switches.y != 0.0);
}

fn unpack_card(start: vec4u, end: vec4u) -> StandeeMeshCard {
    let numbers = bitcast<vec4f>(end);
    return StandeeMeshCard(bitcast<vec3f>(start.xyz), start.w, numbers.x, numbers.y, numbers.zw);
}

fn instance_of(in: MeshVertex) -> Instance {
    return Instance(mat4x4f(in.x_axis, in.y_axis, in.z_axis, in.origin), unpack_card(in.card_start, in.card_end));
}

fn instance_axes(instance: Instance) -> mat3x3f {
    return mat3x3f(instance.columns[0].xyz, instance.columns[1].xyz, instance.columns[2].xyz);
}

// The finest level, so that leaves are as thick in every map as on screen.
fn alpha_at(uv: vec2f, vertex_alpha: f32) -> f32 {
    return textureSampleLevel(material_texture, material_sampler, uv, 0.0).a * read_material().color.a * vertex_alpha;
}

fn is_cut_out(uv: vec2f, vertex_alpha: f32) -> bool {
    let cutoff = read_material().alpha_cutoff;
    // Blending the vertices' alphas may round one that is just at the cutoff.
    return cutoff > 0.0 && alpha_at(uv, vertex_alpha) + 1e-5 < cutoff;
}

