//! The code that the viewer copies for Bevy, run as a game. A test of the `standee` program keeps
//! these modules equal to what it copies.

#[rustfmt::skip]
mod closeup;
#[rustfmt::skip]
mod demo;
#[rustfmt::skip]
mod gallery;
#[rustfmt::skip]
mod night;
#[rustfmt::skip]
mod tuned;
#[rustfmt::skip]
mod yard;

use std::time::Duration;

use bevy::asset::UntypedAssetId;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{Backends, WgpuSettings};
use bevy::time::TimeUpdateStrategy;
use bevy_standee::prelude::*;
use bevy_standee::{ShadowPlans, standee};
use image::RgbaImage;

use crate::game::{despawn_level, pose};
use crate::measure::{count_off_by_more, save};
use crate::offscreen::{Offscreen, headless_plugins, waiting_renderer};
use crate::posing::Poser;

const SIZE: [u32; 2] = [192, 108];
const SCENES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes");
/// A pixel is wrong if a channel is off by more than this.
const LEVELS: u8 = 12;
/// The code rounds the sun's angles, and Bevy's shapes have other triangles, so a few edges move.
const MOST_WRONG_SHARE: f32 = 0.001;

type Spawn = fn(Commands, Res<AssetServer>);

const COPIES: [(&str, Spawn); 6] = [
    ("closeup", closeup::spawn_scene),
    ("demo", demo::spawn_scene),
    ("gallery", gallery::spawn_scene),
    ("night", night::spawn_scene),
    ("tuned", tuned::spawn_scene),
    ("yard", yard::spawn_scene),
];

#[test]
fn the_copied_code_draws_each_scene() {
    let device = WgpuSettings { backends: Some(Backends::PRIMARY), ..default() };
    let plugins = headless_plugins(waiting_renderer(device))
        .set(AssetPlugin { file_path: SCENES.into(), ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let mut game = Offscreen::start(plugins, StandeePlugin);
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    for (name, spawn) in COPIES {
        let text = match name {
            "tuned" => include_str!("copied_code/tuned.toml").into(),
            _ => std::fs::read_to_string(format!("{SCENES}/{name}.toml")).unwrap(),
        };
        Poser::without_msaa().pose(&mut game, &pose(&text, &[]), SIZE, ShadowDebugView::Off);
        let (expected, expected_maps) = shoot_and_clear(&mut game);

        let _models = load_models(&mut game.app, &text);
        let target = game.target(SIZE);
        game.app.world_mut().run_system_once(spawn).unwrap();
        load(&mut game.app, target);
        remove_gloss(game.app.world_mut());
        let (picture, maps) = shoot_and_clear(&mut game);

        let wrong = count_off_by_more(&picture, &expected, LEVELS);
        let share = wrong as f32 / (SIZE[0] * SIZE[1]) as f32;
        eprintln!("{name}: {wrong} pixels differ");
        if share > MOST_WRONG_SHARE {
            let path = save(picture.into(), expected.into(), &format!("copied {name}"));
            panic!("{name}: {:.1}% of the pixels are wrong; see {path}", 100.0 * share);
        }
        assert_maps_alike(&maps, &expected_maps, name);
    }
}

/// Bevy reads a glTF file once for each of its parts that is asked for, and a late reading would put
/// the gloss back. While the whole file is held, it reads none.
fn load_models(app: &mut App, scene: &str) -> Vec<Handle<Gltf>> {
    let assets = app.world().resource::<AssetServer>().clone();
    let paths = scene.split(['"', '\'']).filter(|text| text.ends_with(".glb"));
    let models: Vec<Handle<Gltf>> = paths.map(|path| assets.load(path.to_owned())).collect();
    wait_for(app, &Vec::from_iter(models.iter().map(|own| own.id().untyped())));
    models
}

fn wait_for(app: &mut App, ids: &[UntypedAssetId]) {
    let assets = app.world().resource::<AssetServer>().clone();
    while let Some(&id) = ids.iter().find(|&&id| !assets.is_loaded_with_dependencies(id)) {
        assert!(!assets.load_state(id).is_failed(), "{:?}", assets.load_state(id));
        app.update();
    }
}

/// Runs frames that draw nothing until the art has loaded.
fn load(app: &mut App, target: RenderTarget) {
    let world = app.world_mut();
    let (camera, mut own) = world.query::<(Entity, &mut Camera)>().single_mut(world).unwrap();
    own.is_active = false;
    world.entity_mut(camera).insert((target, Tonemapping::None, DebandDither::Disabled, Msaa::Off));
    let mut ids: Vec<UntypedAssetId> = Vec::new();
    ids.extend(world.query::<&WorldAssetRoot>().iter(world).map(|own| own.id().untyped()));
    ids.extend(world.query::<&SheetSprite>().iter(world).map(|own| own.sheet.id().untyped()));
    ids.extend(world.query::<&SunCookie>().iter(world).map(|own| own.image.id().untyped()));
    let mut sprites = world.query_filtered::<&Standee, Without<SheetSprite>>();
    ids.extend(sprites.iter(world).map(|own| own.image.id().untyped()));
    wait_for(app, &ids);
    app.world_mut().get_mut::<Camera>(camera).unwrap().is_active = true;
}

/// A game gets that from its models, and scenes have none.
fn remove_gloss(world: &mut World) {
    for (_, material) in world.resource_mut::<Assets<StandardMaterial>>().iter_mut() {
        (material.metallic, material.reflectance, material.perceptual_roughness) = (0.0, 0.0, 0.5);
    }
}

fn shoot_and_clear(game: &mut Offscreen) -> (RgbaImage, Vec<standee::Map>) {
    let picture = game.first_picture();
    let world = game.app.world_mut();
    let camera = world.query_filtered::<Entity, With<Camera3d>>().single(world).unwrap();
    let sun = world.query_filtered::<Entity, With<SunShadow>>().single(world).unwrap();
    let maps = world.resource::<ShadowPlans>().get(camera, sun).unwrap().maps().to_vec();
    despawn_level(world);
    (picture, maps)
}

/// A small picture can't tell a face's map from a whole knight's.
fn assert_maps_alike(maps: &[standee::Map], expected: &[standee::Map], name: &str) {
    assert_eq!(maps.len(), expected.len(), "{name}");
    for (map, expected) in maps.iter().zip(expected) {
        let [middle, expected_middle] =
            [map, expected].map(|own| Mat4::from_cols_array_2d(&own.clip_from_world()).w_axis.xy());
        let is_alike = (map.resolution(), map.filter())
            == (expected.resolution(), expected.filter())
            && (map.texel_size() / expected.texel_size() - 1.0).abs() < 0.1
            && middle.distance(expected_middle) < 0.1;
        assert!(is_alike, "{name}: {map:?} should be {expected:?}");
    }
}
