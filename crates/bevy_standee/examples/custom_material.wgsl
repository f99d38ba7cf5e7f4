#import bevy_pbr::forward_io::VertexOutput
#import bevy_standee::sun::sunlight_at // The first of the two lines.

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> color: vec4f;

const SHADE = vec3f(0.22, 0.24, 0.42);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let sun = sunlight_at(in.world_position, in.world_normal, in.position); // The second.
    let light = dot(sun.normal, sun.toward_sun) * sun.visibility;
    let bands = 0.6 * smoothstep(0.1, 0.15, light) + 0.4 * smoothstep(0.5, 0.55, light);
    return vec4f(color.rgb * mix(SHADE, vec3f(1.0), bands), 1.0);
}
