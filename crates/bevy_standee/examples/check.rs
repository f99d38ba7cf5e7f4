//! Press C to have the shadows on screen checked against ray-traced ones. Space spoils the sun's
//! settings, so that the check fails, and mends them again.
//!
//! ```sh
//! cargo run -p bevy_standee --example check --features check
//! ```

use bevy::prelude::*;
use bevy_standee::check::{CheckShadows, ShadowCheckPlugin, ShadowsChecked};
use bevy_standee::prelude::*;

const PICTURE: &str = "shadows-check.png";

fn main() {
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin, ShadowCheckPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (answer_keys, walk))
        .add_observer(save_picture)
        .run();
}

fn answer_keys(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<Entity, With<Camera3d>>,
    mut sun: Single<&mut SunShadow>,
) {
    if keys.just_pressed(KeyCode::KeyC) {
        commands.entity(*camera).insert(CheckShadows::default());
    }
    if keys.just_pressed(KeyCode::Space) {
        sun.distance = sun.distance.xor(Some(2.0));
    }
}

/// The plugin has logged the report already.
fn save_picture(checked: On<ShadowsChecked>) -> Result {
    if let Ok(report) = &checked.outcome {
        report.picture.save(PICTURE)?;
        info!("Rendered, traced and their differences: {PICTURE}");
    }
    Ok(())
}

fn walk(time: Res<Time>, mut hero: Single<&mut Transform, With<Standee>>) {
    hero.translation.x = -1.5 + time.elapsed_secs().sin();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let eye = Transform::from_xyz(0.0, 3.5, 6.5).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), eye));
    let sun = Transform::from_xyz(3.0, 3.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((SunShadow::default(), sun));
    commands.spawn((
        Name::new("ground"),
        Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::splat(8.0)).into())),
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.3, 0.45, 0.2).into())),
    ));
    let frames = TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None);
    let hero = Standee::from_atlas_image(assets.load("hero.png"), assets.add(frames).into());
    commands.spawn((Name::new("hero"), hero, Transform::from_xyz(0.0, 0.0, 1.0)));
    commands.spawn((
        Name::new("knight"),
        WorldAssetRoot(assets.load("knight.glb#Scene0")),
        UniqueShadow::default(),
        Transform::from_xyz(1.5, 0.0, 1.5),
    ));
}
