//! A village to walk about in.

#[path = "shared/walls.rs"]
mod walls;

use std::f32::consts::TAU;

use bevy::asset::AssetMetaCheck;
use bevy::prelude::*;
use bevy_standee::StandeeGizmos;
use bevy_standee::prelude::*;

const HELP: &str = "\
WASD or arrows  walk        Space  jump
Q, E            turn the camera
Z, X            turn the sun
F  filter    P  pixel grid    V  debug view    G  outline the maps";

const WALK_SPEED: f32 = 3.5;
const JUMP_SPEED: f32 = 6.0;
const GRAVITY: f32 = 16.0;
const STEPS_PER_SECOND: f32 = 8.0;
/// A character's sheet has a column for each side, and rows for standing and four steps.
const SIDES: [Side; 4] = [Side::Down, Side::Up, Side::Left, Side::Right];
const STEP_COUNT: usize = 4;

#[derive(Component, Default)]
struct Hero {
    rise_speed: f32,
}

/// Walks in a circle about the origin.
#[derive(Component)]
struct Stroller;

#[derive(Component, Default)]
struct Gait {
    is_walking: bool,
}

fn main() {
    println!("{HELP}");
    let art = AssetPlugin {
        // A web page has the art beside it.
        #[cfg(not(target_arch = "wasm32"))]
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        meta_check: AssetMetaCheck::Never,
        ..default()
    };
    let window = WindowPlugin {
        primary_window: Some(Window {
            canvas: Some("#canvas".into()),
            fit_canvas_to_parent: true,
            ..default()
        }),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art).set(window), StandeePlugin))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.7, 0.77, 1.0),
            brightness: 1100.0,
            ..default()
        })
        .add_systems(Startup, (spawn_village, spawn_people))
        .add_systems(Update, ((walk, stroll), (animate, follow)).chain())
        .add_systems(Update, (adjust_sun, adjust_debugging))
        .run();
}

fn at(x: f32, z: f32, yaw_degrees: f32) -> Transform {
    Transform::from_xyz(x, 0.0, z).with_rotation(Quat::from_rotation_y(yaw_degrees.to_radians()))
}

fn spawn_village(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        DirectionalLight { color: Color::srgb(1.0, 0.9, 0.74), illuminance: 6000.0, ..default() },
        SunShadow { distance: Some(22.0), ..default() },
        Transform::from_xyz(4.0, 3.3, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    // A lantern in the shade of the arch.
    commands.spawn((
        PointLight {
            color: Color::srgb(1.0, 0.7, 0.37),
            intensity: 120_000.0,
            range: 6.0,
            ..default()
        },
        Transform::from_xyz(0.0, 2.4, -6.6),
    ));
    for (model, placed) in [
        ("ground", at(0.0, 0.0, 0.0)),
        ("arch", at(0.0, -6.6, 0.0)),
        ("cottage", at(6.9, -7.6, 0.0)),
        ("inn", at(-6.7, -8.2, 0.0)),
        ("farmhouse", at(13.4, -3.6, -55.0)),
        ("well", at(4.8, -2.2, -20.0)),
        ("stall", at(-6.6, -1.4, 28.0)),
    ] {
        commands.spawn((WorldAssetRoot(assets.load(format!("{model}.glb#Scene0"))), placed));
    }
    for (image, billboard, placed) in [
        ("oak", Billboard::Upright, at(-11.0, -2.0, 0.0)),
        ("cherry", Billboard::Upright, at(9.5, 2.5, 0.0)),
        ("pine", Billboard::Upright, at(3.2, -12.0, 0.0)),
        ("birch", Billboard::Upright, at(-8.5, 4.0, 0.0)),
        ("sign", Billboard::Fixed, at(3.5, 5.2, 15.0)),
        ("fence", Billboard::Fixed, at(5.8, 4.0, 0.0)),
        ("fence", Billboard::Fixed, at(7.8, 4.0, 0.0)),
        ("rug", Billboard::Flat, at(-3.0, 6.3, -14.0)),
    ] {
        let standee =
            Standee { billboard, ..Standee::from_image(assets.load(format!("{image}.png"))) };
        commands.spawn((standee, placed));
    }
}

fn spawn_people(mut commands: Commands, assets: Res<AssetServer>) {
    let layout = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let person = |name: &str, layer| Standee {
        directions: Some(Directions::new(SIDES, 1)),
        layer,
        ..Standee::from_atlas_image(assets.load(format!("{name}.png")), layout.clone().into())
    };
    let hero = (Hero::default(), Gait::default(), Blob::default());
    let hero = commands.spawn((hero, person("hero", 0), at(0.6, 1.0, 0.0))).id();
    commands.spawn((
        Camera3d::default(),
        Projection::Perspective(PerspectiveProjection { fov: 30_f32.to_radians(), ..default() }),
        ShadowTarget::Entity(hero),
        Transform::default().looking_to(vec3(0.0, -0.55, -1.0), Vec3::Y),
    ));
    for (name, placed) in [("wizard", at(-3.0, 0.0, 0.0)), ("maid", at(2.0, -2.5, 0.0))] {
        commands.spawn((Stroller, Gait { is_walking: true }, person(name, 0), placed));
    }
    commands.spawn((
        person("layer-body", 0),
        at(-2.0, -4.4, 0.0),
        children![person("layer-armor", 1), person("layer-hat", 2)],
    ));
}

/// 1, -1 or 0, as one set of keys, the other or neither is held.
fn axis<const N: usize>(
    keys: &ButtonInput<KeyCode>,
    less: [KeyCode; N],
    more: [KeyCode; N],
) -> f32 {
    f32::from(keys.any_pressed(more)) - f32::from(keys.any_pressed(less))
}

fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut Hero, &mut Gait, &mut Transform), Without<Camera>>,
    camera: Single<&Transform, With<Camera>>,
    mut meshes: MeshRayCast,
) {
    use KeyCode::*;
    let (mut hero, mut gait, mut transform) = hero.into_inner();
    let rightward = camera.right() * axis(&keys, [KeyA, ArrowLeft], [KeyD, ArrowRight]);
    let forward = Vec3::Y.cross(*camera.right()) * axis(&keys, [KeyS, ArrowDown], [KeyW, ArrowUp]);
    let heading = (rightward + forward).try_normalize();
    gait.is_walking = heading.is_some();
    if let Some(heading) = heading {
        let step = heading * WALK_SPEED * time.delta_secs();
        transform.translation = walls::walk(&mut meshes, transform.translation, step);
        // A standee heads along its +Z, and `look_to` points -Z.
        transform.look_to(-heading, Vec3::Y);
    }
    if keys.just_pressed(Space) && transform.translation.y == 0.0 {
        hero.rise_speed = JUMP_SPEED;
    }
    let height = transform.translation.y + hero.rise_speed * time.delta_secs();
    transform.translation.y = height.max(0.0);
    hero.rise_speed -= GRAVITY * time.delta_secs();
}

