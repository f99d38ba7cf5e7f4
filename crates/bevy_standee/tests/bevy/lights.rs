//! The sun beside Bevy's other lights and its fog.

use bevy::light::{FogVolume, VolumetricFog, VolumetricLight};
use bevy::prelude::*;
use bevy_standee::prelude::*;
use image::{GrayImage, Luma};

use crate::game::{Game, YARD, pose};
use crate::measure::{
    assert_close, assert_same, clear_pixels, difference, mean, pixels_of, traced,
};
use crate::stock::use_bevys_cascades;

#[test]
fn each_of_two_suns_casts_its_own_shadows() {
    let close_up = "sprite.0.unique_shadow={ resolution = 256 }";
    let first = pose(YARD, &["sun.shadow.strength=0.5", close_up]);
    let second = pose(YARD, &["sun.shadow.strength=0.7", "sun.azimuth=-110", close_up]);
    let mut game = Game::new();
    let placed = Transform::default().looking_to(-Vec3::from(second.sun.toward_sun), Vec3::Y);
    game.set(&first).world().spawn((SunShadow::from(second.sun), placed));
    // A light with no shadows comes before both in Bevy's list.
    game.world().spawn(DirectionalLight::default());
    let [first, second] = [&first, &second].map(traced);
    let both = GrayImage::from_fn(first.width(), first.height(), |x, y| {
        Luma([(u16::from(first[(x, y)][0]) * u16::from(second[(x, y)][0]) / 255) as u8])
    });
    assert_close(&game.grey(), &both, "two suns");
}

#[test]
fn a_sprite_casts_under_a_lantern_and_does_not_darken_itself() {
    const NIGHT: &str = r#"
        camera = { position = [0, 5, 8], target = [0, 0.6, 0] }
        sun = { azimuth = 0, elevation = -20 }
        ambient = { intensity = 0 }
        mesh = [{ shape = "plane", size = [12, 12] }]
        sprite = [{ image = "art/hero.png", frame_size = [24, 32] }]
    "#;
    let mut game = Game::without_msaa();
    for lamp in [vec3(3.0, 3.0, 0.0), vec3(-1.5, 3.0, -2.5), vec3(1.0, 1.2, 0.8)] {
        for kind in
            ["kind = 'point'".into(), format!("kind = 'spot', angle = 60, direction = {}", -lamp)]
        {
            let lit_by = |shadow: bool| {
                let light = format!(
                    "light=[{{ {kind}, position = {lamp}, intensity = 8, range = 20, shadow = {shadow} }}]"
                );
                pose(NIGHT, &[&light])
            };
            let [without, with] = [false, true].map(|shadow| game.set_lit(&lit_by(shadow)).grey());
            let darkened =
                |pixel: &&(u32, u32)| with[**pixel][0].saturating_add(2) < without[**pixel][0];
            let sprite = pixels_of(&lit_by(true), 1);
            assert!(mean(&with, &sprite) > 30.0, "{kind} at {lamp} lights the sprite");
            assert_eq!(sprite.iter().filter(darkened).count(), 0, "{kind} at {lamp}");

            // The ground behind the sprite's chest, seen from the lamp.
            let chest = Vec3::Y * 0.6;
            let behind = lamp + (chest - lamp) * lamp.y / (lamp.y - chest.y);
            let camera = game.camera();
            let (view, placed) = camera.components::<(&Camera, &GlobalTransform)>();
            let pixel = view.world_to_viewport(placed, behind).unwrap().as_uvec2().into();
            if !sprite.contains(&pixel) {
                assert!(with[pixel][0] < without[pixel][0] / 4, "{kind} at {lamp} casts");
            }
        }
    }
}

#[test]
fn lamps_own_maps_are_unchanged_beside_unique_shadows() {
    let lamps = r#"light=[
        { kind = "point", position = [1.2, 1.5, 0.5], shadow = true },
        { kind = "spot", position = [-3, 3, 0], direction = [1, -1, 0], intensity = 9 },
        { kind = "spot", position = [5, 3, 0], direction = [-1, -1, -0.3], intensity = 9, shadow = true },
    ]"#;
    let mut game = Game::new();
    game.set_lit(&pose(YARD, &[lamps, "sun.intensity=0"]));
    game.sun().get_mut::<DirectionalLight>().unwrap().shadow_maps_enabled = false;
    let alone = game.color();
    let close_up = "mesh.1.unique_shadow={ resolution = 1024, activation = 'on', lamps = 0 }";
    game.set_lit(&pose(YARD, &[lamps, "sun.intensity=0", close_up, "sun.shadow.cascades=3"]));
    assert_same(&game.color(), &alone, "lamps");
    let unshadowed =
        game.set_lit(&pose(YARD, &[&lamps.replace("true", "false"), "sun.intensity=0"]));
    assert!(difference(&unshadowed.color(), &alone) > 500);
}

