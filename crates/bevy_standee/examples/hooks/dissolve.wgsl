@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ember: vec4f;

// The sprite's first number is how much of it has gone.
fn standee_paint(texel: StandeeTexel) -> StandeeTexel {
    let grain = fract(sin(dot(floor(texel.uv * vec2f(12.0, 16.0)), vec2f(12.9, 78.2))) * 437.5);
    var out = texel;
    out.color.a *= step(texel.numbers.x, grain);
    out.glow += ember.rgb * f32(texel.numbers.x > 0.0 && grain < texel.numbers.x + 0.1);
    return out;
}
