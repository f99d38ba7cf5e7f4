//! A game's own WGSL, through the wgpu library alone.

use standee::{Shot, Sprite};
use standee_wgpu::{HookedCaster, Hooks};

use crate::library::{Renderer, camera, sun};

/// The light behind a square metre of sprite whose first number is 2, at each metre from x = 0 on.
fn probe(hooks: Option<Hooks>) -> [u8; 4] {
    let mut sprite = Sprite::new([0.0; 3]);
    sprite.style_mut().numbers[0] = 2.0;
    let mut renderer = Renderer::with_square(sprite);
    let caster = hooks.map(|hooks| HookedCaster::new(&renderer.shadows, &hooks, None));
    renderer.batch.set_hooks(caster);
    renderer.draw_maps(Shot::new(&camera(), &sun([0.0, 1.0, 1.0])));
    renderer.light_at([0.0, 1.0, 2.0, 3.0].map(|x| [x, 0.0, -0.5]))
}

#[test]
fn hooks_move_and_eat_a_sprites_shadow() {
    let moves = "fn standee_move(corner: StandeeCorner) -> vec2f {
        return corner.offset + vec2f(corner.numbers.x, 0.0);
    }";
    let paints = "fn standee_paint(texel: StandeeTexel) -> StandeeTexel {
        var out = texel;
        out.color.a = 0.0;
        return out;
    }";
    let moving = Hooks::default().moving(moves);
    assert_eq!(probe(None), [0, 255, 255, 255]);
    assert_eq!(probe(Some(moving)), [255, 255, 0, 255]);
    assert_eq!(probe(Some(moving.painting(paints))), [255; 4]);
}