fn stroll(time: Res<Time>, strollers: Query<&mut Transform, With<Stroller>>) {
    for mut transform in strollers {
        transform.translate_around(Vec3::ZERO, Quat::from_rotation_y(0.3 * time.delta_secs()));
        let heading = Vec3::Y.cross(transform.translation);
        transform.look_to(-heading, Vec3::Y);
    }
}

/// Picks the sheet's row. The plugin picks the column, for the camera and for the sun.
fn animate(time: Res<Time>, people: Query<(&Gait, &mut Standee)>) {
    let step = (time.elapsed_secs() * STEPS_PER_SECOND) as usize % STEP_COUNT;
    for (gait, mut standee) in people {
        if let Some(atlas) = &mut standee.texture_atlas {
            atlas.index = SIDES.len() * if gait.is_walking { 1 + step } else { 0 };
        }
    }
}

fn follow(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<&Transform, With<Hero>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Hero>)>,
) {
    camera.rotate_y(axis(&keys, [KeyCode::KeyQ], [KeyCode::KeyE]) * time.delta_secs() * TAU / 5.0);
    camera.translation = hero.translation.with_y(1.0) + camera.back() * 24.0;
}

fn adjust_sun(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    sun: Single<(&mut SunShadow, &mut Transform)>,
) {
    let (mut shadow, mut transform) = sun.into_inner();
    transform.rotate_y(axis(&keys, [KeyCode::KeyZ], [KeyCode::KeyX]) * time.delta_secs());
    if keys.just_pressed(KeyCode::KeyF) {
        shadow.filter = match shadow.filter {
            Filter::Soft => Filter::Hard,
            Filter::Hard => Filter::Pcss,
            _ => Filter::Soft,
        };
    }
    if keys.just_pressed(KeyCode::KeyP) {
        shadow.pixel_grid = shadow.pixel_grid.xor(Some(16.0));
    }
}

fn adjust_debugging(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(Entity, Option<&ShadowDebugView>), With<Camera>>,
    mut gizmos: ResMut<GizmoConfigStore>,
) {
    let (camera, view) = *camera;
    if keys.just_pressed(KeyCode::KeyV) {
        commands.entity(camera).insert(match view {
            None | Some(ShadowDebugView::Off) => ShadowDebugView::Shadow,
            Some(ShadowDebugView::Shadow) => ShadowDebugView::Coverage,
            _ => ShadowDebugView::Off,
        });
    }
    gizmos.config_mut::<StandeeGizmos>().1.maps ^= keys.just_pressed(KeyCode::KeyG);
}
