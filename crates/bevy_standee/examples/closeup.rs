//! Two animated knights with shadows out to 3,000 m. The left has a map of his own; the right has
//! only Bevy's. As the day goes by, a tree shades him, then a porch, and at dusk its lantern takes over.

use bevy::diagnostic::LogDiagnosticsPlugin;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;
use bevy_standee::{StandeeGizmos, diagnostics};

const HELP: &str = "\
U  the left knight's own map    D  dolly to his face    C  Standee's cascades or Bevy's
V  tint by map                  G  outline the maps     Z, X  wind the day";

const SHADOW_DISTANCE: f32 = 3000.0;
const HERO: Vec3 = vec3(-0.7, 0.0, 0.0);
const SUNLIGHT: f32 = 5000.0;
const SKY: Color = Color::srgb(0.55, 0.72, 0.92);

fn main() {
    println!("{HELP}");
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    let costs = LogDiagnosticsPlugin {
        wait_duration: std::time::Duration::from_secs(5),
        filter: Some([diagnostics::SHADOW_GPU_TIME, diagnostics::MAP_MEMORY].into()),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin))
        .add_plugins((RenderDiagnosticsPlugin, costs))
        .add_systems(Startup, spawn)
        .add_systems(Update, (dolly, pass_the_day, switch_maps, adjust_debugging))
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        Projection::Perspective(PerspectiveProjection {
            fov: 27_f32.to_radians(),
            far: 2.0 * SHADOW_DISTANCE,
            ..default()
        }),
        ShadowDebugView::Off,
    ));
    let cascades = CascadeShadowConfigBuilder {
        first_cascade_far_bound: SHADOW_DISTANCE / 100.0,
        maximum_distance: SHADOW_DISTANCE,
        ..default()
    };
    commands.spawn((DirectionalLight { shadow_maps_enabled: true, ..default() }, cascades.build()));
    commands.spawn(WorldAssetRoot(assets.load("landscape.glb#Scene0")));
    let lantern = PointLight {
        color: Color::srgb(1.0, 0.72, 0.44),
        intensity: 60_000.0,
        radius: 0.02,
        shadow_maps_enabled: true,
        ..default()
    };
    commands.spawn((
        WorldAssetRoot(assets.load("porch.glb#Scene0")),
        MeshShadows::default().node("lantern", Cast::No),
        Transform::from_translation(HERO),
        children![(lantern, Transform::from_xyz(-0.75, 2.15, 1.15))],
    ));
    let knight = |place| {
        (WorldAssetRoot(assets.load("knight.glb#Scene0")), Transform::from_translation(place))
    };
    commands.spawn((knight(HERO), UniqueShadow::default())).observe(play_first_clip);
    commands.spawn(knight(-HERO)).observe(play_first_clip);
}

fn play_first_clip(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    children: Query<&Children>,
    mut players: Query<&mut AnimationPlayer>,
) {
    let (graph, clip) = AnimationGraph::from_clip(assets.load("knight.glb#Animation0"));
    let graph = AnimationGraphHandle(assets.add(graph));
    for entity in children.iter_descendants(ready.entity) {
        if let Ok(mut player) = players.get_mut(entity) {
            player.play(clip).repeat();
            commands.entity(entity).insert(graph.clone());
        }
    }
}

/// The unique shadow needs no word of this: it follows the frame.
fn dolly(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
    mut is_close: Local<bool>,
    mut share: Local<f32>,
) {
    *is_close ^= keys.just_pressed(KeyCode::KeyD);
    share.smooth_nudge(&f32::from(*is_close), 1.0, time.delta_secs());
    let position = vec3(0.0, 1.5, 3.4).lerp(HERO + vec3(-0.12, 1.75, 0.95), *share);
    let target = vec3(0.0, 1.33, 0.0).lerp(HERO + 1.64 * Vec3::Y, *share);
    **camera = Transform::from_translation(position).looking_at(target, Vec3::Y);
}

fn pass_the_day(
    mut commands: Commands,
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut sun: Single<(&mut Transform, &mut DirectionalLight)>,
    mut degrees: Local<f32>,
) {
    let winding = f32::from(keys.pressed(KeyCode::KeyX)) - f32::from(keys.pressed(KeyCode::KeyZ));
    *degrees = (*degrees + (2.0 + 30.0 * winding) * time.delta_secs()).rem_euclid(110.0);
    let turn = Quat::from_axis_angle(vec3(0.0, 0.64, -0.77).normalize(), -degrees.to_radians());
    let toward_sun = turn * vec3(-0.23, 0.79, 0.57);
    let daylight = (4.0 * toward_sun.y).clamp(0.0, 1.0);
    *sun.0 = Transform::default().looking_to(-toward_sun, Vec3::Y);
    sun.1.illuminance = SUNLIGHT * daylight;
    commands.insert_resource(ClearColor(Color::BLACK.mix(&SKY, 0.15 + 0.85 * daylight)));
    commands.insert_resource(GlobalAmbientLight {
        color: Color::srgb(0.77, 0.84, 1.0),
        brightness: 100.0 + 600.0 * daylight,
        ..default()
    });
}

fn switch_maps(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    mut shadow: Single<&mut UniqueShadow>,
    sun: Single<(Entity, Has<SunShadow>), With<DirectionalLight>>,
) {
    if keys.just_pressed(KeyCode::KeyU) {
        shadow.activation = match shadow.activation {
            Activation::Off => Activation::Auto,
            _ => Activation::Off,
        };
    }
    let (entity, has_standee_cascades) = *sun;
    if !keys.just_pressed(KeyCode::KeyC) {
        return;
    }
    if has_standee_cascades {
        commands.entity(entity).remove::<SunShadow>();
    } else {
        commands.entity(entity).insert(SunShadow {
            cascades: 4,
            distance: Some(SHADOW_DISTANCE),
            ..default()
        });
    }
}

fn adjust_debugging(
    keys: Res<ButtonInput<KeyCode>>,
    mut view: Single<&mut ShadowDebugView>,
    mut gizmos: ResMut<GizmoConfigStore>,
) {
    if keys.just_pressed(KeyCode::KeyV) {
        **view = match **view {
            ShadowDebugView::Off => ShadowDebugView::Coverage,
            _ => ShadowDebugView::Off,
        };
    }
    let (_, outlines) = gizmos.config_mut::<StandeeGizmos>();
    outlines.maps ^= keys.just_pressed(KeyCode::KeyG);
    outlines.foci = outlines.maps;
}
