//! A benchmark's entities and their motion, the same for both engines.

use std::error::Error;

use bevy::camera::visibility::NoCpuCulling;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;
use standee_scene::Benchmark;

use crate::offscreen::Offscreen;
use crate::posing::Poser;
use crate::request::Request;
use crate::stock;

const SIZE: [u32; 2] = [1920, 1080];

/// Its index in the crowd.
#[derive(Component)]
struct Member(u32);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            walk::<Standee>(|sprite| &mut sprite.texture_atlas),
            walk::<Sprite>(|sprite| &mut sprite.texture_atlas),
        ),
    );
}

/// Returns the camera and the sun.
pub fn spawn(offscreen: &mut Offscreen, request: &Request) -> Result<[Entity; 2], Box<dyn Error>> {
    let mut scene = request.benchmark.scene(request.count, &[])?;
    // Sprites and knights are spawned as a game would spawn them; the poser takes the rest.
    let knights = (scene.meshes).extract_if(.., |mesh| mesh.unique_shadow.is_some());
    let knights: Vec<_> = knights.map(|knight| knight.position).collect();
    scene.sprites.clear();
    let mut poser = Poser::default();
    poser.pose(offscreen, &scene.pose(0.0), SIZE, ShadowDebugView::Off);
    let [camera, sun] = [poser.cameras[0], poser.suns[0]];

    match request.benchmark {
        Benchmark::Closeup => spawn_knights(&mut offscreen.app, &knights),
        Benchmark::Crowd => spawn_crowd(&mut offscreen.app, request.count),
        _ => spawn_crowd(&mut offscreen.app, 1),
    }
    let world = offscreen.app.world_mut();
    if request.is_stock {
        stock::replace_standee(world, sun);
    }
    if !request.culls_on_cpu {
        let mut meshes = world.query_filtered::<Entity, With<Mesh3d>>();
        let meshes: Vec<_> = meshes
            .iter(world)
            .map(|mesh| (mesh, NoCpuCulling))
            .collect();
        world.insert_batch(meshes);
    }
    world.entity_mut(camera).insert(CameraCut);
    if request.has_prepass {
        world.entity_mut(camera).insert(DepthPrepass);
    }
    if let Some(mut light) = world.get_mut::<DirectionalLight>(sun) {
        light.shadow_maps_enabled = request.has_shadows;
    }
    Ok([camera, sun])
}

fn wait_for(app: &mut App, asset: impl Into<bevy::asset::UntypedAssetId>) {
    let (assets, asset) = (app.world().resource::<AssetServer>().clone(), asset.into());
    while !assets.is_loaded_with_dependencies(asset) {
        assert!(!assets.load_state(asset).is_failed(), "the art is missing");
        app.update();
    }
}

fn spawn_crowd(app: &mut App, count: u32) {
    let pixel_art = |settings: &mut bevy::image::ImageLoaderSettings| {
        settings.sampler = bevy::image::ImageSampler::nearest();
    };
    let assets = app.world().resource::<AssetServer>();
    let image = assets
        .load_builder()
        .with_settings(pixel_art)
        .load("wizard.png");
    wait_for(app, &image);
    let world = app.world_mut();
    let layout = world.add_asset(TextureAtlasLayout::from_grid(
        uvec2(24, 32),
        4,
        5,
        None,
        None,
    ));
    let sprite = Standee::from_atlas_image(image, layout.into());
    world.spawn_batch((0..count).map(|index| (sprite.clone(), Member(index))));
}

/// The camera never turns, so stock Bevy is spared turning its quads.
fn walk<S: Component<Mutability = Mutable>>(
    atlas: fn(&mut S) -> &mut Option<TextureAtlas>,
) -> impl Fn(Res<Time>, Query<(&Member, &mut Transform, &mut S)>) {
    move |time, mut members| {
        (members.par_iter_mut()).for_each(|(member, mut transform, mut sprite)| {
            let (position, frame) = Benchmark::crowd_member(member.0, time.elapsed_secs());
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
        (app.world_mut()).spawn((root, UniqueShadow::default(), placed));
    }
    app.update();
}
