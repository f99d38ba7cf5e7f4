struct View {
    clip_from_world: mat4x4f,
    clip_from_lamp: mat4x4f,
    world_from_lamp: mat4x4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(3) @binding(0) var lamp_map: texture_2d<f32>;

// Metres that this renderer's lookup may stray by: a few of its texels.
const MARGIN = 0.08;

fn lamp_position() -> vec3f {
    return view.world_from_lamp[3].xyz;
}

// The renderer's own lookup, which knows nothing of sprites.
fn lamplight(point: vec3f) -> f32 {
    let clip = view.clip_from_lamp * vec4f(point - lamp_position(), 1.0);
    let texel = (vec2f(0.5, -0.5) * clip.xy / clip.w + 0.5) * vec2f(textureDimensions(lamp_map));
    let cone = saturate(4.0 - 4.0 * length(clip.xy) / max(clip.w, 1e-4));
    return cone * f32(clip.z / clip.w <= textureLoad(lamp_map, vec2u(texel), 0).r);
}

fn lit(albedo: vec3f, direct: f32) -> vec4f {
    return vec4f(albedo * (vec3f(0.03, 0.04, 0.09) + vec3f(1.0, 0.75, 0.4) * direct), 1.0);
}

// Casting: each sprite turns to the lamp, with the frame that the lamp would see.
@vertex
fn caster_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> StandeeCasterVertex {
    return sprite_lamp_caster(vertex, instance, lamp_position(), view.clip_from_lamp);
}

@fragment
fn caster_fragment(in: StandeeCasterVertex) {
    sprite_cut_out_caster(in);
}

@vertex
fn card_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> StandeeSpriteVertex {
    return sprite_vertex(vertex, instance, view.clip_from_world);
}

// Receiving: a sprite looks the map up from a point that is clear of its own caster.
@fragment
fn card_fragment(in: StandeeSpriteVertex) -> @location(0) vec4f {
    let point = standee_sprite_lamp_point(in, lamp_position(), MARGIN);
    return lit(sprite_color(in).rgb, sprite_diffuse(in, normalize(lamp_position() - in.position)) * lamplight(point));
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn mesh_vertex(@location(0) position: vec3f) -> Surface {
    return Surface(view.clip_from_world * vec4f(position, 1.0), position);
}

@fragment
fn mesh_fragment(in: Surface) -> @location(0) vec4f {
    return lit(vec3f(0.7, 0.75, 0.6), normalize(lamp_position() - in.position).y * lamplight(in.position));
}
