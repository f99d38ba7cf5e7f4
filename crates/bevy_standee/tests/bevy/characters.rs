//! Unique shadows on what Bevy itself loads and animates, and at Bevy's limits.

use bevy::prelude::*;
use bevy::render::settings::{WgpuLimits, WgpuSettings};
use bevy_standee::diagnostics::MAPS;
use bevy_standee::prelude::*;
use standee_trace::{EdgeWidth, Tracer};

use crate::game::{Game, SIZE, STRAP, YARD, pose, scene_of, times_logged};
use crate::measure::assert_traced;

#[test]
fn a_gltf_scenes_map_follows_its_skinned_pose() {
    const CHEST: &str = r#"
        camera = { position = [0.2, 1.5, 3], target = [0, 1.45, 0], fov = 14 }
        sun = { azimuth = -50, elevation = 47, shadow = { resolution = 256, distance = 3000, cascades = 4 } }
        mesh = [{ file = "art/knight.glb", animation = "Salute", unique_shadow = { filter = "soft" } }]
    "#;
    let scene = scene_of(CHEST, &[]);
    let mut game = Game::without_msaa();
    game.set(&pose(CHEST, &["mesh=[]"]));
    let model: Handle<Gltf> = game.load_asset("knight.glb");
    let gltf = game.world().resource::<Assets<Gltf>>().get(&model).unwrap();
    let root = WorldAssetRoot(gltf.scenes[0].clone());
    let (graph, clip) = AnimationGraph::from_clip(gltf.named_animations["Salute"].clone());
    let shadow = UniqueShadow { filter: Filter::Soft, ..default() };
    let root = game.world().spawn((root, shadow)).id();
    game.grey();
    let world = game.world();
    let player = world.query_filtered::<Entity, With<AnimationPlayer>>().single(world).unwrap();
    let graph = AnimationGraphHandle(world.add_asset(graph));
    world.entity_mut(player).insert(graph);
    game.grey();

    let salute_at = |seconds: f32, game: &mut Game| {
        let mut player = game.world().get_mut::<AnimationPlayer>(player).unwrap();
        player.play(clip).pause().set_seek_time(seconds);
        game.camera().insert(CameraCut);
        game.grey()
    };
    // The share of the knight's pixels over 3 mm from a true edge that are wrong.
    let wrong_share = |seconds: f32, game: &mut Game| {
        let (rendered, pose) = (salute_at(seconds, game), scene.pose(seconds));
        let errors = Tracer::new(&pose, SIZE).compare(&rendered, EdgeWidth::Meters(0.003));
        errors.total.wrong_share()
    };
    let with_map = [0.0, 1.2].map(|seconds| wrong_share(seconds, &mut game));
    game.world().entity_mut(root).remove::<UniqueShadow>();
    let limit = (wrong_share(1.2, &mut game) / 10.0).min(0.01);
    assert!(with_map.iter().all(|&share| share < limit), "{with_map:?} against {limit}");
}

#[test]
fn a_map_that_is_off_costs_no_pass() {
    let mut game = Game::new();
    game.set(&pose(STRAP, &[])).grey();
    assert_eq!(game.diagnostic(&MAPS), Some(7.0), "four cascades, and its three");
    game.root(0).get_mut::<UniqueShadow>().unwrap().max_distance = Some(1.0);
    game.grey();
    assert_eq!(game.diagnostic(&MAPS), Some(7.0), "it fades first");
    for _ in 0..30 {
        game.update();
    }
    assert_eq!(game.diagnostic(&MAPS), Some(4.0));
}

#[test]
fn past_the_devices_limits_it_warns_once_and_uses_the_suns_map() {
    let small_device = WgpuSettings {
        constrained_limits: Some(WgpuLimits {
            max_texture_array_layers: 18,
            max_texture_dimension_2d: 2048,
            // Bevy uses these wherever the adapter has the features, whatever the limits.
            max_binding_array_elements_per_shader_stage: u32::MAX,
            max_binding_array_sampler_elements_per_shader_stage: u32::MAX,
            max_immediate_size: u32::MAX,
            ..default()
        }),
        ..default()
    };
    let mut game = Game::with(small_device, StandeePlugin);
    let yard = pose(
        YARD,
        &[
            "mesh.1.unique_shadow={ resolution = 4096, activation = 'on' }",
            "sprite.0.unique_shadow={ resolution = 256 }",
            "sprite.1.unique_shadow={ resolution = 256 }",
        ],
    );
    for _ in 0..3 {
        assert_traced(&game.set(&yard).grey(), &yard, "past the limits");
    }
    assert_eq!(game.diagnostic(&MAPS), Some(3.0));
    assert_eq!(times_logged("the device has no map so large"), 1);
    assert_eq!(times_logged("has no more layers"), 1);
}
