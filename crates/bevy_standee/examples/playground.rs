//! A small scene to play in: a painted fox, grass in the wind, smoke, a jointed paper jester, and
//! villagers who are outlined under the pointer, and flash and topple when they are clicked.

#[path = "shared/walls.rs"]
mod walls;

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::world_serialization::WorldInstanceReady;
use bevy_standee::prelude::*;

const HELP: &str = "WASD  walk    Q, E  turn the camera    Z, X  turn the sun    Click a villager";
// A game would give the shader's path among its assets instead.
const WIND: Handle<Shader> = uuid_handle!("0b6f2c52-7d1e-4a39-8c55-3e9a1f6d2b04");
const WALK_SPEED: f32 = 3.5;
const SECONDS_DOWN: f32 = 2.5;
const PUFF_COUNT: u32 = 7;
const PUFF_SECONDS: f32 = 5.0;
const FIRE: Vec3 = vec3(-4.0, 0.0, -1.5);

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

#[derive(Component)]
struct Fox;

/// The time at which it was last hit.
#[derive(Component)]
struct Struck(f32);

/// How far through its life it is at time zero, from 0 to 1.
#[derive(Component)]
struct Puff(f32);

fn main() {
    println!("{HELP}");
    let art = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art), StandeePlugin))
        .add_plugins(StandeeMaterialPlugin::<Wind>::default())
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.7, 0.77, 1.0),
            brightness: 1100.0,
            ..default()
        })
        .add_systems(Startup, (spawn_meadow, spawn_people, spawn_jester))
        .add_systems(Update, ((walk, follow).chain(), turn_sun, topple, rise))
        .run();
}

fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 0.0, z)
}

fn spawn_meadow(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut shaders: ResMut<Assets<Shader>>,
) -> Result {
    let lens =
        Projection::Perspective(PerspectiveProjection { fov: 30_f32.to_radians(), ..default() });
    let downward = Transform::default().looking_to(vec3(0.0, -0.55, -1.0), Vec3::Y);
    commands.spawn((Camera3d::default(), lens, downward));
    let sun =
        DirectionalLight { color: Color::srgb(1.0, 0.92, 0.78), illuminance: 6000.0, ..default() };
    let from_the_side = Transform::from_xyz(5.0, 4.0, 1.5).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((sun, SunShadow::default(), from_the_side));
    commands.spawn((
        Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::splat(40.0)).into())),
        MeshMaterial3d::<StandardMaterial>(assets.add(Color::srgb(0.45, 0.56, 0.3).into())),
    ));
    commands.spawn((WorldAssetRoot(assets.load("well.glb#Scene0")), at(6.5, -3.0)));

    shaders.insert(&WIND, Shader::from_wgsl(include_str!("hooks/wind.wgsl"), "wind.wgsl"))?;
    let wind = SpriteMaterial(assets.add(Wind { strength: 0.25 }));
    let layout = assets.add(TextureAtlasLayout::from_grid(uvec2(16, 28), 8, 1, None, None));
    for tuft in 0..40 {
        // Grass and reeds, in a ring like a sunflower's seeds.
        let place = Vec2::from_angle(2.4 * tuft as f32) * (30.0 + 1.5 * tuft as f32).sqrt();
        let atlas = TextureAtlas { layout: layout.clone(), index: 4 + tuft % 2 };
        let grass = Standee::from_atlas_image(assets.load("flowers.png"), atlas);
        commands.spawn((grass, SpriteArt::SHARP, wind.clone(), at(place.x, 0.7 * place.y)));
    }
    for puff in 0..PUFF_COUNT {
        let smoke = Standee {
            pixels_per_meter: 64.0,
            pivot: Some(Vec2::splat(64.0)),
            ..Standee::from_image(assets.load("smoke.png"))
        };
        commands.spawn((smoke, SpriteArt::SOFT, Puff(puff as f32 / PUFF_COUNT as f32)));
    }
    Ok(())
}

fn spawn_people(mut commands: Commands, assets: Res<AssetServer>) {
    let steps = assets.add(TextureAtlasLayout::from_grid(uvec2(256, 384), 4, 1, None, None));
    let fox = Standee {
        pixels_per_meter: 176.0,
        ..Standee::from_atlas_image(assets.load("fox.png"), steps.into())
    };
    commands.spawn((Fox, fox, SpriteArt::SMOOTH, at(0.0, 0.0)));

    let frames = assets.add(TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None));
    for (name, placed) in
        [("baker", at(-2.5, 2.5)), ("farmer", at(2.5, 2.5)), ("maid", at(-0.5, -3.5))]
    {
        let image = assets.load(format!("{name}.png"));
        let villager = Standee::from_atlas_image(image, frames.clone().into());
        let pose = SpritePose { over_ground: true, ..default() };
        commands
            .spawn((
                villager,
                SpriteArt::SHARP,
                pose,
                SpriteLook::default(),
                Pickable::default(),
                placed,
            ))
            .observe(outline::<Over>(1.0))
            .observe(outline::<Out>(0.0))
            .observe(|click: On<Pointer<Click>>, mut commands: Commands, time: Res<Time>| {
                commands.entity(click.entity).insert(Struck(time.elapsed_secs()));
            });
    }
}

