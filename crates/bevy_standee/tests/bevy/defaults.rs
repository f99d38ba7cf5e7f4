//! `SunShadow::default()` under a game's own camera, which names no target.

use std::time::Duration;

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::{CascadeShadowConfig, Cascades, DirectionalLightShadowMap, NotShadowReceiver};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_standee::ShadowPlans;
use bevy_standee::prelude::*;

use crate::field::material_of;
use crate::game::{Game, YARD, pose};
use crate::measure::assert_traced;
use crate::props::spawn_mesh;

const FITTED: &str = "sun.shadow={ resolution = 1024 }";
const WIDE: &str = "mesh.0.size=[600, 600]";

#[test]
fn near_shadows_are_no_coarser_than_bevys_own_on_raised_ground() {
    let mut game = Game::new();
    let hero = vec3(0.0, 30.0, 0.0);
    for eye in [[0.0, 8.0, 0.5], [0.0, 5.0, 6.0], [0.0, 1.0, 7.0], [0.6, 2.0, 2.5], [0.0, 1.7, 3.0]]
    {
        let position = hero + Vec3::from(eye);
        let camera = format!("camera={{ position = {position}, target = [0, 31, 0], fov = 45 }}");
        game.set(&pose(YARD, &[&camera, "sun.shadow={}", WIDE, "mesh.0.position=[0, 30, 0]"]));
        game.camera().remove::<ShadowTarget>().insert(CameraCut);
        game.world().insert_resource(DirectionalLightShadowMap::default());
        let light = DirectionalLight { shadow_maps_enabled: true, ..default() };
        let stock = game.world().spawn((light, CascadeShadowConfig::default())).id();
        // The main world alone, since nothing need be drawn.
        (0..2).for_each(|_| game.world().run_schedule(PostUpdate));

        let (camera, sun) = (game.camera().id(), game.sun().id());
        let world = game.world();
        let bevys = world.get::<Cascades>(stock).unwrap().cascades[&camera][0].texel_size;
        let plan = world.resource::<ShadowPlans>().get(camera, sun).unwrap();
        let ours = plan.texel_size_at(hero);
        assert!(ours.is_some_and(|ours| ours <= bevys), "{ours:?} against {bevys} from {eye:?}");
        world.despawn(stock);
    }
}

#[test]
fn cameras_with_different_numbers_of_maps_share_a_sun() {
    let eye_level = "{ position = [-4, 2.5, 5], target = [0, 0.6, 0], fov = 60 }";
    let overhead = "{ position = [0, 9, 5], target = [0, 0.6, 0], height = 9 }";
    let mut game = Game::new();
    for [first, second] in [[eye_level, overhead], [overhead, eye_level]] {
        let cameras = [format!("camera={first}"), format!("split_screen=[{second}]")];
        let yard = pose(YARD, &[FITTED, WIDE, &cameras[0], &cameras[1]]);
        assert_traced(&game.set(&yard).grey(), &yard, "unlike cameras");
    }
}

#[test]
fn ground_that_has_no_bounds_receives() {
    let (mut game, yard) =
        (Game::new(), pose(YARD, &[FITTED, "sun.elevation=12", "mesh.1.visible=false"]));
    game.set(&yard).part(0).insert(NoFrustumCulling);
    assert_traced(&game.grey(), &yard, "no bounds");
}

#[test]
fn an_orthographic_camera_sees_shadows_behind_itself() {
    let camera = "camera={ position = [0, 5, 8], target = [0, 0.6, 0], height = 6 }";
    let (mut game, yard) = (Game::new(), pose(YARD, &[FITTED, camera]));
    let mut camera = game.set(&yard).camera();
    let mut placed = camera.get_mut::<Transform>().unwrap();
    placed.translation = placed.translation + 15.0 * placed.forward();
    if let Projection::Orthographic(lens) = &mut *camera.get_mut::<Projection>().unwrap() {
        lens.near = -100.0;
    }
    assert_traced(&game.grey(), &yard, "a negative near plane");
}

#[test]
fn a_backdrop_takes_texels_only_while_it_shows_shadows() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [(&str, Change, Change); 7] = [
        ("unlit", |sea| material_of(sea).unlit = true, |sea| material_of(sea).unlit = false),
        (
            "hidden",
            |sea| _ = sea.insert(Visibility::Hidden),
            |sea| _ = sea.insert(Visibility::Visible),
        ),
        (
            "no receiver",
            |sea| _ = sea.insert(NotShadowReceiver),
            |sea| _ = sea.remove::<NotShadowReceiver>(),
        ),
        (
            "on a layer",
            |sea| _ = sea.insert(RenderLayers::layer(3)),
            |sea| _ = sea.remove::<RenderLayers>(),
        ),
        ("disabled", |sea| _ = sea.insert(Disabled), |sea| _ = sea.remove::<Disabled>()),
        (
            "undrawn",
            |sea| _ = sea.insert(MeshShadows::from(Cast::Only)),
            |sea| _ = sea.remove::<MeshShadows>(),
        ),
        (
            "overhead",
            |sea| sea.get_mut::<Transform>().unwrap().translation.y = 600.0,
            |sea| sea.get_mut::<Transform>().unwrap().translation.y = -60.0,
        ),
    ];
    let mut game = Game::new();
    game.set(&pose(YARD, &[FITTED]));
    let texel_sizes = |game: &mut Game| {
        game.camera().insert(CameraCut);
        game.update();
        let (camera, sun) = (game.camera().id(), game.sun().id());
        let plan = game.world().resource::<ShadowPlans>().get(camera, sun).unwrap();
        Vec::from_iter(plan.maps().iter().map(|map| map.texel_size()))
    };
    let alone = texel_sizes(&mut game);
    let sea = Plane3d::default().mesh().size(900.0, 900.0);
    let sea = spawn_mesh(game.world(), sea, Color::WHITE, Transform::from_xyz(0.0, -60.0, 0.0));
    let with_sea = texel_sizes(&mut game);
    assert_ne!(with_sea, alone);
    for (what, change, undo) in changes {
        change(&mut game.world().entity_mut(sea));
        assert_eq!(texel_sizes(&mut game), alone, "{what}");
        undo(&mut game.world().entity_mut(sea));
        assert_eq!(texel_sizes(&mut game), with_sea, "no longer {what}");
    }
    game.world().despawn(sea);
    assert_eq!(texel_sizes(&mut game), alone);
}

#[test]
fn maps_fade_by_the_real_clock_while_the_game_is_paused() {
    let mut game = Game::new();
    let from = |eye: &str| {
        let camera = format!("camera={{ position = {eye}, target = [0, 1, 0], fov = 45 }}");
        pose(YARD, &["sun.shadow={ resolution = 256 }", WIDE, &camera])
    };
    game.set(&from("[0, 1.7, 3]")).update();
    game.world().resource_mut::<Time<Virtual>>().pause();
    let frame = Duration::from_millis(100);
    game.set(&from("[0, 3, 0.5]"))
        .world()
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    let counts = [(); 7].map(|()| {
        game.update();
        let (camera, sun) = (game.camera().id(), game.sun().id());
        game.world().resource::<ShadowPlans>().get(camera, sun).unwrap().maps().len()
    });
    assert!(counts[2] > 1 && counts[6] == 1, "{counts:?}");
}
