use bevy::prelude::*;
use bevy_standee::prelude::*;

/// A `Startup` system. The art's paths start in the `assets` folder.
pub fn spawn_scene(mut commands: Commands, assets: Res<AssetServer>) {
    // The sun.
    commands.spawn((
        DirectionalLight {
            color: Color::linear_rgb(1.0, 0.8796, 0.7157),
            illuminance: 3763.0,
            ..default()
        },
        SunShadow {
            distance: Some(3000.0),
            cascades: 4,
            splits: Some([30.0, 140.0, 650.0]),
            ..default()
        },
        Transform::from_rotation(Quat::from_euler(
            EulerRot::YXZ,
            -22.0_f32.to_radians(),
            -52.0_f32.to_radians(),
            0.0,
        )),
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: Color::linear_rgb(0.552, 0.6724, 1.0),
        brightness: 665.4,
        ..default()
    });

    commands.spawn((
        Camera3d::default(),
        Camera {
            clear_color: Color::linear_rgb(0.5457, 0.7084, 0.8714).into(),
            ..default()
        },
        Projection::from(PerspectiveProjection { fov: 27.0_f32.to_radians(), far: 4808.0, ..default() }),
        Transform::from_translation(vec3(0.0, 1.45, 4.7))
            .looking_at(vec3(0.0, 1.01, 0.0), Vec3::Y),
        DistanceFog {
            color: Color::linear_rgb(0.5457, 0.7084, 0.8714),
            falloff: FogFalloff::Exponential { density: 0.0002039 },
            ..default()
        },
    ));

    commands.spawn((
        Name::new("left"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/knight.glb"))),
        Clip(assets.load(GltfAssetLabel::Animation(0).from_asset("art/knight.glb"))),
        UniqueShadow::default(),
        Transform::from_translation(vec3(-1.18, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("right"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/knight.glb"))),
        Clip(assets.load(GltfAssetLabel::Animation(0).from_asset("art/knight.glb"))),
        Transform::from_translation(vec3(1.12, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("landscape"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/landscape.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("porch"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/porch.glb"))),
        MeshShadows { nodes: vec![("lantern".into(), Cast::No)], ..default() },
        Transform::from_translation(vec3(-1.18, 0.0, 0.0)),
    ));

    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4793, 0.162),
            intensity: 39400.0,
            range: 8.0,
            radius: 0.02,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_translation(vec3(-1.93, 2.15, 1.15)),
    ));

    commands.add_observer(play_clip);
}

/// The animation that a model loops.
#[derive(Component)]
struct Clip(Handle<AnimationClip>);

fn play_clip(
    ready: On<bevy::world_serialization::WorldInstanceReady>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    clips: Query<&Clip>,
    children: Query<&Children>,
    mut players: Query<&mut AnimationPlayer>,
) {
    let Ok(Clip(clip)) = clips.get(ready.entity) else { return };
    let (graph, node) = AnimationGraph::from_clip(clip.clone());
    let graph = AnimationGraphHandle(assets.add(graph));
    for entity in children.iter_descendants(ready.entity) {
        if let Ok(mut player) = players.get_mut(entity) {
            player.play(node).repeat();
            commands.entity(entity).insert(graph.clone());
        }
    }
}
