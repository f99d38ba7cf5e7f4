//! A benchmark's entities and their motion, the same for both engines.

use std::error::Error;

use bevy::camera::visibility::NoCpuCulling;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::ecs::component::Mutable;
use bevy::image::{ImageLoaderSettings, ImageSampler};
use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;
use standee_scene::Benchmark;

use crate::offscreen::Offscreen;
use crate::posing::Poser;
use crate::request::Request;
use crate::sets::{Set, tree_positions};
use crate::stock;

/// The painted sheet has only the four steps, from one side.
const PAINTED_FRAMES: u32 = 4;
const SIZE: [u32; 2] = [1920, 1080];
const EYE_LEVEL: Vec3 = vec3(0.0, 1.7, 14.0);
/// Radians a second: a day of ten minutes.
const SUN_SPEED: f32 = std::f32::consts::TAU / 600.0;
/// Metres.
const LAMP_RANGE: f32 = 8.0;
const SMOKE_FIELD: f32 = 20.0;
/// Past those that any plugin takes.
const FIRST_ENTITY: u32 = 4096;

#[derive(Component)]
struct Member {
    index: u32,
    frame_count: u32,
}

#[derive(Component)]
struct Panning;

#[derive(Component)]
struct Turning;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            walk::<Standee>(|sprite| &mut sprite.texture_atlas),
            walk::<Sprite>(|sprite| &mut sprite.texture_atlas),
            pan,
            turn,
        ),
    );
}

/// Returns the camera and the sun.
pub fn spawn(offscreen: &mut Offscreen, request: &Request) -> Result<[Entity; 2], Box<dyn Error>> {
    // Bevy draws the meshes that the GPU culls in the order of their entities' hashes, and that decides
    // how much is drawn over. So both sides get the same entities.
    while offscreen.app.world_mut().spawn_empty().id().index_u32() < FIRST_ENTITY {}
    let mut scene = request.set.scene(request.count)?;
    // Sprites and knights are spawned as a game would spawn them; the poser takes the rest.
    let knights = scene.meshes.extract_if(.., |mesh| mesh.unique_shadow.is_some());
    let knights: Vec<_> = knights.map(|knight| knight.position).collect();
    scene.sprites.retain(|_| matches!(request.set, Set::Village | Set::Smoke));
    let mut poser = Poser::without_msaa();
    poser.pose(offscreen, &scene.pose(0.0), SIZE, ShadowDebugView::Off);
    let [camera, sun] = [poser.cameras[0], poser.suns[0]];
    // The plugin compiles in what any frame has used, so none is drawn while the art loads.
    set_active(offscreen.app.world_mut(), camera, false);

    let app = &mut offscreen.app;
    match request.set {
        Set::Shared(Benchmark::Closeup) => spawn_knights(app, &knights),
        Set::Shared(Benchmark::Crowd) => spawn_crowd(app, request, request.count),
        Set::Shared(_) => spawn_crowd(app, request, 1),
        Set::Village => (),
        Set::Forest => {
            let (sprite, _) = load_sprite(app, request);
            let trees = tree_positions(request.count).map(Transform::from_translation);
            app.world_mut().spawn_batch(trees.map(|placed| (sprite.clone(), placed)));
        }
        Set::Smoke => spawn_smoke(app, request.count),
    }
    if request.has_hero {
        spawn_knights(app, &[EYE_LEVEL.with_y(0.0) + 4.0 * Vec3::NEG_Z]);
    }
    let world = offscreen.app.world_mut();
    spawn_lamps(world, request);
    if request.has_defaults {
        world.entity_mut(sun).insert(SunShadow::default());
        world.entity_mut(camera).remove::<ShadowTarget>();
        world.insert_resource(DirectionalLightShadowMap::default());
    }
    if request.is_at_eye_level {
        let placed = Transform::from_translation(EYE_LEVEL);
        world.entity_mut(camera).insert((Projection::default(), placed)).remove::<ShadowTarget>();
    }
    if request.has_msaa {
        world.entity_mut(camera).insert(Msaa::default());
    }
    if request.has_moving_sun {
        world.entity_mut(sun).insert(Turning);
    }
    if request.pans {
        let mut knights = world.query_filtered::<Entity, With<UniqueShadow>>();
        let movers: Vec<_> = knights.iter(world).chain([camera]).collect();
        world.insert_batch(movers.into_iter().map(|mover| (mover, Panning)));
    }
    if request.is_stock {
        stock::replace_standee(world, sun, request);
    }
    if !request.culls_on_cpu {
        let mut meshes = world.query_filtered::<Entity, With<Mesh3d>>();
        let meshes: Vec<_> = meshes.iter(world).map(|mesh| (mesh, NoCpuCulling)).collect();
        world.insert_batch(meshes);
    }
    set_active(world, camera, true);
    world.entity_mut(camera).insert(CameraCut);
    if request.has_prepass {
        world.entity_mut(camera).insert(DepthPrepass);
    }
    Ok([camera, sun])
}

fn set_active(world: &mut World, camera: Entity, is_active: bool) {
    if let Some(mut camera) = world.get_mut::<Camera>(camera) {
        camera.is_active = is_active;
    }
}

fn wait_for(app: &mut App, asset: impl Into<bevy::asset::UntypedAssetId>) {
    let (assets, asset) = (app.world().resource::<AssetServer>().clone(), asset.into());
    while !assets.is_loaded_with_dependencies(asset) {
        assert!(!assets.load_state(asset).is_failed(), "the art is missing");
        app.update();
    }
}

