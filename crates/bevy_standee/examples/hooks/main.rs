//! Sprites with shaders of their own, whose shadows follow: wind, a dissolve and a palette swap.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_standee::prelude::*;

// A game would give each shader's path among its assets instead.
const WIND: Handle<Shader> = uuid_handle!("0b6f2c52-7d1e-4a39-8c55-3e9a1f6d2b01");
const DISSOLVE: Handle<Shader> = uuid_handle!("0b6f2c52-7d1e-4a39-8c55-3e9a1f6d2b02");
const PALETTE: Handle<Shader> = uuid_handle!("0b6f2c52-7d1e-4a39-8c55-3e9a1f6d2b03");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Wind {
    #[uniform(0)]
    strength: f32,
}

impl StandeeMaterial for Wind {
    fn move_shader() -> ShaderRef {
        WIND.into()
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Dissolve {
    #[uniform(0)]
    ember: LinearRgba,
}

impl StandeeMaterial for Dissolve {
    fn paint_shader() -> ShaderRef {
        DISSOLVE.into()
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Palette {
    #[uniform(0)]
    team: LinearRgba,
}

impl StandeeMaterial for Palette {
    fn paint_shader() -> ShaderRef {
        PALETTE.into()
    }
}

fn main() {
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin))
        .add_plugins((
            StandeeMaterialPlugin::<Wind>::default(),
            StandeeMaterialPlugin::<Dissolve>::default(),
            StandeeMaterialPlugin::<Palette>::default(),
        ))
        .add_systems(Startup, (add_shaders, spawn))
        .add_systems(Update, dissolve)
        .run();
}

fn add_shaders(mut shaders: ResMut<Assets<Shader>>) -> Result {
    for (handle, source, path) in [
        (WIND, include_str!("wind.wgsl"), "wind.wgsl"),
        (DISSOLVE, include_str!("dissolve.wgsl"), "dissolve.wgsl"),
        (PALETTE, include_str!("palette.wgsl"), "palette.wgsl"),
    ] {
        shaders.insert(&handle, Shader::from_wgsl(source, path))?;
    }
    Ok(())
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let at = |x: f32, z: f32| Transform::from_xyz(x, 0.0, z);
    let toward_middle = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), toward_middle(0.0, 6.0, 10.0)));
    commands.spawn((SunShadow::default(), toward_middle(4.0, 5.0, 2.0)));
    commands.spawn((
        Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::splat(20.0)).into())),
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.3, 0.45, 0.2).into())),
    ));

    let wind = SpriteMaterial(assets.add(Wind { strength: 0.12 }));
    for x in [-4.0, 0.5, 5.0] {
        let birch = Standee::from_image(assets.load("birch.png"));
        commands.spawn((birch, SpriteArt::SHARP, wind.clone(), at(x, -3.0)));
    }
    let frames = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let hero = Standee::from_atlas_image(assets.load("hero.png"), frames.into());
    let embers = assets.add(Dissolve { ember: LinearRgba::rgb(4.0, 1.0, 0.1) });
    commands.spawn((hero.clone(), SpriteMaterial(embers), SpriteLook::default(), at(-1.5, 2.0)));
    let purple = assets.add(Palette { team: LinearRgba::rgb(0.9, 0.1, 1.0) });
    commands.spawn((hero, SpriteMaterial(purple), at(2.0, 2.0)));
}

fn dissolve(time: Res<Time>, mut look: Single<&mut SpriteLook, With<SpriteMaterial<Dissolve>>>) {
    look.numbers.x = 0.5 - 0.6 * time.elapsed_secs().cos();
}
