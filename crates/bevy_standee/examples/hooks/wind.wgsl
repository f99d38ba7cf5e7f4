// Metres that a card leans for each metre up.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> strength: f32;

fn standee_move(corner: StandeeCorner) -> vec2f {
    let gust = sin(2.0 * standee_time() + corner.sprite_position.x + corner.numbers.x);
    return corner.offset + vec2f(strength * gust * corner.offset.y, 0.0);
}
