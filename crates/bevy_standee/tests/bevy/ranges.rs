//! `VisibilityRange`, on meshes and on sprites.

use bevy::camera::visibility::{NoCpuCulling, VisibilityRange};
use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, assert_traced, assert_within};
use crate::props::{self, square};

#[test]
fn a_mesh_casts_only_within_its_range() {
    let (mut game, yard) = (Game::new(), pose(YARD, &[]));
    let without = game.set(&pose(YARD, &["mesh.1.position=[0, 0, 90]"])).color();
    for is_culled_on_gpu in [false, true] {
        game.set(&yard).part(1).insert(VisibilityRange::abrupt(0.0, 50.0));
        if is_culled_on_gpu {
            game.part(1).insert(NoCpuCulling);
        }
        assert_traced(&game.loading().grey(), &yard, "in range");
        game.part(1).insert(VisibilityRange::abrupt(0.0, 2.0));
        assert_same(&game.color(), &without, "out of range");
    }
}

#[test]
fn a_sprite_and_its_layers_fade_through_its_margin_and_go() {
    let mut game = Game::new();
    let hat = Standee { layer: 1, ..square(game.world(), props::GREEN) };
    let placed = Transform::from_xyz(0.0, 1.0, 0.0).with_scale(Vec3::splat(0.4));
    game.set_lit(&pose(YARD, &[])).sprite(0).with_child((hat, placed));
    let [gone, half, whole] = [0.0, 0.5, 1.0].map(|alpha| {
        game.sprite(0).get_mut::<Standee>().unwrap().color.set_alpha(alpha);
        game.color()
    });
    let distance = vec3(0.0, 5.0, 8.0).distance(vec3(0.0, 0.0, 1.6));
    let ending = |end: f32| VisibilityRange {
        start_margin: 0.0..0.0,
        end_margin: distance + end - 2.0..distance + end,
        use_aabb: false,
    };
    for (end, expected) in [(3.0, &whole), (1.0, &half), (-0.1, &gone)] {
        game.sprite(0).insert(ending(end));
        assert_within(&game.color(), expected, 1, &format!("a range that ends {end} m on"));
    }
    game.sprite(0).insert(Blob::default());
    assert_same(&game.color(), &gone, "the blob of a sprite that is out of range");
    game.sprite(0).remove::<Blob>().insert(VisibilityRange::abrupt(1.0, f32::INFINITY));
    assert_same(&game.color(), &whole, "a range with no end");
    game.sprite(0).insert(ending(-0.1));
    game.color();
    game.sprite(0).remove::<VisibilityRange>();
    assert_same(&game.color(), &whole, "no range");
}

#[test]
fn each_camera_has_its_own_distance_to_a_sprite() {
    let far = "split_screen=[{ position = [0, 15, 24], target = [0, 0.6, 0], fov = 12 }]";
    let mut game = Game::new();
    let [without, with] = ["sprite.0.opacity=0", "sprite.0.opacity=1"]
        .map(|opacity| game.set_lit(&pose(YARD, &[far, opacity])).color());
    game.sprite(0).insert(VisibilityRange::abrupt(0.0, 15.0));
    let mut expected = with.clone();
    for (x, y, pixel) in expected.enumerate_pixels_mut().filter(|(x, ..)| *x >= with.width() / 2) {
        *pixel = without[(x, y)];
    }
    assert!(expected != with && expected != without);
    assert_same(&game.color(), &expected, "a sprite in range of one camera");
}
