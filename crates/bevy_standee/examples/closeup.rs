//! Two animated knights with shadows out to 3,000 m. The left has a map of his own; the right has
//! only Bevy's cascades.

use bevy::diagnostic::LogDiagnosticsPlugin;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;
use bevy_standee::{StandeeGizmos, diagnostics};

const HELP: &str = "\
U  the left knight's own map    H  fit it to his head    C  Standee's cascades or Bevy's
V  tint by map                  G  outline the maps      Z, X  turn the sun";

const SHADOW_DISTANCE: f32 = 3000.0;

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
        .insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.92)))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.77, 0.84, 1.0),
            brightness: 700.0,
            ..default()
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, (adjust_knight, adjust_sun, adjust_debugging))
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
        Transform::from_xyz(0.0, 1.5, 3.4).looking_at(vec3(0.0, 1.33, 0.0), Vec3::Y),
    ));
    let cascades = CascadeShadowConfigBuilder {
        first_cascade_far_bound: SHADOW_DISTANCE / 100.0,
        maximum_distance: SHADOW_DISTANCE,
        ..default()
    };
    commands.spawn((
        DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() },
        cascades.build(),
        Transform::from_xyz(-2.3, 3.7, 2.5).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn(WorldAssetRoot(assets.load("landscape.glb#Scene0")));
    let knight = |x| {
        let scene = WorldAssetRoot(assets.load("knight.glb#Scene0"));
        (scene, Transform::from_xyz(x, 0.0, 0.0))
    };
    commands.spawn((knight(-0.7), UniqueShadow::default())).observe(play_first_clip);
    commands.spawn(knight(0.7)).observe(play_first_clip);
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

fn adjust_knight(keys: Res<ButtonInput<KeyCode>>, mut shadow: Single<&mut UniqueShadow>) {
    if keys.just_pressed(KeyCode::KeyU) {
        shadow.activation = match shadow.activation {
            Activation::Off => Activation::Auto,
            _ => Activation::Off,
        };
    }
    if keys.just_pressed(KeyCode::KeyH) {
        shadow.focus = match shadow.focus {
            Focus::Whole => Focus::around("head", 0.35),
            _ => Focus::Whole,
        };
    }
}

fn adjust_sun(
    mut commands: Commands,
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    sun: Single<(Entity, &mut Transform, Has<SunShadow>), With<DirectionalLight>>,
) {
    let (entity, mut transform, has_standee_cascades) = sun.into_inner();
    let turn = f32::from(keys.pressed(KeyCode::KeyX)) - f32::from(keys.pressed(KeyCode::KeyZ));
    transform.rotate_y(turn * time.delta_secs());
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