fn outline<E: std::fmt::Debug + Clone + Reflect>(
    width: f32,
) -> impl Fn(On<Pointer<E>>, Query<&mut SpriteLook>) {
    move |event, mut looks| {
        if let Ok(mut look) = looks.get_mut(event.entity) {
            look.outline_width = width;
        }
    }
}

/// An ordinary skinned glTF model, and one more component.
fn spawn_jester(mut commands: Commands, assets: Res<AssetServer>) {
    let (graph, clip) = AnimationGraph::from_clip(assets.load("jester.glb#Animation0"));
    let graph = AnimationGraphHandle(assets.add(graph));
    let jester = WorldAssetRoot(assets.load("jester.glb#Scene0"));
    commands.spawn((jester, MeshStandee::UPRIGHT, at(3.5, -0.8))).observe(
        move |ready: On<WorldInstanceReady>,
              mut commands: Commands,
              children: Query<&Children>,
              mut players: Query<&mut AnimationPlayer>| {
            for entity in children.iter_descendants(ready.entity) {
                if let Ok(mut player) = players.get_mut(entity) {
                    player.play(clip).repeat();
                    commands.entity(entity).insert(graph.clone());
                }
            }
        },
    );
}

/// 1, -1 or 0, as one key, the other or neither is held.
fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> f32 {
    f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))
}

fn walk(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    fox: Single<(&mut Standee, &mut Transform), With<Fox>>,
    camera: Single<&GlobalTransform, With<Camera>>,
    mut meshes: MeshRayCast,
) {
    let (mut fox, mut transform) = fox.into_inner();
    let rightward = axis(&keys, KeyCode::KeyA, KeyCode::KeyD);
    let forward = Vec3::Y.cross(*camera.right()) * axis(&keys, KeyCode::KeyS, KeyCode::KeyW);
    let heading = (camera.right() * rightward + forward).try_normalize();
    let step = heading.unwrap_or_default() * WALK_SPEED * time.delta_secs();
    transform.translation = walls::walk(&mut meshes, transform.translation, step);
    if rightward != 0.0 {
        fox.flip_x = rightward < 0.0;
    }
    if let Some(atlas) = &mut fox.texture_atlas {
        atlas.index = heading.map_or(0, |_| (8.0 * time.elapsed_secs()) as usize % 4);
    }
}

fn follow(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    fox: Single<&Transform, With<Fox>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Fox>)>,
) {
    camera.rotate_y(axis(&keys, KeyCode::KeyQ, KeyCode::KeyE) * time.delta_secs());
    camera.translation = fox.translation + Vec3::Y + camera.back() * 17.0;
}

fn turn_sun(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    mut sun: Single<&mut Transform, With<SunShadow>>,
) {
    sun.rotate_y(axis(&keys, KeyCode::KeyZ, KeyCode::KeyX) * time.delta_secs());
}

fn topple(time: Res<Time>, villagers: Query<(&Struck, &mut SpritePose, &mut SpriteLook)>) {
    for (struck, mut pose, mut look) in villagers {
        let seconds = time.elapsed_secs() - struck.0;
        look.overlay = Color::WHITE.with_alpha((1.0 - 4.0 * seconds).max(0.0));
        let (falling, rising) = (6.0 * seconds * seconds, 4.0 * (SECONDS_DOWN - seconds));
        pose.roll = -falling.min(rising).clamp(0.0, 1.3);
    }
}

fn rise(time: Res<Time>, puffs: Query<(&Puff, &mut Standee, &mut Transform)>) {
    for (puff, mut smoke, mut transform) in puffs {
        let age = (puff.0 + time.elapsed_secs() / PUFF_SECONDS).fract();
        transform.translation = FIRE + vec3(1.5 * age * age, 0.3 + 4.0 * age, 0.0);
        transform.scale = Vec3::splat(0.4 + 1.2 * age);
        smoke.color.set_alpha((8.0 * age).min(1.0 - age));
    }
}
