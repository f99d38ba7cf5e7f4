use bevy::prelude::*;
use bevy_standee::prelude::*;

/// A `Startup` system. The art's paths start in the `assets` folder.
pub fn spawn_scene(mut commands: Commands, assets: Res<AssetServer>) {
    // The sun.
    commands.spawn((
        DirectionalLight {
            color: Color::linear_rgb(1.0, 0.7469, 0.4354),
            illuminance: 4703.0,
            ..default()
        },
        SunShadow::default(),
        Transform::from_rotation(Quat::from_euler(
            EulerRot::YXZ,
            36.0_f32.to_radians(),
            -31.0_f32.to_radians(),
            0.0,
        )),
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: Color::linear_rgb(0.4029, 0.5174, 1.0),
        brightness: 840.9,
        ..default()
    });

    commands.spawn((
        Camera3d::default(),
        Camera {
            clear_color: Color::linear_rgb(0.6428, 0.7628, 0.8391).into(),
            ..default()
        },
        Projection::from(PerspectiveProjection { fov: 38.0_f32.to_radians(), far: 1270.0, ..default() }),
        Transform::from_translation(vec3(0.0, 7.4, 19.5))
            .looking_at(vec3(0.0, 3.1, -2.0), Vec3::Y),
        DistanceFog {
            color: Color::linear_rgb(0.6428, 0.7628, 0.8391),
            falloff: FogFalloff::Exponential { density: 0.0009902 },
            ..default()
        },
    ));

    let grid_0 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let grid_1 = assets.add(TextureAtlasLayout::from_grid(uvec2(12, 20), 6, 1, None, None));
    let grid_2 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 16), 2, 3, None, None));
    let grid_3 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 28), 6, 1, None, None));
    let grid_4 = assets.add(TextureAtlasLayout::from_grid(uvec2(32, 22), 4, 1, None, None));
    let grid_5 = assets.add(TextureAtlasLayout::from_grid(uvec2(16, 28), 8, 1, None, None));

    commands.spawn((
        Name::new("ground"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/ground.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("hills"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/hills.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("ramparts"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/ramparts.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("arch"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/arch.glb"))),
        Transform::from_translation(vec3(0.0, 0.0, -7.0)),
    ));

    commands.spawn((
        Name::new("hall"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/hall.glb"))),
        Transform::from_translation(vec3(7.3, 0.0, -1.9)),
    ));

    commands.spawn((
        Name::new("shed"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/shed.glb"))),
        Transform::from_translation(vec3(-7.2, 0.0, -4.8)),
    ));

    commands.spawn((
        Name::new("stores"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/stores.glb"))),
        Transform::from_translation(vec3(-9.9, 0.0, -0.4))
            .with_rotation(Quat::from_rotation_y(80.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("well"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/well.glb"))),
        Transform::from_translation(vec3(-7.0, 0.0, 1.6))
            .with_rotation(Quat::from_rotation_y(20.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("post"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/lamp.glb"))),
        Transform::from_translation(vec3(2.75, 0.0, 3.8)),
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
        Transform::from_translation(vec3(0.3, 0.0, 4.4))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("florist"),
        Standee {
            image: assets.load("art/florist.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(2.2, 0.0, 3.5)),
    ));

    commands.spawn((
        Name::new("farmer"),
        Standee {
            image: assets.load("art/farmer.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(-5.6, 0.0, -2.75))
            .with_rotation(Quat::from_rotation_y(20.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("baker"),
        Standee {
            image: assets.load("art/baker.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(8.3, 0.02, -3.3)),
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
        Transform::from_translation(vec3(6.0, 0.02, -2.6))
            .with_rotation(Quat::from_rotation_y(-12.529_f32.to_radians())),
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
            Standee {
                image: assets.load("art/torch.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 0 }),
                pivot: Some(vec2(16.0, 28.0)),
                directions: Some(Directions::NONE),
                layer: 3,
                ..default()
            },
        ],
        Transform::from_translation(vec3(1.4, 0.0, -2.2)),
    ));

    // Left out: `path`.
    commands.spawn((
        Name::new("ghost"),
        Standee {
            image: assets.load("art/wizard.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            color: Color::linear_rgba(0.3916, 0.7758, 1.0, 0.5),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        SpriteLook {
            glow: Color::linear_rgb(0.01161, 0.04519, 0.09759).into(),
            ..default()
        },
        Transform::from_translation(vec3(-1.4, 0.15, -1.6))
            .with_rotation(Quat::from_rotation_y(28.072_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("cat"),
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 2 }),
            flip_x: true,
            ..default()
        },
        Transform::from_translation(vec3(-4.0, 0.0, 3.0)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("sheep"),
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 4 }),
            flip_x: true,
            ..default()
        },
        Transform::from_translation(vec3(-8.2, 0.0, -3.7)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("hen"),
        Standee {
            image: assets.load("art/animals.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(-4.4, 0.0, 5.6)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("campfire"),
        Standee {
            image: assets.load("art/campfire.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_3.clone(), index: 0 }),
            unlit: true,
            ..default()
        },
        Transform::from_translation(vec3(-2.6, 0.0, 2.0)),
    ));

    // Left out: `animation`.
    for position in [
        vec3(7.3, 1.4, -4.2),
        vec3(3.2, 1.3, -6.45),
        vec3(-3.2, 1.3, -6.45),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/torch.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 0 }),
                unlit: true,
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.85),
            pixels_per_meter: 91.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-2.6, 1.2, 2.0))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.78),
            pixels_per_meter: 84.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-2.63, 1.62, 2.05))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.71),
            pixels_per_meter: 77.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-2.72, 2.04, 1.9))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.65),
            pixels_per_meter: 70.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-2.87, 2.46, 1.95))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.58),
            pixels_per_meter: 63.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-3.08, 2.88, 1.8))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.51),
            pixels_per_meter: 56.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-3.35, 3.3, 1.85))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    // Left out: `path`.
    commands.spawn((
        Standee {
            image: assets.load("art/smoke.png"),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.44),
            pixels_per_meter: 49.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(-3.68, 3.72, 1.7))
            .with_rotation(Quat::from_rotation_y(-90.0_f32.to_radians())),
    ));

    for position in [
        vec3(-5.4, 0.0, -8.0),
        vec3(16.5, 0.0, -9.0),
        vec3(-21.0, 0.0, -24.0),
        vec3(13.0, 0.0, -30.0),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/oak.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(5.6, 0.0, -8.4), vec3(-13.4, 0.0, -1.5)] {
        commands.spawn((
            Standee { image: assets.load("art/cherry.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(-16.0, 0.0, -11.0), vec3(21.0, 0.0, -21.0)] {
        commands.spawn((
            Standee { image: assets.load("art/maple.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    for position in [
        vec3(13.6, 0.0, -2.6),
        vec3(-25.0, 0.0, -33.0),
        vec3(27.0, 0.0, -34.0),
    ] {
        commands.spawn((
            Standee { image: assets.load("art/pine.png"), ..default() },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        Standee { image: assets.load("art/birch.png"), ..default() },
        Transform::from_translation(vec3(-12.6, 0.0, -19.0)),
    ));

    for position in [vec3(4.5, 0.0, -6.1), vec3(5.6, 0.0, 1.2)] {
        commands.spawn((
            Standee {
                image: assets.load("art/bushes.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_4.clone(), index: 2 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        Standee {
            image: assets.load("art/bushes.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_4.clone(), index: 3 }),
            ..default()
        },
        Transform::from_translation(vec3(-9.6, 0.0, 3.4)),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/bushes.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_4.clone(), index: 1 }),
            ..default()
        },
        Transform::from_translation(vec3(9.6, 0.0, 2.0)),
    ));

    for position in [
        vec3(7.9, 0.0, 4.8),
        vec3(7.0, 0.0, 4.7),
        vec3(6.1, 0.0, 4.9),
        vec3(5.1, 0.0, 4.7),
    ] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 6 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(7.4, 0.0, 6.0), vec3(6.3, 0.0, 6.1), vec3(5.1, 0.0, 5.9)] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 7 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(-5.6, 0.0, 5.4), vec3(-6.2, 0.0, 5.0), vec3(-9.3, 0.0, 5.4)] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 5 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    for position in [vec3(1.8, 0.0, 5.7), vec3(2.8, 0.0, 5.2)] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 2 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        Standee {
            image: assets.load("art/flowers.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 4 }),
            ..default()
        },
        Transform::from_translation(vec3(3.2, 0.0, 6.2)),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/flowers.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(-2.4, 0.0, 6.2)),
    ));

    commands.spawn((
        Standee {
            image: assets.load("art/flowers.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 1 }),
            ..default()
        },
        Transform::from_translation(vec3(-3.0, 0.0, 5.8)),
    ));

    for position in [vec3(7.5, 0.0, 2.8), vec3(6.9, 0.0, 2.9), vec3(-8.8, 0.0, -1.4)] {
        commands.spawn((
            Standee {
                image: assets.load("art/flowers.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_5.clone(), index: 3 }),
                ..default()
            },
            Transform::from_translation(position),
        ));
    }

    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.3231, 0.06848),
            intensity: 102400.0,
            range: 9.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_translation(vec3(-2.6, 1.0, 2.0)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 59110.0,
            range: 8.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_translation(vec3(7.3, 2.2, -4.15)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 35460.0,
            range: 7.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_translation(vec3(3.2, 2.1, -6.4)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 35460.0,
            range: 4.0,
            ..default()
        },
        Transform::from_translation(vec3(-3.2, 2.1, -6.4)),
    ));
    commands.spawn((
        PointLight {
            color: Color::linear_rgb(1.0, 0.4564, 0.1119),
            intensity: 23640.0,
            range: 7.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_translation(vec3(0.8, 1.45, -2.1)),
    ));
}
