//! Entities and components come and go, and are saved and inspected.

use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy::render::render_phase::ViewBinnedRenderPhases;
use bevy::world_serialization::DynamicWorldBuilder;
use bevy_standee::diagnostics::*;
use bevy_standee::prelude::*;
use bevy_standee::{PackedFrames, StandeeGizmos};

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_traced, difference};
use crate::stock::use_bevys_cascades;

/// The entities of both worlds, and Bevy's shadow phases.
fn census(game: &mut Game) -> [usize; 3] {
    let [entities, phases] = game.in_render_world(|world| {
        let phases = world.resource::<ViewBinnedRenderPhases<Shadow>>();
        [world.entities().count_spawned() as usize, phases.len()]
    });
    [entities, phases, game.world().entities().count_spawned() as usize]
}

#[test]
fn all_that_is_added_can_be_taken_away() {
    let bare = pose(YARD, &["sprite=[]", "mesh.1.position=[2, 1, 1]"]);
    let mut game = Game::new();
    use_bevys_cascades(game.set_lit(&bare), 16.0, 256);
    let before = game.color();
    let counts = census(&mut game);
    let second = "split_screen=[{ position = [-8, 6, 1], target = [0, 0.6, 0] }]";
    let post = "mesh.1.unique_shadow={ resolution = 512 }";
    let hero = "sprite.0.unique_shadow={ resolution = 256 }";
    let ball = "mesh.1={ shape = 'sphere', size = 1, position = [-2, 0.5, -1] }";
    for settings in [
        &[post, hero, "sprite.0.blob=true"][..],
        &["sun.shadow.cascades=4", "sun.shadow.distance=20", hero],
        &[second, post, "camera.fov=55"],
        &[ball, "sprite.1.position=[-1, 0, -1]"],
    ] {
        let yard = pose(YARD, settings);
        assert_traced(&game.set(&yard).grey(), &yard, "after a change");
    }
    use_bevys_cascades(game.set_lit(&bare), 16.0, 256);
    game.color();
    assert_eq!(difference(&game.color(), &before), 0);
    assert_eq!(census(&mut game), counts);
    for path in [MAPS, SPRITES, SPRITE_BATCHES, MESH_CASTERS] {
        assert_eq!(game.diagnostic(&path), Some(0.0), "{path}");
    }
    assert!(game.world().resource::<PackedFrames>().is_empty());
}

#[test]
fn a_sun_or_camera_can_be_switched_off_or_replaced() {
    let (mut game, yard) =
        (Game::new(), pose(YARD, &["mesh.1.unique_shadow={ resolution = 256 }"]));
    game.set(&yard).grey();
    game.sun().insert(Visibility::Hidden);
    assert!(game.grey().pixels().all(|pixel| pixel[0] == 255));
    game.sun().insert(Visibility::Inherited);
    assert_traced(&game.grey(), &yard, "a sun shown again");

    game.camera().get_mut::<Camera>().unwrap().is_active = false;
    game.grey();
    assert_eq!(game.diagnostic(&MAPS), Some(0.0));
    assert_traced(&game.set(&yard).grey(), &yard, "a camera woken again");

    let counts = census(&mut game);
    for _ in 0..3 {
        for entity in [game.poser.suns[0], game.poser.cameras[0]] {
            game.world().despawn(entity);
        }
        (game.poser.suns, game.poser.cameras) = default();
        assert_traced(&game.set(&yard).grey(), &yard, "a new sun and camera");
    }
    assert_eq!(census(&mut game), counts);
}

#[test]
fn a_saved_scene_keeps_every_component() {
    let mut game = Game::new();
    let world = game.world();
    let components = (
        Standee {
            directions: Some(Directions::new([Side::Up, Side::Left], 3)),
            caster: Some(Caster::AsDrawn),
            ..default()
        },
        Blob { radius: 2.0, ..default() },
        UniqueShadow { focus: Focus::around("head", 0.3), ..default() },
        SunShadow { filter: Filter::Pcss, ..default() },
        ShadowDebugView::Coverage,
        SunCookie { size: 7.0, ..default() },
    );
    let hero = world.spawn(components).id();
    let camera = world.spawn(ShadowTarget::Entity(hero)).id();
    let registry = world.resource::<AppTypeRegistry>().clone();
    let saved = DynamicWorldBuilder::from_world(world, &registry.read())
        .deny_all()
        .allow_component::<Standee>()
        .allow_component::<Blob>()
        .allow_component::<SunCookie>()
        .allow_component::<UniqueShadow>()
        .allow_component::<SunShadow>()
        .allow_component::<ShadowDebugView>()
        .allow_component::<ShadowTarget>()
        .extract_entities([hero, camera].into_iter())
        .build();
    let mut copies = EntityHashMap::default();
    saved.write_to_world(world, &mut copies).unwrap();

    let copy = world.entity(copies[&hero]);
    type Saved<'a> = (
        &'a Standee,
        &'a Blob,
        &'a UniqueShadow,
        &'a SunShadow,
        &'a ShadowDebugView,
        &'a SunCookie,
    );
    assert_eq!(copy.components::<Saved>(), world.entity(hero).components::<Saved>());
    assert_eq!(world.get(copies[&camera]), Some(&ShadowTarget::Entity(copies[&hero])));
}

#[test]
fn diagnostics_give_the_maps_counts_and_gpu_time() {
    let mut game = Game::with(default(), (StandeePlugin, RenderDiagnosticsPlugin));
    game.set(&pose(YARD, &[]));
    for _ in 0..4 {
        game.grey();
    }
    assert_eq!(game.diagnostic(&MAPS), Some(1.0));
    assert_eq!(game.diagnostic(&MAP_MEMORY), Some(1.0));
    assert_eq!(game.diagnostic(&MESH_CASTERS), Some(2.0));
    assert!(game.diagnostic(&SHADOW_GPU_TIME) > Some(0.0));
}

#[test]
fn gizmos_and_the_coverage_view_show_a_characters_map() {
    let yard = pose(YARD, &["mesh.1.unique_shadow={ resolution = 256 }"]);
    let mut game = Game::new();
    let plain = game.set_lit(&yard).color();
    let mut gizmos = game.world().resource_mut::<GizmoConfigStore>();
    let (_, outlines) = gizmos.config_mut::<StandeeGizmos>();
    (outlines.maps, outlines.foci) = (true, true);
    // Bevy takes some frames to show a first gizmo.
    assert!(difference(&game.loading().color(), &plain) > 200);

    game.camera().insert(ShadowDebugView::Coverage);
    let coverage = game.color();
    let is_reddest = |object| {
        let pixels = crate::measure::pixels_of(&yard, object);
        let red = pixels.iter().filter(|&&pixel| coverage[pixel][0] > coverage[pixel][1]);
        2 * red.count() > pixels.len()
    };
    assert!(is_reddest(1) && !is_reddest(2));
}
