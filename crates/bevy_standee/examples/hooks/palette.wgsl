@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> team: vec4f;

// Whatever is clearly more blue than red takes the team's colour.
fn standee_paint(texel: StandeeTexel) -> StandeeTexel {
    var out = texel;
    if texel.color.b > 2.0 * texel.color.r {
        out.color = vec4f(team.rgb * texel.color.b, texel.color.a);
    }
    return out;
}
