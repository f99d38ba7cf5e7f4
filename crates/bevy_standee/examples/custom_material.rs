//! A toon material with a shader of its own, which gets Standee's shadows from two lines.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_standee::prelude::*;

const TOON_SHADER: Handle<Shader> = uuid_handle!("0b6d3f43-7a0e-4c55-8d0b-93c1f4b7e2a6");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Toon {
    #[uniform(0)]
    color: LinearRgba,
}

impl Material for Toon {
    fn fragment_shader() -> ShaderRef {
        TOON_SHADER.into()
    }
}

fn main() {
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin))
        .add_plugins(MaterialPlugin::<Toon>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, turn_sun)
        .run();
}

fn spawn(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut shaders: ResMut<Assets<Shader>>,
) -> Result {
    let source = include_str!("custom_material.wgsl");
    shaders.insert(&TOON_SHADER, Shader::from_wgsl(source, "custom_material.wgsl"))?;
    let toon = |mesh: Mesh, color: Color| {
        let color = color.into();
        (Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(Toon { color })))
    };
    commands
        .spawn(toon(Plane3d::new(Vec3::Y, Vec2::splat(8.0)).into(), Color::srgb(0.6, 0.8, 0.45)));
    commands.spawn((
        toon(Sphere::new(0.7).mesh().uv(96, 48), Color::srgb(1.0, 0.55, 0.35)),
        UniqueShadow::default(),
        Transform::from_xyz(1.4, 0.7, 0.0),
        children![(
            toon(Torus::new(0.95, 1.05).mesh().major_resolution(96).into(), Color::WHITE),
            Transform::from_rotation(Quat::from_rotation_z(0.4)),
        )],
    ));
    let layout = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    commands.spawn((
        Standee::from_atlas_image(assets.load("wizard.png"), layout.into()),
        Transform::from_xyz(-1.2, 0.0, 0.5),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 4000.0, ..default() },
        SunShadow::default(),
        Transform::from_xyz(-3.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(0.0, 3.5, 5.5).looking_at(Vec3::Y / 2.0, Vec3::Y),
    ));
    Ok(())
}

fn turn_sun(time: Res<Time>, mut sun: Single<&mut Transform, With<SunShadow>>) {
    sun.rotate_y(0.2 * time.delta_secs());
}
