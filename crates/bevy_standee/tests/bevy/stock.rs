//! What the plugin leaves to Bevy.

use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy_standee::prelude::*;
use image::RgbaImage;
use standee_scene::Pose;

use crate::game::{Game, STRAP, YARD, pose};
use crate::measure::{assert_close, assert_same, assert_traced, error_share, pixels_of, traced};

const LAMPS: &str = r#"light=[
    { kind = "point", position = [0, 1, 0], shadow = true },
    { kind = "spot", position = [4, 3, 0], direction = [-1, -1, -0.3], intensity = 9, shadow = true },
]"#;

/// Leaves the sun to Bevy's cascades.
pub fn use_bevys_cascades(game: &mut Game, maximum_distance: f32, size: usize) {
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 0.6 * maximum_distance,
        maximum_distance,
        ..default()
    };
    game.sun().remove::<SunShadow>().insert(cascades.build());
    game.world().insert_resource(DirectionalLightShadowMap { size });
}

/// Judges all but the post, whose back Bevy's own filter leaves for N·L to darken.
#[track_caller]
pub fn assert_yard_in_cascades(game: &mut Game, yard: &Pose, what: &str) {
    let (mut rendered, expected) = (game.grey(), traced(yard));
    for pixel in pixels_of(yard, 1) {
        rendered[pixel] = expected[pixel];
    }
    assert_close(&rendered, &expected, what);
}

/// Draws the yard's meshes with every kind of light, and fog that scatters the sun.
fn draw_without_components(game: &mut Game, is_deferred: bool) -> RgbaImage {
    if is_deferred {
        game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
    }
    game.set_lit(&pose(YARD, &["sprite=[]", LAMPS]));
    use_bevys_cascades(game, 16.0, 512);
    let mut camera = game.camera();
    camera.insert(DistanceFog {
        directional_light_color: Color::WHITE,
        directional_light_exponent: 0.5,
        ..default()
    });
    if is_deferred {
        camera.insert((DepthPrepass, DeferredPrepass));
    } else {
        camera.insert(Msaa::Sample4);
    }
    game.color()
}

#[test]
fn with_no_component_in_use_the_picture_is_stock_bevys() {
    for is_deferred in [false, true] {
        let stock = draw_without_components(&mut Game::with(default(), ()), is_deferred);
        let ours = draw_without_components(&mut Game::new(), is_deferred);
        assert!(stock.pixels().any(|pixel| pixel != &stock[(96, 100)]));
        assert_same(&ours, &stock, "no component");
    }
}

#[test]
fn sprites_cast_and_receive_in_bevys_own_cascades() {
    let mut game = Game::new();
    for sun in ["sun.azimuth=100", "sun.azimuth=160", "sun.elevation=70"] {
        let yard = pose(YARD, &[sun, "sun.shadow.distance=20"]);
        use_bevys_cascades(game.set(&yard), 16.0, 1024);
        game.camera().insert(CameraCut);
        assert_yard_in_cascades(&mut game, &yard, "sprites in cascades");
    }
}

#[test]
fn a_unique_shadow_sharpens_bevys_own_cascades() {
    let (mut game, strap) = (Game::new(), pose(STRAP, &[]));
    use_bevys_cascades(game.set(&strap), 300.0, 256);
    assert_traced(&game.grey(), &strap, "strap over cascades");
    game.root(0).remove::<UniqueShadow>();
    assert!(error_share(&game.grey(), &traced(&strap)) > 0.5);
}

#[test]
fn bevys_cascades_are_unchanged_away_from_a_unique_shadow() {
    let mut game = Game::new();
    let far_off = "mesh.0={ shape = 'box', size = [1, 1, 1], position = [0, 9, 30] }";
    let mut yard = pose(YARD, &["sprite=[]"]);
    yard.parts.extend(pose(YARD, &[far_off]).parts.drain(..1));
    yard.parts[2].object = 2;
    yard.names = ["ground", "post", "box"].map(String::from).into();
    use_bevys_cascades(game.set_lit(&yard), 16.0, 512);
    let before = game.color();
    game.root(2).insert(UniqueShadow { resolution: 512, activation: Activation::On, ..default() });
    assert_same(&game.color(), &before, "away from a character");
    assert_eq!(game.diagnostic(&bevy_standee::diagnostics::MAPS), Some(2.0));
}