/// With the count of its frames.
fn load_sprite(app: &mut App, request: &Request) -> (Standee, u32) {
    // Both are 2 m tall.
    let (path, cell, [columns, rows], sampler) = match request.is_painted {
        true => ("fox.png", uvec2(256, 384), [PAINTED_FRAMES, 1], ImageSampler::linear()),
        false => ("wizard.png", uvec2(24, 32), [4, 5], ImageSampler::nearest()),
    };
    let assets = app.world().resource::<AssetServer>();
    let image = assets
        .load_builder()
        .with_settings(move |settings: &mut ImageLoaderSettings| settings.sampler = sampler.clone())
        .load(path);
    wait_for(app, &image);
    let world = app.world_mut();
    let layout = world.add_asset(TextureAtlasLayout::from_grid(cell, columns, rows, None, None));
    let sprite = Standee {
        pixels_per_meter: cell.y as f32 / 2.0,
        ..Standee::from_atlas_image(image, layout.into())
    };
    (sprite, columns * rows)
}

fn spawn_crowd(app: &mut App, request: &Request, count: u32) {
    let (sprite, frame_count) = load_sprite(app, request);
    let world = app.world_mut();
    let mut images = world.resource_mut::<Assets<Image>>();
    let sheet = images.get(&sprite.image).cloned().unwrap_or_default();
    let copies: Vec<_> = (0..request.images).map(|_| images.add(sheet.clone())).collect();
    let members = (0..count)
        .zip(copies.iter().cycle().cloned())
        .map(|(index, image)| (Standee { image, ..sprite.clone() }, Member { index, frame_count }));
    let members: Vec<_> = world.spawn_batch(members).collect();
    if request.is_painted {
        let art = if request.is_blended { SpriteArt::SOFT } else { SpriteArt::SMOOTH };
        world.insert_batch(members.into_iter().map(|member| (member, art)));
    }
}

fn spawn_smoke(app: &mut App, count: u32) {
    let image = app.world().resource::<AssetServer>().load("smoke.png");
    wait_for(app, &image);
    let side = app.world().resource::<Assets<Image>>().get(&image).map_or(1, Image::height);
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(side), 1, 1, None, None);
    let layout = app.world_mut().add_asset(layout);
    // Each is 2 m wide.
    let sprite = Standee {
        pixels_per_meter: side as f32 / 2.0,
        ..Standee::from_atlas_image(image, layout.into())
    };
    app.world_mut().spawn_batch((0..count).map(|index| {
        let position = Benchmark::scattered(index, SMOKE_FIELD).with_y((index % 5) as f32 / 2.0);
        (sprite.clone(), SpriteArt::SOFT, Transform::from_translation(position), Panning)
    }));
}

/// They stand in a ring around the origin, which is close around a lone knight.
fn spawn_lamps(world: &mut World, request: &Request) {
    let is_close = request.set == Set::Shared(Benchmark::Closeup) && request.count == 1;
    let radius = if is_close { 1.5 } else { 7.0 };
    world.spawn_batch((0..request.lamps).map(|index| {
        let angle = 0.6 + std::f32::consts::TAU * index as f32 / request.lamps as f32;
        let lamp = PointLight {
            intensity: 100.0,
            range: LAMP_RANGE,
            shadow_maps_enabled: true,
            ..default()
        };
        (lamp, Transform::from_xyz(radius * angle.sin(), 2.5, radius * angle.cos()))
    }));
}

/// The camera never turns, so stock Bevy is spared turning its quads.
fn walk<S: Component<Mutability = Mutable>>(
    atlas: fn(&mut S) -> &mut Option<TextureAtlas>,
) -> impl Fn(Res<Time>, Query<(&Member, &mut Transform, &mut S)>) {
    move |time, mut members| {
        members.par_iter_mut().for_each(|(member, mut transform, mut sprite)| {
            let (position, frame) = Benchmark::crowd_member(member.index, time.elapsed_secs());
            let frame = match member.frame_count {
                PAINTED_FRAMES => frame / 4 % PAINTED_FRAMES,
                _ => frame,
            };
            transform.translation = position;
            if let Some(atlas) = atlas(sprite.bypass_change_detection())
                && atlas.index != frame as usize
            {
                atlas.index = frame as usize;
                sprite.set_changed();
            }
        });
    }
}

fn pan(time: Res<Time>, mut movers: Query<&mut Transform, With<Panning>>) {
    for mut transform in &mut movers {
        transform.translation += Benchmark::PAN_WORLD_VELOCITY * time.delta_secs();
    }
}

fn turn(time: Res<Time>, mut suns: Query<&mut Transform, With<Turning>>) {
    for mut transform in &mut suns {
        transform.rotate_y(SUN_SPEED * time.delta_secs());
    }
}

fn spawn_knights(app: &mut App, positions: &[Vec3]) {
    let assets = app.world().resource::<AssetServer>();
    let knight = assets.load("knight.glb#Scene0");
    let (graph, clip) = AnimationGraph::from_clip(assets.load("knight.glb#Animation0"));
    let graph = AnimationGraphHandle(assets.add(graph));
    wait_for(app, &knight);
    app.add_observer(
        move |ready: On<WorldInstanceReady>,
              mut commands: Commands,
              children: Query<&Children>,
              mut players: Query<&mut AnimationPlayer>| {
            for entity in children.iter_descendants(ready.entity) {
                if let Ok(mut player) = players.get_mut(entity) {
                    player.play(clip).repeat();
                    commands.entity(entity).insert(graph.clone());
                }
            }
        },
    );
    for &position in positions {
        let placed = Transform::from_translation(position);
        let root = WorldAssetRoot(knight.clone());
        app.world_mut().spawn((root, UniqueShadow::default(), placed));
    }
    app.update();
}
