use bevy::prelude::*;
use bevy_standee::prelude::*;

/// A `Startup` system. The art's paths start in the `assets` folder.
pub fn spawn_scene(mut commands: Commands, assets: Res<AssetServer>) {
    // The sun.
    commands.spawn((
        DirectionalLight {
            color: Color::linear_rgb(1.0, 0.8714, 0.6867),
            illuminance: 3920.0,
            ..default()
        },
        SunShadow { distance: Some(18.0), ..default() },
        Transform::from_rotation(Quat::from_euler(
            EulerRot::YXZ,
            68.0_f32.to_radians(),
            -38.0_f32.to_radians(),
            0.0,
        )),
    ));

    commands.insert_resource(GlobalAmbientLight {
        color: Color::linear_rgb(0.4564, 0.5647, 1.0),
        brightness: 798.5,
        ..default()
    });

    commands.spawn((
        Camera3d::default(),
        Camera { clear_color: Color::linear_rgb(0.552, 0.7305, 0.8879).into(), ..default() },
        Projection::from(PerspectiveProjection { fov: 22.0_f32.to_radians(), ..default() }),
        Transform::from_translation(vec3(0.4, 24.0, 33.0))
            .looking_at(vec3(0.4, 0.6, 3.0), Vec3::Y),
        ShadowTarget::Point(vec3(0.4, 0.6, 3.0)),
    ));

    let grid_0 = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    let grid_1 = assets.add(TextureAtlasLayout::from_grid(uvec2(16, 28), 8, 1, None, None));
    let grid_2 = assets.add(TextureAtlasLayout::from_grid(uvec2(256, 384), 4, 1, None, None));

    commands.spawn((
        Name::new("ground"),
        Mesh3d(assets.add(Plane3d::default().mesh().size(80.0, 80.0).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.3372, 0.4793, 0.1878),
            reflectance: 0.0,
            double_sided: true,
            cull_mode: None,
            ..default()
        })),
        Transform::from_translation(vec3(0.0, 0.0, 0.0)),
    ));

    commands.spawn((
        Name::new("wall"),
        Mesh3d(assets.add(Cuboid::new(3.4, 2.6, 0.4).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.7454, 0.6445, 0.4793),
            reflectance: 0.0,
            ..default()
        })),
        Transform::from_translation(vec3(-7.5, 1.3, -4.9)),
    ));

    commands.spawn((
        Name::new("step"),
        Mesh3d(assets.add(Cuboid::new(1.6, 0.5, 2.0).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.5841, 0.521, 0.4233),
            reflectance: 0.0,
            ..default()
        })),
        Transform::from_translation(vec3(-1.7, 0.25, -4.5)),
    ));

    commands.spawn((
        Name::new("back wall"),
        Mesh3d(assets.add(Cuboid::new(3.0, 2.6, 0.4).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.7454, 0.6445, 0.4793),
            reflectance: 0.0,
            ..default()
        })),
        Transform::from_translation(vec3(3.0, 1.3, -5.0)),
    ));

    commands.spawn((
        Name::new("crate"),
        Mesh3d(assets.add(Cuboid::new(0.9, 0.7, 0.7).into())),
        MeshMaterial3d(assets.add(StandardMaterial {
            base_color: Color::linear_rgb(0.4851, 0.2542, 0.09084),
            reflectance: 0.0,
            ..default()
        })),
        Transform::from_translation(vec3(3.6, 0.35, -3.8)),
    ));

    commands.spawn((
        Name::new("lamp post"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/lamp.glb"))),
        Transform::from_translation(vec3(10.0, 0.0, 5.9))
            .with_rotation(Quat::from_rotation_y(-180.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("paper"),
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("art/jester.glb"))),
        Clip(assets.load(GltfAssetLabel::Animation(0).from_asset("art/jester.glb"))),
        MeshStandee { billboard: Billboard::Upright, caster: Caster::FaceSun },
        Transform::from_translation(vec3(9.0, 0.0, 10.4)),
    ));

    commands.spawn((
        Name::new("beside a wall"),
        Standee {
            image: assets.load("art/baker.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(-7.5, 0.0, -4.5)),
    ));

    commands.spawn((
        Name::new("jumping"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            ..default()
        },
        Blob { radius: 0.6, ..default() },
        Transform::from_translation(vec3(-2.5, 1.3, -4.2)),
    ));

    commands.spawn((
        Name::new("leaning"),
        Standee {
            image: assets.load("art/maid.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            billboard: Billboard::Full,
            ..default()
        },
        Transform::from_translation(vec3(3.0, 0.0, -4.5)),
    ));

    commands.spawn((
        Name::new("fading"),
        Standee {
            image: assets.load("art/wizard.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            color: Color::linear_rgba(1.0, 1.0, 1.0, 0.45),
            ..default()
        },
        Transform::from_translation(vec3(8.5, 0.0, -4.5)),
    ));

    commands.spawn((
        Name::new("as drawn"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            caster: Some(Caster::AsDrawn),
            ..default()
        },
        Transform::from_translation(vec3(-6.5, 0.0, 0.6)),
    ));

    commands.spawn((
        Name::new("facing the sun"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(-1.8, 0.0, 0.6)),
    ));

    commands.spawn((
        Name::new("turning"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Transform::from_translation(vec3(3.2, 0.0, 0.6)),
    ));

    commands.spawn((
        Name::new("layered"),
        Standee {
            image: assets.load("art/layer-body.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        children![
            Standee {
                image: assets.load("art/layer-armor.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
                directions: Some(Directions::NONE),
                layer: 1,
                ..default()
            },
            Standee {
                image: assets.load("art/layer-hat.png"),
                texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
                directions: Some(Directions::NONE),
                layer: 2,
                ..default()
            },
        ],
        Transform::from_translation(vec3(8.2, 0.0, 0.6)),
    ));

    commands.spawn((
        Name::new("fence"),
        Standee {
            image: assets.load("art/fence.png"),
            billboard: Billboard::Fixed,
            ..default()
        },
        Transform::from_translation(vec3(-6.4, 0.0, 5.2))
            .with_rotation(Quat::from_rotation_y(30.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("sign"),
        Standee {
            image: assets.load("art/sign.png"),
            billboard: Billboard::Fixed,
            ..default()
        },
        Transform::from_translation(vec3(-2.8, 0.0, 5.4))
            .with_rotation(Quat::from_rotation_y(20.0_f32.to_radians())),
    ));

    commands.spawn((
        Name::new("rug"),
        Standee {
            image: assets.load("art/rug.png"),
            billboard: Billboard::Flat,
            ..default()
        },
        Transform::from_translation(vec3(0.9, 0.0, 5.9)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("hero"),
        Standee {
            image: assets.load("art/farmer.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 4 }),
            directions: Some(Directions::new([Side::Down, Side::Up, Side::Left, Side::Right], 1)),
            ..default()
        },
        Blob { radius: 0.6875, ..default() },
        Transform::from_translation(vec3(2.9, 0.0, 5.6)),
    ));

    commands.spawn((
        Name::new("half shaded"),
        Standee {
            image: assets.load("art/florist.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        Transform::from_translation(vec3(8.3, 0.0, 5.3)),
    ));

    commands.spawn((
        Name::new("flashing"),
        Standee {
            image: assets.load("art/baker.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        SpriteLook { overlay: Color::linear_rgba(1.0, 1.0, 1.0, 0.7), ..default() },
        Transform::from_translation(vec3(-7.6, 0.0, 10.4)),
    ));

    commands.spawn((
        Name::new("outlined"),
        Standee {
            image: assets.load("art/hero.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        SpriteLook { outline_width: 1.0, ..default() },
        Transform::from_translation(vec3(-5.2, 0.0, 10.4)),
    ));

    commands.spawn((
        Name::new("toppling"),
        Standee {
            image: assets.load("art/farmer.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_0.clone(), index: 0 }),
            ..default()
        },
        SpriteArt { sampling: Sampling::Sharp, ..default() },
        SpritePose { roll: -50.0_f32.to_radians(), over_ground: true, ..default() },
        Transform::from_translation(vec3(-3.0, 0.0, 10.4)),
    ));

    commands.spawn((
        Name::new("grass"),
        Standee {
            image: assets.load("art/flowers.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_1.clone(), index: 5 }),
            ..default()
        },
        SpriteArt { sampling: Sampling::Sharp, ..default() },
        SpritePose { shear: 0.4, ..default() },
        Transform::from_translation(vec3(0.2, 0.0, 10.4)),
    ));

    commands.spawn((
        Name::new("smoke"),
        Standee { image: assets.load("art/smoke.png"), pixels_per_meter: 56.0, ..default() },
        SpriteArt { sampling: Sampling::Smooth, alpha: SpriteAlpha::Blend, ..default() },
        Transform::from_translation(vec3(3.0, 0.0, 10.4)),
    ));

    // Left out: `animation`.
    commands.spawn((
        Name::new("painted"),
        Standee {
            image: assets.load("art/fox.png"),
            texture_atlas: Some(TextureAtlas { layout: grid_2.clone(), index: 0 }),
            pixels_per_meter: 176.0,
            ..default()
        },
        SpriteArt { sampling: Sampling::Smooth, ..default() },
        Transform::from_translation(vec3(6.0, 0.0, 10.4)),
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
