//! The walls that cut casters follow the game's meshes.

use bevy::ecs::entity_disabling::Disabled;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_standee::LampIgnores;
use bevy_standee::testing::wall_cuts;

use crate::game::{Game, pose};

const BESIDE_WALL: &str = r#"
    camera = { position = [4, 4, 0], target = [0, 0.3, 0] }
    sun = { azimuth = 0, elevation = 35, shadow = { resolution = 256, distance = 5 } }
    mesh = [
        { shape = "plane", size = [12, 12] },
        { shape = "box", size = [0.1, 2.4, 12], position = [0, 1.2, 0] },
    ]
    sprite = [{ image = "art/hero.png", frame_size = [24, 32], position = [-0.3, 0, 1] }]
"#;

/// Runs a frame, and tells whether anything is cut in it.
fn is_cut(game: &mut Game) -> bool {
    game.update();
    wall_cuts(game.world()).0
}

fn move_wall(game: &mut Game, meters: f32) {
    game.part(1).get_mut::<Transform>().unwrap().translation.x += meters;
}

#[test]
fn walls_follow_meshes_that_hide_move_load_and_go() {
    let mut game = Game::new();
    game.set(&pose(BESIDE_WALL, &[]));
    assert!(is_cut(&mut game));
    let version = wall_cuts(game.world()).1;
    move_wall(&mut game, 0.0);
    assert!(is_cut(&mut game) && wall_cuts(game.world()).1 == version);

    game.part(1).insert(Visibility::Hidden);
    assert!(!is_cut(&mut game), "hidden");
    game.part(1).insert(Visibility::Inherited);
    assert!(is_cut(&mut game), "shown");
    game.part(1).insert(NotShadowCaster);
    assert!(!is_cut(&mut game), "no caster");
    game.part(1).remove::<NotShadowCaster>();
    assert!(is_cut(&mut game), "a caster again");
    game.part(1).insert(Disabled);
    assert!(!is_cut(&mut game), "disabled");
    game.part(1).remove::<Disabled>();
    assert!(is_cut(&mut game), "enabled");

    let sliding = [0; 3].map(|_| {
        move_wall(&mut game, 0.01);
        is_cut(&mut game)
    });
    assert_eq!(sliding, [true, false, false]);
    assert!((0..10).any(|_| is_cut(&mut game)), "at rest");

    let late = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let solid = game.part(1).get::<Mesh3d>().unwrap().id();
    let solid = game.world().resource::<Assets<Mesh>>().get(solid).unwrap().clone();
    game.part(1).insert(Mesh3d(late.clone()));
    assert!(!is_cut(&mut game), "loading");
    game.world().resource_mut::<Assets<Mesh>>().insert(&late, solid).unwrap();
    assert!(is_cut(&mut game), "loaded");

    let material = game.part(1).get::<MeshMaterial3d<StandardMaterial>>().unwrap().id();
    for (alpha_mode, is_wall) in [(AlphaMode::Blend, false), (AlphaMode::Opaque, true)] {
        let mut materials = game.world().resource_mut::<Assets<StandardMaterial>>();
        materials.get_mut(material).unwrap().alpha_mode = alpha_mode;
        assert_eq!(is_cut(&mut game), is_wall, "{alpha_mode:?}");
    }

    game.sun().despawn();
    assert!(!is_cut(&mut game), "in the dark");
    let light = PointLight { shadow_maps_enabled: true, ..default() };
    let lamp = game.world().spawn((light, Transform::from_xyz(0.0, 4.0, 5.0))).id();
    assert!(is_cut(&mut game), "under a lamp");
    let wall = game.part(1).id();
    game.world().entity_mut(lamp).insert(LampIgnores(vec![wall]));
    assert!(!is_cut(&mut game), "ignored");
    game.world().entity_mut(lamp).remove::<LampIgnores>();
    assert!(is_cut(&mut game), "heeded");
    game.part(1).despawn();
    assert!(!is_cut(&mut game), "gone");
}
