//! Shadows hold under each of a camera's options.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::visibility::NoCpuCulling;
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::occlusion_culling::OcclusionCulling;
use bevy::render::view::NoIndirectDrawing;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_traced, difference, error_share, pixels_of, traced};

/// The yard, with maps of their own for the post and the hero.
const CLOSE_UPS: [&str; 2] =
    ["mesh.1.unique_shadow={ resolution = 256 }", "sprite.0.unique_shadow={ resolution = 256 }"];

fn check(what: &str, options: impl Bundle) {
    let (mut game, yard) = (Game::new(), pose(YARD, &CLOSE_UPS));
    game.set(&yard).camera().insert(options);
    assert_traced(&game.grey(), &yard, what);
}

#[test]
fn with_msaa_and_every_prepass() {
    check("msaa", (Msaa::Sample4, DepthPrepass, NormalPrepass, MotionVectorPrepass));
}

#[test]
fn with_occlusion_culling() {
    check("occlusion culling", (DepthPrepass, OcclusionCulling));
}

#[test]
fn without_indirect_draws_or_clusters() {
    let (mut game, yard) = (Game::new(), pose(YARD, &CLOSE_UPS));
    game.world().resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
    game.set(&yard).camera().insert(NoIndirectDrawing);
    assert_traced(&game.grey(), &yard, "clusters from the CPU");
    game.camera().insert(ClusterConfig::None);
    assert_traced(&game.grey(), &yard, "no clusters");
}

#[test]
fn a_prepass_changes_no_pixel() {
    let mut game = Game::new();
    let plain = game.set_lit(&pose(YARD, &["sprite.0.billboard='full'"])).color();
    game.camera().insert(DepthPrepass);
    assert_eq!(difference(&game.color(), &plain), 0);
}

#[test]
fn taa_leaves_no_trail_behind_a_walker() {
    let mut game = Game::new();
    let walked =
        |step: u8| pose(YARD, &[&format!("sprite.0.position=[{}, 0, 1.6]", 0.1 * f32::from(step))]);
    game.set(&walked(0)).camera().insert(TemporalAntiAliasing::default());
    for step in 0..8 {
        game.set(&walked(step)).grey();
    }
    for _ in 0..8 {
        game.set(&walked(8)).grey();
    }
    assert_traced(&game.grey(), &walked(8), "taa");
}

#[test]
fn split_screen_cameras_of_both_kinds() {
    let second = "split_screen=[{ position = [-8, 6, 1], target = [0, 0.6, 0], height = 9 }]";
    let yard = pose(YARD, &[CLOSE_UPS[0], CLOSE_UPS[1], second, "camera.fov=55"]);
    assert_traced(&Game::new().set(&yard).grey(), &yard, "split screen");
}

#[test]
fn the_single_map_follows_the_cameras_target() {
    let mut game = Game::new();
    let yard = pose(YARD, &["sun.shadow.distance=5"]);
    game.set(&yard).camera().remove::<ShadowTarget>();
    assert_traced(&game.grey(), &yard, "the default target");
    let far_away = game.world().spawn(Transform::from_xyz(40.0, 0.0, 0.0)).id();
    game.camera().insert(ShadowTarget::Entity(far_away));
    assert!(game.grey().pixels().all(|pixel| pixel[0] == 255));
    game.world().despawn(far_away);
    assert_traced(&game.grey(), &yard, "a target that is gone");
}

#[test]
fn meshes_that_the_gpu_culls_cast_into_maps_made_later() {
    let mut game = Game::new();
    game.set(&pose(YARD, &[])).part(1).insert(NoCpuCulling);
    game.grey();
    let yard = pose(YARD, &CLOSE_UPS);
    game.set(&yard).camera().insert(CameraCut);
    assert_traced(&game.grey(), &yard, "no cpu culling");
}

#[test]
fn the_measure_fails_a_picture_with_a_shadow_missing() {
    let yard = pose(YARD, &[]);
    let without = traced(&pose(YARD, &["sprite.0.caster='none'"]));
    assert!(error_share(&without, &traced(&yard)) > 0.05);
    assert!(pixels_of(&yard, 2).len() > 500);
}
