//! A benchmark's entities and their motion, the same for both engines.

use std::error::Error;

use bevy::camera::visibility::NoCpuCulling;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::ecs::component::Mutable;
use bevy::image::{ImageLoaderSettings, ImageSampler};
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;
use bevy_standee::standee;
use standee_scene::Benchmark;

use crate::offscreen::Offscreen;
use crate::posing::Poser;
use crate::request::Request;
use crate::sets::{Set, tree_positions};
use crate::stock;

/// The painted sheet has only the four steps, from one side.
const PAINTED_FRAMES: u32 = 4;
const SIZE: [u32; 2] = [1920, 1080];

#[derive(Component)]
struct Member {
    index: u32,
    frame_count: u32,
}

#[derive(Component)]
struct Panning;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            walk::<Standee>(|sprite| &mut sprite.texture_atlas),
            walk::<Sprite>(|sprite| &mut sprite.texture_atlas),
            pan,
        ),
    );
}

/// Returns the camera and the sun.
pub fn spawn(offscreen: &mut Offscreen, request: &Request) -> Result<[Entity; 2], Box<dyn Error>> {
    let mut scene = request.set.scene(request.count)?;
    // Sprites and knights are spawned as a game would spawn them; the poser takes the rest.
    let knights = scene.meshes.extract_if(.., |mesh| mesh.unique_shadow.is_some());
    let knights: Vec<_> = knights.map(|knight| knight.position).collect();
    scene.sprites.retain(|_| request.set == Set::Village);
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
        Set::Village => _ = app.world_mut().entity_mut(camera).insert(Msaa::default()),
        Set::Forest => {
            let may_see = scene.viewpoints[0].camera(SIZE[0] as f32 / SIZE[1] as f32).may_see();
            let is_seen = |at: &Vec3| may_see(&standee::Aabb::new(*at - 2.0, *at + 2.0));
            let trees =
                tree_positions(request.count).filter(|at| !request.is_seen_only || is_seen(at));
            let (sprite, _) = load_sprite(app, request);
            app.world_mut()
                .spawn_batch(trees.map(|at| (sprite.clone(), Transform::from_translation(at))));
        }
    }
    let world = offscreen.app.world_mut();
    if request.pans {
        let mut knights = world.query_filtered::<Entity, With<UniqueShadow>>();
        let movers: Vec<_> = knights.iter(world).chain([camera]).collect();
        world.insert_batch(movers.into_iter().map(|mover| (mover, Panning)));
    }
    if request.is_stock {
        stock::replace_standee(world, sun, request.set.view_depths());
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
    if let Some(mut light) = world.get_mut::<DirectionalLight>(sun) {
        light.shadow_maps_enabled = request.has_shadows;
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
    let members = (0..count).map(|index| (sprite.clone(), Member { index, frame_count }));
    let members: Vec<_> = world.spawn_batch(members).collect();
    if request.is_painted {
        let art = if request.is_blended { SpriteArt::SOFT } else { SpriteArt::SMOOTH };
        world.insert_batch(members.into_iter().map(|member| (member, art)));
    }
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
