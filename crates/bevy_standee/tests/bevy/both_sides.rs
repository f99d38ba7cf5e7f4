//! One-sided meshes, as a game makes and changes them.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use bevy_standee::prelude::*;

use crate::field::{material_of, rest};
use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, difference};
use crate::props::spawn_mesh;

/// Nothing moves, and each shadow lies straight below its caster.
const NOON: [&str; 2] = ["sprite=[]", "sun.elevation=90"];

fn sheet(facing: Vec3) -> Mesh {
    Plane3d::new(facing, Vec2::splat(0.6)).into()
}

fn spawn_aloft(game: &mut Game, mesh: impl Into<Mesh>, x: f32) -> Entity {
    spawn_mesh(game.world(), mesh, Color::WHITE, Transform::from_xyz(x, 2.0, 0.0))
}

/// Whether each point is in shade in the next frame.
fn shade_at<const N: usize>(game: &mut Game, points: [Vec3; N]) -> [bool; N] {
    let (picture, camera) = (game.grey(), game.camera());
    let (camera, placed) = camera.components::<(&Camera, &GlobalTransform)>();
    let pixel = |at| camera.world_to_viewport(placed, at).unwrap().as_uvec2();
    points.map(|at| picture[pixel(at).into()][0] < 128)
}

#[test]
fn a_roof_that_faces_down_casts_as_its_mesh_and_material_now_are() {
    let mut game = Game::new();
    let roof = spawn_aloft(game.set(&pose(YARD, &NOON)), sheet(Vec3::NEG_Y), 0.0);
    assert_eq!(shade_at(&mut game, [Vec3::ZERO]), [true], "Bevy's default material");
    type Change = fn(&mut EntityWorldMut);
    let changes: [(&str, bool, Change); 5] = [
        ("unlit", false, |roof| material_of(roof).unlit = true),
        ("lit again", true, |roof| material_of(roof).unlit = false),
        ("mirrored, as a glTF node is", true, |roof| {
            roof.get_mut::<Transform>().unwrap().scale.x = -1.0;
            material_of(roof).cull_mode = Some(Face::Front);
        }),
        ("a shell that culls its fronts", false, |roof| {
            roof.get_mut::<Transform>().unwrap().scale = vec3(-1.0, -1.0, 1.0);
        }),
        ("one that only the GPU keeps", true, |roof| {
            let mut mesh = sheet(Vec3::NEG_Y);
            mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
            let mesh = Mesh3d(roof.resource_mut::<Assets<Mesh>>().add(mesh));
            roof.insert((mesh, Transform::from_xyz(0.0, 2.0, 0.0)));
            material_of(roof).cull_mode = Some(Face::Back);
        }),
    ];
    for (what, casts, change) in changes {
        change(&mut game.world().entity_mut(roof));
        assert_eq!(shade_at(&mut game, [Vec3::ZERO]), [casts], "{what}");
    }
}

/// Nothing about the shell itself changes, and the body is no caster, so the cache must be told.
#[test]
fn a_room_becomes_an_outline_once_a_body_fills_it() {
    let mut game = Game::new();
    let shell = Mesh::from(Cuboid::new(1.2, 1.2, 1.2)).with_inverted_winding().unwrap();
    let shell = spawn_aloft(game.set(&pose(YARD, &NOON)), shell, 0.0);
    game.world().entity_mut(shell).insert(Transform::from_xyz(0.0, 0.55, 0.0));
    game.color();
    rest(&mut game, 12);
    assert_eq!(shade_at(&mut game, [Vec3::ZERO]), [true], "a room");
    assert_eq!(game.reused_map_count(), 1);
    let body = spawn_aloft(&mut game, Cuboid::new(1.1, 1.1, 1.1), 0.0);
    game.world().entity_mut(body).insert((Transform::from_xyz(0.0, 0.55, 0.0), Visibility::Hidden));
    assert_eq!(shade_at(&mut game, [Vec3::ZERO]), [false], "an outline");
}

#[test]
fn a_shadow_stays_while_its_other_side_compiles_and_the_cache_gets_both() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    let roof = spawn_aloft(game.set(&pose(YARD, &NOON)), Cuboid::new(1.2, 0.1, 1.2), 0.0);
    game.color();
    let mut both = sheet(Vec3::Y);
    both.merge(&sheet(Vec3::NEG_Y).translated_by(-2.0 * Vec3::X)).unwrap();
    // A newcomer counts as still at once, and so is kept from its first frames on.
    game.world().despawn(roof);
    spawn_aloft(&mut game, both, 0.0);
    let mut frames = 0;
    game.run_while(|game| {
        let [under_front, under_back] = shade_at(game, [Vec3::ZERO, -2.0 * Vec3::X]);
        assert!(under_front, "its shadow is missing from frame {frames}");
        frames += 1;
        !under_back
    });
    assert!(frames > 1, "the copy was ready at once");
    rest(&mut game, 12);
    assert_eq!(shade_at(&mut game, [-2.0 * Vec3::X]), [true]);
    assert_eq!((game.reused_map_count(), times_logged("ERROR")), (1, 0));
}

#[test]
fn a_light_that_standee_has_no_part_in_keeps_bevys_one_side() {
    let mut game = Game::new();
    let lamp = "light=[{ kind = 'point', position = [0, 4, 0], intensity = 9, shadow = true }]";
    game.set_lit(&pose(YARD, &[NOON[0], NOON[1], lamp]));
    let roof = spawn_aloft(&mut game, sheet(Vec3::NEG_Y), 0.0);
    let ours = game.color();
    game.sun().remove::<SunShadow>();
    let stock = game.loading().color();
    assert!(difference(&ours, &stock) > 200);
    game.world().despawn(roof);
    assert_same(&game.color(), &stock, "a roof that Bevy doesn't see");
}
