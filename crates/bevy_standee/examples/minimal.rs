//! A sprite and a close-up character under one sun: the README's program.

use bevy::prelude::*;
use bevy_standee::prelude::*;

fn main() {
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin))
        .add_systems(Startup, spawn)
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 3.5, 6.5).looking_at(Vec3::Y, Vec3::Y),
    ));
    commands.spawn((
        Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::splat(8.0)).into())),
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.3, 0.45, 0.2).into())),
    ));
    commands.spawn((
        DirectionalLight::default(),
        SunShadow::default(),
        Transform::from_xyz(3.0, 3.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let frames = TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None);
    commands.spawn((
        Standee::from_atlas_image(assets.load("hero.png"), assets.add(frames).into()),
        Transform::from_xyz(-1.0, 0.0, 1.0),
    ));
    commands.spawn((
        WorldAssetRoot(assets.load("knight.glb#Scene0")),
        UniqueShadow::default(),
        Transform::from_xyz(1.5, 0.0, 1.5),
    ));
}