#[test]
fn volumetric_fog_is_shaded_as_by_bevys_own_cascades() {
    // Black surfaces leave only the fog to be seen. A roof shades the half of it below.
    const HALL: &str = r#"
        camera = { position = [0, 1.5, 8], target = [0, 1.5, 0], fov = 25 }
        sun = { azimuth = 0, elevation = 89, shadow = { resolution = 256, distance = 14 } }
        ambient = { intensity = 0 }
        mesh = [
            { shape = "box", size = [9, 9, 0.1], position = [0, 1, -4], color = [0, 0, 0] },
            { shape = "box", size = [4, 0.1, 7], position = [-2, 5, 0], color = [0, 0, 0] },
        ]
    "#;
    let mut game = Game::new();
    let fog = VolumetricFog { ambient_intensity: 0.0, step_count: 16, ..default() };
    game.set_lit(&pose(HALL, &[])).camera().insert(fog);
    game.sun().insert(VolumetricLight);
    let volume = FogVolume { light_intensity: 30.0, ..default() };
    game.world().spawn((volume, Transform::from_xyz(0.0, 1.5, 0.0).with_scale(Vec3::splat(5.0))));
    use_bevys_cascades(&mut game, 16.0, 256);
    let stock = game.grey();
    assert!(stock[(150, 72)][0] > 60 && stock[(40, 72)][0] < 10);
    let close_up = "mesh.1.unique_shadow={ resolution = 512, activation = 'on' }";
    for settings in [&[][..], &[close_up, "sun.shadow.cascades=3"]] {
        game.set_lit(&pose(HALL, settings)).camera().insert(CameraCut);
        assert_close(&game.grey(), &stock, "volumetric fog");
    }
}

#[test]
fn fog_scatters_the_sun_only_over_sunlit_surfaces() {
    let ground_to_the_edges = "mesh.0.size=[60, 60]";
    let yard = pose(YARD, &["sun={ azimuth = 170, elevation = 30 }", ground_to_the_edges]);
    let mut game = Game::new();
    let mut foggy = |scattering: f32| {
        game.set_lit(&yard).camera().insert(DistanceFog {
            color: Color::BLACK,
            directional_light_color: Color::WHITE.with_alpha(scattering),
            directional_light_exponent: 0.2,
            falloff: FogFalloff::Exponential { density: 0.1 },
        });
        game.grey()
    };
    let (plain, scattered) = (foggy(0.0), foggy(0.5));
    let glows = GrayImage::from_fn(plain.width(), plain.height(), |x, y| {
        Luma([255 * u8::from(scattered[(x, y)][0] > plain[(x, y)][0].saturating_add(8))])
    });
    assert_close(&glows, &traced(&yard), "scattered sunlight");
    let clear = game.set_lit(&yard).grey();
    let hero = pixels_of(&yard, 2);
    assert!(mean(&plain, &hero) < 0.8 * mean(&clear, &hero), "sprites are fogged");
}

#[test]
fn the_tint_colours_the_shade_of_meshes_and_sprites() {
    let yard = pose(YARD, &["sun.shadow.tint=[0, 0, 0.5]", "ambient.intensity=0"]);
    let (picture, shadow) = (Game::new().set_lit(&yard).color(), traced(&yard));
    let shaded: Vec<_> = clear_pixels(&shadow).filter(|&pixel| shadow[pixel][0] == 0).collect();
    for object in [0, 3] {
        let own = pixels_of(&yard, object);
        let colors: Vec<_> = shaded
            .iter()
            .filter(|pixel| own.contains(pixel))
            .map(|&pixel| picture[pixel])
            .collect();
        assert!(colors.len() > 20);
        let blue = colors.iter().filter(|color| color[0] == 0 && color[2] > 0);
        assert!(blue.count() > colors.len() * 9 / 10, "object {object}: {colors:?}");
    }
}
