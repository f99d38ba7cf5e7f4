//! Every feature of ours under every one of Bevy's, with a camera that is otherwise as it comes.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::{Hdr, RenderTarget, Viewport};
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::{
    DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass,
};
use bevy::light::{FogVolume, VolumetricFog, VolumetricLight};
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceReflections};
use bevy::post_process::dof::DepthOfField;
use bevy::post_process::motion_blur::MotionBlur;
use bevy::prelude::*;
use bevy_standee::prelude::*;
use bevy_standee::{Features, ShadowFeatures};
use image::RgbaImage;

use crate::game::{Game, times_logged};
use crate::props::{self, spawn_mesh, square};
use crate::styles::{Leaning, leaning_material};

const SEED: u64 = 19;
const SIZE: [u32; 2] = [160, 120];
/// The ground is shared out in plots of this side, one to each feature.
const PLOT: f32 = 3.0;
/// A pixel has changed if a channel has by more than this. Jitter and dither stay under it.
const CHANGED: u8 = 40;

/// One of Bevy's features, and how to switch it on for a camera.
type Effect = (&'static str, fn(&mut EntityWorldMut));

/// One of ours. It spawns a subject on a plot, and returns what switches the feature on for it.
type Feature = (&'static str, fn(&mut World, Vec3) -> Switch);
type Switch = Box<dyn FnOnce(&mut World)>;

fn defer(camera: &mut EntityWorldMut) {
    camera.insert((Msaa::Off, DepthPrepass, DeferredPrepass));
    camera.world_scope(|world| world.insert_resource(DefaultOpaqueRendererMethod::deferred()));
}

const WITH_PREPASSES: [Effect; 7] = [
    ("TAA", |camera| _ = camera.insert((Msaa::Off, TemporalAntiAliasing::default()))),
    ("motion blur", |camera| _ = camera.insert((DepthPrepass, MotionBlur::default()))),
    ("a depth prepass", |camera| _ = camera.insert(DepthPrepass)),
    ("a normal prepass", |camera| _ = camera.insert(NormalPrepass)),
    ("a motion prepass", |camera| _ = camera.insert((DepthPrepass, MotionVectorPrepass))),
    ("deferred shading", defer),
    ("reflections", |camera| defer(camera.insert(ScreenSpaceReflections::default()))),
];

const WITHOUT_PREPASSES: [Effect; 6] = [
    ("depth of field", |camera| {
        camera.insert(DepthOfField { focal_distance: 24.0, ..default() });
    }),
    ("distance fog", |camera| {
        let falloff = FogFalloff::Exponential { density: 0.005 };
        camera.insert(DistanceFog { falloff, directional_light_color: Color::WHITE, ..default() });
    }),
    ("volumetric fog", |camera| {
        let volume = FogVolume { density_factor: 0.005, ..default() };
        camera.insert(VolumetricFog { step_count: 4, ..default() });
        camera.world_scope(|world| {
            _ = world.spawn((volume, Transform::from_scale(Vec3::splat(12.0))))
        });
    }),
    ("order-independent transparency", |camera| {
        camera.insert((Msaa::Off, OrderIndependentTransparencySettings::default()));
    }),
    ("HDR", |camera| _ = camera.insert(Hdr)),
    ("two cameras", |camera| {
        let inset = Camera {
            order: 1,
            clear_color: ClearColorConfig::None,
            viewport: Some(Viewport { physical_size: uvec2(16, 12), ..default() }),
            ..default()
        };
        let target = camera.get::<RenderTarget>().unwrap().clone();
        let placed = Transform::from_xyz(20.0, 9.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
        camera.world_scope(|world| _ = world.spawn((Camera3d::default(), inset, target, placed)));
    }),
];

fn insert_later(entity: Entity, bundle: impl Bundle) -> Switch {
    Box::new(move |world| _ = world.entity_mut(entity).insert(bundle))
}

fn red_sprite(world: &mut World, at: Vec3) -> Entity {
    let art = square(world, props::RED);
    world.spawn((art, Transform::from_translation(at))).id()
}

fn green_layer(world: &mut World) -> Standee {
    Standee { layer: 1, ..square(world, props::GREEN) }
}

const FEATURES: [Feature; 10] = [
    ("layers", |world, at| {
        let (body, layer) = (red_sprite(world, at), green_layer(world));
        insert_later(body, children![layer])
    }),
    ("fading", |world, at| {
        let (body, layer) = (red_sprite(world, at), green_layer(world));
        world.spawn((layer, ChildOf(body)));
        Box::new(move |world| world.get_mut::<Standee>(body).unwrap().color.set_alpha(0.3))
    }),
    ("blending", |world, at| {
        // A cut-out shows it as solid.
        let art = square(world, [0, 0, 0, 130]);
        let sprite =
            world.spawn((Standee { unlit: true, ..art }, Transform::from_translation(at))).id();
        insert_later(sprite, SpriteArt::SOFT)
    }),
    ("hooks", |world, at| {
        let material = leaning_material(world);
        insert_later(red_sprite(world, at), material)
    }),
    ("styles", |world, at| {
        let flash =
            SpriteLook { overlay: Color::srgb(0.0, 1.0, 1.0), outline_width: 1.0, ..default() };
        insert_later(red_sprite(world, at), (flash, SpriteArt::SMOOTH))
    }),
    ("mesh standees", |world, at| {
        // Edge-on to the camera until it turns.
        let quad = Mesh::from(Rectangle::from_length(1.5)).translated_by(Vec3::Y * 0.75);
        let placed = Transform::from_translation(at).looking_to(Vec3::X, Vec3::Y);
        insert_later(
            spawn_mesh(world, quad, Color::srgb(0.0, 0.0, 0.6), placed),
            MeshStandee::UPRIGHT,
        )
    }),
    ("close-ups", |world, at| {
        // Too near the ground for the sun's coarse map to tell them apart.
        let slab = Cuboid::new(1.0, 0.02, 2.0);
        let placed = Transform::from_translation(at + Vec3::Y * 0.6);
        let own = UniqueShadow { resolution: 256, activation: Activation::On, ..default() };
        let slab = spawn_mesh(world, slab, Color::WHITE, placed);
        Box::new(move |world| {
            world.entity_mut(slab).insert(own);
            crate::offscreen::cut(world);
        })
    }),
    ("blobs", |world, at| {
        let jumper = world.spawn(Transform::from_translation(at + Vec3::Y)).id();
        insert_later(jumper, Blob { radius: 1.0, strength: 1.0, ..default() })
    }),
    ("lamps", |world, at| {
        let lamp = PointLight {
            color: Color::srgb(0.0, 1.0, 0.0),
            intensity: 3e6,
            range: 1.6,
            shadow_maps_enabled: true,
            ..default()
        };
        let bearer = red_sprite(world, at);
        insert_later(bearer, children![(lamp, Transform::from_xyz(0.0, 0.7, 0.3))])
    }),
    ("the cache", |_, at| {
        // Enough vertices to be worth keeping.
        let ball = Sphere::new(0.7).mesh().uv(96, 64);
        let placed = Transform::from_translation(at + Vec3::Y * 0.7);
        Box::new(move |world| _ = spawn_mesh(world, ball, Color::srgb(0.0, 0.0, 0.6), placed))
    }),
];

fn spawn_level(game: &mut Game, effect: fn(&mut EntityWorldMut)) -> Entity {
    let target = game.offscreen.target(SIZE);
    let world = game.world();
    world.insert_resource(DefaultOpaqueRendererMethod::forward());
    let placed = Transform::from_xyz(0.0, 19.0, 15.0).looking_at(Vec3::ZERO, Vec3::Y);
    let lens = PerspectiveProjection { fov: 0.42, ..default() };
    let mut camera = world.spawn((Camera3d::default(), Projection::from(lens), target, placed));
    effect(&mut camera);
    let camera = camera.id();
    // Texels of 40 cm, and a bias to match, so that a close-up has something to add.
    let coarse = SunShadow { resolution: 256, distance: Some(50.0), depth_bias: 3.0, ..default() };
    let placed = Transform::default().looking_to(vec3(-1.0, -1.0, -0.2), Vec3::Y);
    let light = DirectionalLight { illuminance: 3000.0, ..default() };
    world.spawn((light, coarse, VolumetricLight, placed));
    spawn_mesh(world, Plane3d::default().mesh().size(30.0, 30.0), Color::WHITE, default());
    camera
}

/// How many pixels of a plot differ between two pictures.
fn changed_pixels(game: &mut Game, camera: Entity, plot: Vec3, pictures: [&RgbaImage; 2]) -> usize {
    let (camera, placed) = game.world().entity(camera).components::<(&Camera, &GlobalTransform)>();
    let corners = [-0.5, 0.5].map(|side| plot + side * PLOT * vec3(1.0, 0.0, 1.0));
    let [min, max] = corners.map(|at| camera.world_to_viewport(placed, at).unwrap().as_uvec2());
    let pixels = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y)));
    let [before, after] = pictures;
    let has_changed = |&pixel: &(u32, u32)| {
        (0..3).any(|channel| before[pixel][channel].abs_diff(after[pixel][channel]) > CHANGED)
    };
    pixels.filter(has_changed).count()
}

