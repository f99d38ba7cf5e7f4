//! Lamps' bearers, a moon, and blobs, as a game sets them up.

use bevy::light::Atmosphere;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy_standee::ShadowPlans;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced, assert_within, difference};
use crate::props::spawn_mesh;

#[test]
fn a_lamp_ignores_the_sprite_that_carries_it_unless_told_not_to() {
    let lamp = |ignores: &str| {
        let light = format!(
            "light=[{{ kind = 'point', position = [0, 1, 2.8], shadow = true, ignores = [{ignores}] }}]"
        );
        pose(YARD, &["sprite.0.name=hero", "sun.elevation=-10", &light])
    };
    let mut game = Game::new();
    let [ignoring, blocked] = ["'hero'", ""].map(|ignores| game.set_lit(&lamp(ignores)).color());
    assert!(difference(&ignoring, &blocked) > 1000);
    let (lamp, hero) = (game.poser.lamps[0], game.sprite(0).id());
    let carried = (ChildOf(hero), Transform::from_xyz(0.0, 1.0, 2.8 - 1.6));
    game.world().entity_mut(lamp).insert(carried);
    assert_same(&game.color(), &blocked, "told to ignore nothing");
    game.world().entity_mut(lamp).remove::<LampIgnores>();
    assert_same(&game.color(), &ignoring, "a carried lamp");
}

#[test]
fn of_a_sun_and_a_moon_only_the_one_that_is_up_is_planned_and_lit() {
    let (day, night) = (pose(YARD, &[]), pose(YARD, &["sun.azimuth=-60"]));
    let mut game = Game::without_msaa();
    let alone = game.set_lit(&day).color();
    let toward = |pose: &standee_scene::Pose, sign: f32| {
        Transform::default().looking_to(-sign * Vec3::from(pose.sun.toward_sun), Vec3::Y)
    };
    let moon = game.world().spawn((SunShadow::from(night.sun), toward(&night, -1.0))).id();
    assert_same(&game.color(), &alone, "a moon that has set");
    let (camera, sun) = (game.camera().id(), game.sun().id());
    let in_use = |game: &mut Game| {
        let world = game.world();
        [sun, moon].map(|light| {
            let is_planned = world.resource::<ShadowPlans>().get(camera, light).is_some();
            (is_planned, world.get::<ViewVisibility>(light).unwrap().get())
        })
    };
    assert_eq!(in_use(&mut game), [(true, true), (false, false)]);

    game.set(&day).grey();
    game.sun().insert(toward(&day, -1.0));
    game.world().entity_mut(moon).insert(toward(&night, 1.0));
    game.update();
    assert_traced(
        &image::DynamicImage::from(game.last_picture()).into_luma8(),
        &night,
        "the moon's first frame",
    );
    assert_eq!(in_use(&mut game), [(false, false), (true, true)]);
}

#[test]
fn a_sun_that_has_just_set_lights_the_sky_and_nothing_else() {
    let mut game = Game::new();
    let target = game.offscreen.target([48, 32]);
    let world = game.world();
    world.insert_resource(GlobalAmbientLight::NONE);
    let air = world.add_asset(ScatteringMedium::earth(16, 16));
    world.spawn(Atmosphere::earth(air));
    let coarse = AtmosphereSettings {
        transmittance_lut_size: uvec2(64, 32),
        multiscattering_lut_size: uvec2(4, 4),
        sky_view_lut_size: uvec2(32, 32),
        aerial_view_lut_size: uvec3(4, 4, 4),
        ..default()
    };
    let westward = Transform::from_xyz(0.0, 2.0, 0.0).looking_to(vec3(-1.0, 0.2, 0.0), Vec3::Y);
    world.spawn((Camera3d::default(), Msaa::Off, coarse, target, westward));
    // It hangs where only a light from below the horizon would reach the side that is seen.
    let ceiling = Transform::from_xyz(-2.0, 3.2, 0.0);
    spawn_mesh(world, Cuboid::new(1.0, 0.01, 4.0), Color::WHITE, ceiling);
    let toward_sun = vec3(-1.0, -0.02, 0.0);
    let light = |illuminance, toward: Vec3| {
        let shadow = SunShadow { resolution: 256, ..default() };
        let placed = Transform::default().looking_to(-toward, Vec3::Y);
        (DirectionalLight { illuminance, ..default() }, shadow, placed)
    };
    world.spawn(light(100_000.0, toward_sun));
    let twilight = game.color();
    assert!(twilight[(24, 20)][0] > 60, "the sky is {:?}", twilight[(24, 20)]);
    game.world().spawn(light(0.01, -toward_sun));
    assert_within(&game.loading().color(), &twilight, 1, "twilight under a faint moon");
}

#[test]
fn a_blob_passes_its_owners_boots_and_stops_at_a_large_floor() {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]"]));
    let world = game.world();
    let boots = Mesh3d(world.add_asset(Cuboid::new(0.4, 0.1, 0.4)));
    world.spawn((Blob::default(), Transform::from_xyz(-3.0, 3.0, 2.0), children![boots]));
    let deck = Mesh3d(world.add_asset(Plane3d::default().mesh().size(8.0, 8.0).subdivisions(60)));
    let deck = world.spawn((deck, Transform::from_xyz(0.0, 2.0, 0.0))).id();
    let reach = |game: &mut Game| {
        game.grey();
        let (camera, sun) = (game.camera().id(), game.sun().id());
        game.world().resource::<ShadowPlans>().get(camera, sun).unwrap().blobs()[0].reach
    };
    assert!((1.0..1.4).contains(&reach(&mut game)));
    game.world().despawn(deck);
    assert!((3.0..3.7).contains(&reach(&mut game)));
}

#[test]
fn too_many_blobs_in_view_are_warned_of_once() {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]"]));
    let mut add_blobs = |count: u8, z: f32| {
        let placed = |index| Transform::from_xyz(f32::from(index) / 20.0 - 1.0, 0.0, z);
        game.world().spawn_batch((0..count).map(|index| (Blob::default(), placed(index))));
        game.grey();
        game.grey();
        times_logged("blobs are in view")
    };
    assert_eq!([add_blobs(32, 0.0), add_blobs(9, 50.0), add_blobs(1, 1.0)], [0, 0, 1]);
}
