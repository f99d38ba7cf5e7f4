use bevy::prelude::*;
use bevy_standee::prelude::*;

/// A `Startup` system. The art's paths start in the `assets` folder.
pub fn spawn_scene(mut commands: Commands, assets: Res<AssetServer>) {
    // The sun.
    commands.spawn((
        DirectionalLight {
            color: Color::linear_rgb(1.0, 0.7469, 0.4354),
            illuminance: 4860.0,
            ..default()
        },
        SunShadow { distance: Some(21.0), ..default() },
        Transform::from_rotation(Quat::from_euler(
            EulerRot::YXZ,
            50.0_f32.to_radians(),
            -31.0_f32.to_radians(),
            0.0,
        )),
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: Color::linear_rgb(0.4029, 0.5174, 1.0),
        brightness: 885.2,
        ..default()
    });

    commands.spawn((
        Camera3d::default(),
        Camera {
            clear_color: Color::linear_rgb(0.7501, 0.7918, 0.7079).into(),
            ..default()
        },
        Projection::from(PerspectiveProjection { fov: 30.0_f32.to_radians(), ..default() }),
        Transform::from_translation(vec3(0.0, 15.5, 22.2))
            .looking_at(vec3(0.0, 1.1, -0.6), Vec3::Y),
        ShadowTarget::Point(vec3(0.0, 1.1, -0.6)),
        DistanceFog {
            color: Color::linear_rgb(0.7501, 0.7918, 0.7079),
            falloff: FogFalloff::Exponential { density: 0.0005776 },
            ..default()
        },
    ));

    let grid_0 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let grid_1 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 16), 2, 3, None, None));
    let grid_2 = assets.add(TextureAtlasLayout::from_grid(uvec2(32, 22), 4, 1, None, None));
    let grid_3 = assets.add(TextureAtlasLayout::from_grid(uvec2(16, 28), 8, 1, None, None));

    commands.spawn((
        Name::new("ground"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/ground.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("cottage"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/cottage.glb"))),
        Transform::from_translation(vec3(6.9, 0.0, -7.6)),
    ));

    commands.spawn((
        Name::new("inn"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/inn.glb"))),
        Transform::from_translation(vec3(-6.7, 0.0, -8.2)),
    ));

    commands.spawn((
        Name::new("bakery"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/farmhouse.glb"))),
        Transform::from_translation(vec3(-13.2, 0.0, -3.4))
            .with_rotation(Quat::from_rotation_y(50.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("farm"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/farmhouse.glb"))),
        Transform::from_translation(vec3(13.4, 0.0, -3.6))
            .with_rotation(Quat::from_rotation_y(-55.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("far cottage"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/cottage.glb"))),
        Transform::from_translation(vec3(7.5, 0.0, -16.0))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("far farm"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/farmhouse.glb"))),
        Transform::from_translation(vec3(-4.6, 0.0, -17.0))
            .with_rotation(Quat::from_rotation_y(20.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("arch"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/arch.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, -6.6)),
    ));

    commands.spawn((
        Name::new("well"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/well.glb"))),
        Transform::from_translation(vec3(3.3, 0.0, -1.7))
            .with_rotation(Quat::from_rotation_y(-20.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("stall"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/stall.glb"))),
        Transform::from_translation(vec3(-6.6, 0.0, -1.4))
            .with_rotation(Quat::from_rotation_y(28.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("barrels"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/stores.glb"))),
        Transform::from_translation(vec3(-3.9, 0.0, -4.7))
            .with_rotation(Quat::from_rotation_y(-10.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("crates"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/stores.glb"))),
        Transform::from_translation(vec3(-9.3, 0.0, -2.9))
            .with_rotation(Quat::from_rotation_y(60.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("east lamp"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/lamp.glb"))),
        Transform::from_translation(vec3(7.4, 0.0, -0.6))
            .with_rotation(Quat::from_rotation_y(-180.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("west lamp"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/lamp.glb"))),
        Transform::from_translation(vec3(-8.6, 0.0, 3.2)),
    ));

    commands.spawn((
        Name::new("bunting"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/bunting.glb"))),
        Transform::from_translation(vec3(0.4, 0.0, -3.6))
            .with_rotation(Quat::from_rotation_y(4.0_f32.to_radians())),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("hero"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(0.9, 0.0, 2.7))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`, `animation`.
    commands.spawn((
        Name::new("wizard"),
        Standee {
            image: assets.load("art/wizard.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(-2.2, 0.0, 0.5))
            .with_rotation(Quat::from_rotation_y(-39.472_f32.to_radians())),
    ));

    // Left out: `path`, `animation`.
    commands.spawn((
        Name::new("maid"),
        Standee {
            image: assets.load("art/maid.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(-0.3, 0.0, -2.2))
            .with_rotation(Quat::from_rotation_y(169.875_f32.to_radians())),
    ));

    // Left out: `path`, `animation`.
    commands.spawn((
        Name::new("farmer"),
        Standee {
            image: assets.load("art/farmer.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(5.2, 0.0, 1.7))
            .with_rotation(Quat::from_rotation_y(-97.765_f32.to_radians())),
    ));

    // Left out: `path`, `animation`.
    commands.spawn((
        Name::new("baker"),
        Standee {
            image: assets.load("art/baker.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(-6.0, 0.0, 1.8))
            .with_rotation(Quat::from_rotation_y(104.036_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("florist"),
        Standee {
            image: assets.load("art/florist.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(-4.1, 0.0, 5.3)),
    ));

    commands.spawn((
        Name::new("guard"),
        Standee {
            image: assets.load("art/layer-body.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        children![
            Standee {
                image: assets.load("art/layer-armor.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
                directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
                layer: 1,
                ..default()
            },
            Standee {
                image: assets.load("art/layer-hat.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
                directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
                layer: 2,
                ..default()
            },
        ],
        Transform::from_translation(vec3(-2.0, 0.0, -4.4)),
    ));

    // Left out: `path`, `animation`.
    commands.spawn((
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 2 }),
            directions: Some(Directions::new([Side::Left], 1)),
            ..default()
        },
        Transform::from_translation(vec3(0.4, 0.0, 5.2))
            .with_rotation(Quat::from_rotation_y(111.801_f32.to_radians())),
    ));

    // Left out: `animation`.
    commands.spawn((
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(2.3, 0.0, 6.4)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 1 }),
            flip_x: true,
            ..default()
        },
        Transform::from_translation(vec3(1.5, 0.0, 7.3)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 0 }),
            flip_x: true,
            ..default()
        },
        Transform::from_translation(vec3(3.3, 0.0, 7.4)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 4 }),
            ..default()
        },
        Transform::from_translation(vec3(10.2, 0.0, 5.4)),
    ));

    // Left out: `animation`.
    for position in [vec3(12.4, 0.0, 6.4), vec3(-13.6, 0.0, 5.8)] {
        commands.spawn((
            Standee {
                image: assets.load("art/animals.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 5 }),
                flip_x: true,
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        Standee {
            image: assets.load("art/rug.png"),
            billboard: Billboard::Flat,
            ..default()
        },
        Transform::from_translation(vec3(-2.7, 0.02, 7.2))
            .with_rotation(Quat::from_rotation_y(-14.0_f32.to_radians())),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/sign.png"),
            billboard: Billboard::Fixed,
            ..default()
        },
        Transform::from_translation(vec3(3.5, 0.0, 5.2))
            .with_rotation(Quat::from_rotation_y(15.0_f32.to_radians())),
    ));

    for position in [
        vec3(7.8, 0.0, 4.0),
        vec3(5.8, 0.0, 4.0),
        vec3(7.8, 0.0, 8.0),
        vec3(5.8, 0.0, 8.0),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/fence.png"),
                billboard: Billboard::Fixed,
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(8.8, 0.0, 5.0), vec3(8.8, 0.0, 7.0)] {
        commands.spawn((
            Standee {
                image: assets.load("art/fence.png"),
                billboard: Billboard::Fixed,
                ..default()
            },
            Transform::from_translation(position)
                .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
        ));
    }

    for position in [vec3(-10.4, 0.0, 3.9), vec3(-12.3, 0.0, 4.4)] {
        commands.spawn((
            Standee {
                image: assets.load("art/fence.png"),
                billboard: Billboard::Fixed,
                ..default()
            },
            Transform::from_translation(position)
                .with_rotation(Quat::from_rotation_y(15.0_f32.to_radians())),
        ));
    }

    for position in [
        vec3(13.4, 0.0, 11.4),
        vec3(2.9, 0.0, -10.6),
        vec3(23.6, 0.0, -5.9),
        vec3(23.5, 0.0, -10.9),
        vec3(23.2, 0.0, 2.9),
        vec3(21.2, 0.0, -0.4),
        vec3(20.5, 0.0, -12.4),
        vec3(18.5, 0.0, -8.8),
        vec3(18.3, 0.0, 8.8),
        vec3(16.4, 0.0, -18.5),
        vec3(15.5, 0.0, 14.8),
        vec3(14.3, 0.0, 19.0),
        vec3(10.6, 0.0, 17.1),
        vec3(5.5, 0.0, -25.8),
        vec3(4.0, 0.0, 21.7),
        vec3(0.9, 0.0, -27.0),
        vec3(0.8, 0.0, 19.9),
        vec3(-2.5, 0.0, 17.8),
        vec3(-6.7, 0.0, -23.2),
        vec3(-8.2, 0.0, 19.0),
        vec3(-13.1, 0.0, 9.5),
        vec3(-13.8, 0.0, -15.9),
        vec3(-14.4, 0.0, -20.0),
        vec3(-18.3, 0.0, -19.2),
        vec3(-18.5, 0.0, 9.5),
        vec3(-20.5, 0.0, 3.7),
        vec3(-20.7, 0.0, 0.1),
        vec3(-21.0, 0.0, -15.9),
        vec3(-23.1, 0.0, -11.3),
        vec3(-23.5, 0.0, 6.1),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/oak.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(-11.6, 0.0, 6.2),
        vec3(15.6, 0.0, 6.4),
        vec3(-14.4, 0.0, -10.0),
        vec3(25.1, 0.0, -0.8),
        vec3(14.8, 0.0, -21.6),
        vec3(14.3, 0.0, -15.4),
        vec3(-14.1, 0.0, 12.7),
        vec3(-16.0, 0.0, 7.1),
        vec3(-22.0, 0.0, 9.0),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/maple.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(10.2, 0.0, 3.1), vec3(-2.4, 0.0, -11.6)] {
        commands.spawn((
            Standee { image: assets.load("art/cherry.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(-11.6, 0.0, -8.4),
        vec3(-15.2, 0.0, 1.6),
        vec3(11.6, 0.0, -12.4),
        vec3(21.9, 0.0, 10.1),
        vec3(20.2, 0.0, -5.7),
        vec3(11.2, 0.0, -22.4),
        vec3(9.5, 0.0, 20.5),
        vec3(2.6, 0.0, -23.8),
        vec3(-10.5, 0.0, 21.7),
        vec3(-10.6, 0.0, -18.9),
        vec3(-11.3, 0.0, -22.4),
        vec3(-13.5, 0.0, 20.1),
        vec3(-14.2, 0.0, 16.4),
        vec3(-17.0, 0.0, -14.0),
        vec3(-24.7, 0.0, -7.1),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/birch.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(12.4, 0.0, -9.6),
        vec3(-10.4, 0.0, -13.4),
        vec3(2.6, 0.0, -19.5),
        vec3(22.3, 0.0, 6.8),
        vec3(19.6, 0.0, 14.3),
        vec3(18.3, 0.0, 4.5),
        vec3(18.0, 0.0, -15.3),
        vec3(15.9, 0.0, -11.7),
        vec3(9.2, 0.0, -25.1),
        vec3(6.5, 0.0, 18.6),
        vec3(5.4, 0.0, -21.8),
        vec3(3.3, 0.0, 17.6),
        vec3(0.9, 0.0, 24.0),
        vec3(-2.2, 0.0, 21.6),
        vec3(-3.2, 0.0, -23.0),
        vec3(-4.1, 0.0, -26.6),
        vec3(-6.6, 0.0, 21.9),
        vec3(-17.7, 0.0, 16.6),
        vec3(-18.0, 0.0, -7.4),
        vec3(-18.1, 0.0, 12.8),
        vec3(-19.3, 0.0, -10.6),
        vec3(-21.0, 0.0, -5.5),
        vec3(-23.8, 0.0, -1.5),
        vec3(-25.0, 0.0, 1.7),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/pine.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(3.6, 0.0, -5.3),
        vec3(-12.6, 0.0, 1.0),
        vec3(-5.0, 0.0, 8.6),
        vec3(14.0, 0.0, 8.0),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/bushes.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 2 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(9.6, 0.0, -4.6), vec3(-9.6, 0.0, 5.0), vec3(6.0, 0.0, 13.0)] {
        commands.spawn((
            Standee {
                image: assets.load("art/bushes.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 3 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(4.6, 0.0, -4.6),
        vec3(3.4, 0.0, 9.4),
        vec3(-13.6, 0.0, 7.4),
        vec3(-8.0, 0.0, 13.0),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/bushes.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 0 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(-9.4, 0.0, -4.6), vec3(-2.6, 0.0, 12.0), vec3(2.2, 0.0, -8.6)] {
        commands.spawn((
            Standee {
                image: assets.load("art/bushes.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 1 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(7.9, 0.0, 4.8),
        vec3(7.0, 0.0, 4.7),
        vec3(6.1, 0.0, 4.9),
        vec3(5.1, 0.0, 4.7),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 6 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(7.6, 0.0, 6.0),
        vec3(6.4, 0.0, 6.1),
        vec3(5.1, 0.0, 5.9),
        vec3(7.0, 0.0, 6.9),
        vec3(5.6, 0.0, 6.9),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 7 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(-5.6, 0.0, 5.4),
        vec3(-6.2, 0.0, 5.0),
        vec3(-9.3, 0.0, 5.4),
        vec3(-8.6, 0.0, 7.7),
        vec3(-5.3, 0.0, 7.0),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 5 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(2.2, 0.0, 4.8),
        vec3(-1.7, 0.0, 8.3),
        vec3(-5.6, 0.0, 4.0),
        vec3(7.5, 0.0, 2.8),
        vec3(9.0, 0.0, -1.9),
        vec3(6.9, 0.0, -2.1),
        vec3(-8.8, 0.0, -1.0),
        vec3(3.0, 0.0, 8.7),
        vec3(-5.1, 0.0, 8.0),
        vec3(11.2, 0.0, 6.4),
        vec3(-11.9, 0.0, 6.1),
        vec3(-4.3, 0.0, 11.0),
        vec3(4.1, 0.0, 11.3),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 4 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(1.8, 0.0, 5.7),
        vec3(2.8, 0.0, 5.2),
        vec3(6.6, 0.0, -2.7),
        vec3(6.8, 0.0, -1.2),
        vec3(-10.4, 0.0, 5.6),
        vec3(-10.8, 0.0, 6.6),
        vec3(-11.1, 0.0, 5.2),
        vec3(3.1, 0.0, 12.2),
        vec3(3.4, 0.0, 11.4),
        vec3(4.2, 0.0, 12.4),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 2 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(-2.3, 0.0, 9.0),
        vec3(-2.3, 0.0, 8.3),
        vec3(-1.8, 0.0, 7.6),
        vec3(7.7, 0.0, -2.8),
        vec3(8.6, 0.0, -1.5),
        vec3(7.7, 0.0, -1.9),
        vec3(9.3, 0.0, -1.4),
        vec3(10.4, 0.0, 6.6),
        vec3(11.0, 0.0, 7.0),
        vec3(9.5, 0.0, 6.9),
        vec3(-3.4, 0.0, 11.1),
        vec3(-5.0, 0.0, 11.0),
        vec3(-4.7, 0.0, 10.3),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 0 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(-6.5, 0.0, 3.8),
        vec3(-6.1, 0.0, 3.1),
        vec3(-6.2, 0.0, 4.7),
        vec3(-7.0, 0.0, 3.3),
        vec3(2.2, 0.0, 8.6),
        vec3(2.3, 0.0, 7.4),
        vec3(3.7, 0.0, 7.7),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 1 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(8.6, 0.0, 2.5),
        vec3(6.9, 0.0, 2.7),
        vec3(6.5, 0.0, 3.2),
        vec3(-8.4, 0.0, -0.3),
        vec3(-9.9, 0.0, -1.3),
        vec3(-9.1, 0.0, -0.1),
        vec3(-4.5, 0.0, 7.3),
        vec3(-4.1, 0.0, 8.6),
        vec3(-3.7, 0.0, 7.8),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 3 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(0.0, 2.4, -6.6)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(6.8, 1.8, -0.6)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(-8.0, 1.8, 3.2)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(7.0, 1.6, -4.7)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(-5.9, 1.6, -4.8)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(-10.9, 1.6, -1.6)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 47280.0,
            range: 6.0,
            ..default()
        },
        Transform::from_translation(vec3(11.1, 1.6, -1.9)),
    ));
}