/// Under each effect the features are switched on one by one, in a new order and on new plots.
fn try_every_pair(effects: &[Effect]) {
    let mut random = fastrand::Rng::with_seed(SEED);
    let plugins = (StandeePlugin, StandeeMaterialPlugin::<Leaning>::default());
    let mut game = Game::with(default(), plugins);
    let used = Features::PCSS
        | Features::SOFT_FILTER
        | Features::MANY_MAPS
        | Features::OUTSIDE_MAPS
        | Features::BLOBS;
    game.world().insert_resource(ShadowFeatures(used));
    let mut missing = Vec::new();
    for &(effect, switch_on) in effects {
        game.clear();
        let camera = spawn_level(&mut game, switch_on);
        let plot =
            |index: i8| PLOT * vec3(f32::from(index % 4) - 1.5, 0.0, f32::from(index / 4) - 1.0);
        let (mut features, mut plots): (_, Vec<_>) = (FEATURES, (0..12).map(plot).collect());
        random.shuffle(&mut features);
        random.shuffle(&mut plots);
        let subjects = features
            .iter()
            .zip(plots)
            .map(|(&(name, spawn), at)| (name, at, spawn(game.world(), at)));
        let subjects: Vec<_> = subjects.collect();
        let mut before = game.color();
        for (feature, plot, switch) in subjects {
            switch(game.world());
            // TAA takes some frames to show a change in full.
            game.update();
            game.update();
            let after = game.color();
            let count = changed_pixels(&mut game, camera, plot, [&before, &after]);
            if count < 12 {
                let path = crate::measure::save(
                    after.clone().into(),
                    before.into(),
                    &format!("{feature} under {effect}"),
                );
                missing
                    .push(format!("{feature} under {effect} changed {count} pixels; see {path}"));
            }
            before = after;
        }
        (0..6).for_each(|_| game.update());
        assert!(game.reused_map_count() > 0, "nothing is cached under {effect}");
    }
    assert!(missing.is_empty(), "{missing:#?}");
    assert_eq!(times_logged("ERROR"), 0);
}

#[test]
fn each_feature_draws_under_each_effect_that_needs_a_prepass() {
    try_every_pair(&WITH_PREPASSES);
}

#[test]
fn each_feature_draws_under_each_other_effect() {
    try_every_pair(&WITHOUT_PREPASSES);
}
