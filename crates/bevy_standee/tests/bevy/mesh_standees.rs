//! A game's own meshes as standees, as a game sets them up.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_sprite3d::prelude::{Sprite3d, Sprite3dPlugin};
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, assert_traced, error_share, pixels_of, traced};
use crate::stock::{assert_yard_in_cascades, use_bevys_cascades};

/// Seen from the side, where a card that didn't turn would be a line.
const FROM_THE_SIDE: &str = "camera.position=[-7, 5, 3]";

#[test]
fn a_bevy_sprite3d_quad_casts_and_receives_as_a_sprite_does() {
    let mut game = Game::with(default(), (StandeePlugin, Sprite3dPlugin));
    let scene = |keys: &str| {
        let tree = format!("sprite=[{{ image = 'art/birch.png', pixels_per_meter = 24, {keys} }}]");
        pose(YARD, &[&tree, "mesh.1.position=[2.5, 1, -0.9]"])
    };
    game.set(&scene("opacity = 0"));
    let image = game.load_asset("birch.png");
    let quad = Sprite3d {
        pixels_per_metre: 24.0,
        #[cfg(not(bevy_0_20))]
        pivot: Some(vec2(0.5, 0.0)),
        ..default()
    };
    let tree = game.world().spawn((Sprite::from_image(image), quad, Anchor::BOTTOM_CENTER)).id();
    game.update();
    let plain = game.grey();
    assert!(error_share(&plain, &traced(&scene(""))) > 0.2);

    game.world().entity_mut(tree).insert(MeshStandee::default());
    assert_traced(&game.grey(), &scene(""), "a quad");
    game.world().entity_mut(tree).remove::<MeshStandee>();
    assert_eq!(game.grey(), plain);

    game.world().entity_mut(tree).insert(MeshStandee::default());
    use_bevys_cascades(&mut game, 16.0, 1024);
    assert_yard_in_cascades(&mut game, &scene(""), "a quad under Bevy's cascades");
}

#[test]
fn a_skinned_puppet_turns_under_its_parent_and_keeps_its_roll() {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]", FROM_THE_SIDE]));
    game.camera().insert((DepthPrepass, MotionVectorPrepass));
    let jester = WorldAssetRoot(game.load_asset("jester.glb#Scene0"));
    let rolled = Transform::from_rotation(Quat::from_rotation_z(20_f32.to_radians()));
    let parent = Transform::from_xyz(0.0, 0.2, 1.0).with_rotation(Quat::from_rotation_y(2.0));
    game.world().spawn((
        parent,
        Visibility::default(),
        children![(jester, MeshStandee::UPRIGHT, rolled)],
    ));
    let mesh = "mesh.2={ file = 'art/jester.glb', billboard = 'upright', rotation = [0, 0, 20], position = [0, 0.2, 1] }";
    game.update();
    let expected = pose(YARD, &["sprite=[]", FROM_THE_SIDE, mesh]);
    assert_traced(&game.grey(), &expected, "a skinned puppet");
}

#[test]
fn one_that_leans_into_a_wall_is_whole_in_the_prepass_too() {
    let mut game = Game::new();
    let wall = "mesh.1={ shape = 'box', size = [8, 2.6, 0.3], position = [0, 1.3, -0.5] }";
    let jester = "mesh.2={ file = 'art/jester.glb', billboard = 'full' }";
    let scene = pose(YARD, &["sprite=[]", "camera.position=[0, 6, 4]", wall, jester]);
    let plain = game.set_lit(&scene).color();
    game.camera().insert((DepthPrepass, MotionVectorPrepass));
    assert_same(&game.loading().color(), &plain, "a prepass");
    let is_colored = |&pixel: &(u32, u32)| plain[pixel][0].abs_diff(plain[pixel][2]) > 20;
    let own = pixels_of(&scene, 2);
    assert!(own.len() > 500 && own.iter().filter(|own| is_colored(own)).count() > own.len() / 2);
}

#[test]
fn a_broken_one_leaves_the_rest_alone() {
    let mut game = Game::new();
    let yard = pose(YARD, &[]);
    game.set(&yard);
    let mesh = Mesh3d(game.world().add_asset(Rectangle::default()));
    let material = MeshMaterial3d::<StandardMaterial>(game.world().add_asset(Color::WHITE));
    for broken in [Transform::from_scale(Vec3::ZERO), Transform::from_translation(Vec3::NAN)] {
        game.world().spawn((MeshStandee::UPRIGHT, mesh.clone(), material.clone(), broken));
    }
    game.world().spawn(MeshStandee::UPRIGHT);
    assert_traced(&game.grey(), &yard, "broken standees");
}

#[test]
fn one_under_a_lamp_keeps_its_bounds_up_to_date_and_is_culled_again_afterward() {
    use bevy::camera::{primitives::Aabb, visibility::NoFrustumCulling};
    let mut game = Game::new();
    game.set(&pose(YARD, &["light=[{ kind = 'point', position = [0, 3, 2], shadow = true }]"]));
    let [small, large] =
        [1.0, 4.0].map(|side| game.world().add_asset(Rectangle::from_length(side)));
    let card = game.world().spawn((MeshStandee::UPRIGHT, Mesh3d(small))).id();
    game.grey();
    assert!(game.world().entity_mut(card).insert(Mesh3d(large)).contains::<NoFrustumCulling>());
    game.set(&pose(YARD, &[])).grey();
    let card = game.world().entity(card);
    assert_eq!(card.get::<Aabb>().unwrap().half_extents.x, 2.0);
    assert!(!card.contains::<NoFrustumCulling>());
}
