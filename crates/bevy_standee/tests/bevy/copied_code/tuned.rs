use bevy::prelude::*;
use bevy_standee::prelude::*;

/// A `Startup` system. The art's paths start in the `assets` folder.
pub fn spawn_scene(mut commands: Commands, assets: Res<AssetServer>) {
    // The sun.
    commands.spawn((
        DirectionalLight { illuminance: 2195.0, ..default() },
        SunShadow {
            resolution: 512,
            distance: Some(9.0),
            strength: 0.9,
            tint: LinearRgba::from_f32_array_no_alpha([0.0, 0.0, 0.3]).into(),
            angular_diameter: 2.000_f32.to_radians(),
            ..default()
        },
        SunCookie {
            image: assets.load_builder()
                .with_settings(|settings: &mut bevy::image::ImageLoaderSettings| {
                    settings.is_srgb = false;
                })
                .load("art/clouds.png"),
            size: 12.0,
            offset: vec2(0.0, 0.0),
        },
        Transform::from_rotation(Quat::from_euler(
            EulerRot::YXZ,
            -60.0_f32.to_radians(),
            -35.0_f32.to_radians(),
            0.0,
        )),
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: Color::linear_rgb(1.0, 0.5271, 0.3515),
        brightness: 332.7,
        ..default()
    });

    commands.spawn((
        Camera3d::default(),
        Camera { clear_color: Color::linear_rgb(0.552, 0.7305, 0.8879).into(), ..default() },
        Projection::from(OrthographicProjection {
            scaling_mode: bevy::camera::ScalingMode::FixedVertical { viewport_height: 6.0 },
            ..OrthographicProjection::default_3d()
        }),
        Transform::from_translation(vec3(0.5, 6.0, 9.0))
            .looking_at(vec3(0.5, 0.9, 0.0), Vec3::Y),
        ShadowTarget::Point(vec3(0.5, 0.9, 0.0)),
    ));

    let grid_0 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let grid_1 = assets.add(TextureAtlasLayout::from_grid(uvec2(20, 28), 4, 5, Some(UVec2::splat(4)), Some(UVec2::splat(2))));

    commands.spawn((
        Mesh3d(assets.add(Plane3d::default().mesh().size(30.0, 20.0).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.75, 0.75, 0.75),
            reflectance: 0.0,
            double_sided: true,
            cull_mode: None,
            ..default()
        })),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    let object_1 = commands.spawn((
        Name::new("crate"),
        Mesh3d(assets.add(Cuboid::new(0.8, 0.6, 0.5).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.4851, 0.2542, 0.09084),
            reflectance: 0.0,
            ..default()
        })),
        Transform::from_translation(vec3(-3.4, 1.4, 1.6))
            .with_rotation(Quat::from_euler(EulerRot::YXZ, 51.792_f32.to_radians(), 16.27_f32.to_radians(), 36.691_f32.to_radians())),
    )).id();

    commands.spawn((
        Mesh3d(assets.add(Sphere::new(0.7).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.75, 0.75, 0.75),
            reflectance: 0.0,
            ..default()
        })),
        MeshShadows { cast: Cast::No, ..default() },
        Transform::from_translation(vec3(4.0, 0.9, -2.0))
            .with_scale(vec3(1.0, 0.5, 0.71428573)),
    ));

    commands.spawn((
        Mesh3d(assets.add(Cuboid::new(1.0, 1.0, 1.0).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.75, 0.75, 0.75),
            reflectance: 0.0,
            ..default()
        })),
        Visibility::Hidden,
        Transform::from_translation(vec3(0.0, 2.0, 2.0)),
    ));

    commands.spawn((
        Name::new("Sir \"Q\" \\ */ \n} fn main() { \u{202e} é"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/knight.glb"))),
        UniqueShadow {
            activation: Activation::On,
            resolution: 512,
            filter: Filter::Soft,
            focus: Focus::Sphere {
                node: Some("head".into()),
                offset: vec3(0.0, 0.1, 0.2),
                radius: 0.4,
            },
            ..default()
        },
        Transform::from_translation(vec3(2.0, 0.0, 1.0))
            .with_rotation(Quat::from_rotation_y(70.0_f32.to_radians()))
            .with_scale(vec3(1.3, 1.3, 1.3)),
    ));

    commands.spawn((
        children![(
            WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/jester.glb"))),
            Transform::IDENTITY
                .with_rotation(Quat::from_euler(EulerRot::YXZ, 0.0, 0.0, 25.0_f32.to_radians())),
        )],
        MeshStandee { billboard: Billboard::Fixed, caster: Caster::AsDrawn },
        Transform::from_translation(vec3(4.4, 0.0, 2.0))
            .with_rotation(Quat::from_rotation_y(-30.0_f32.to_radians())),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 6 }),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.7),
            flip_x: true,
            billboard: Billboard::Full,
            caster: Some(Caster::AsDrawn),
            lookup: Lookup::Caster,
            ..default()
        },
        Blob { radius: 0.7, strength: 0.42, ..default() },
        Transform::from_translation(vec3(-1.5, 0.0, 2.0)),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/wizard.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            flip_y: true,
            pivot: Some(vec2(8.0, 10.0)),
            ..default()
        },
        SpriteRegion { rect: Some(URect::new(4, 0, 20, 20)), ..default() },
        SpriteLook { glow: Color::linear_rgb(0.02956, 0.0, 0.0).into(), ..default() },
        Transform::from_translation(vec3(-3.5, 1.0, -2.0))
            .with_scale(vec3(2.0, 1.5, 1.0)),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/maid.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 5 }),
            billboard: Billboard::Fixed,
            ..default()
        },
        SpritePose { follows_rotation: true, ..default() },
        SpriteLook {
            outline_width: 2.0,
            outline_color: Color::linear_rgb(1.0, 0.0, 0.0),
            ..default()
        },
        Transform::from_translation(vec3(-1.0, 0.0, -2.0))
            .with_rotation(Quat::from_euler(EulerRot::YXZ, 20.0_f32.to_radians(), 30.0_f32.to_radians(), 0.0)),
    ));

    commands.spawn((
        Standee {
            texture_atlas: Some(TextureAtlas { index: 3, ..default() }),
            color: Color::linear_rgb(0.2159, 1.0, 0.2159),
            pivot: Some(vec2(12.5, 32.0)),
            caster: Some(Caster::None),
            ..default()
        },
        // It needs the plugin's `sheets` feature.
        SheetSprite::new(assets.load_builder()
            .with_settings(|settings: &mut bevy_standee::SheetSettings| {
                settings.color_key = Some([255, 0, 255]);
                settings.frame_size = Some([24, 32]);
            })
            .load("art/baker.png")),
        Transform::from_translation(vec3(0.6, 0.0, -1.0)),
    ));

    commands.spawn((
        SpotLight {
            color: Color::linear_rgb(0.05127, 0.2159, 1.0),
            intensity: 315200.0,
            range: 10.0,
            shadow_maps_enabled: true,
            outer_angle: 30.0_f32.to_radians(),
            inner_angle: 24.0_f32.to_radians(),
            ..default()
        },
        Transform::from_translation(vec3(-4.0, 3.0, 2.0))
            .looking_to(vec3(0.4364, -0.8729, -0.2182), Vec3::Y),
        LampIgnores(vec![object_1]),
    ));
}
