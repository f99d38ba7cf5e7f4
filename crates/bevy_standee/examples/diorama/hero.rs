//! The hero: eight directions from a tagged sheet, with gear, a shield and a lantern.

use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::day::Lamp;
use crate::village::Water;
use crate::{at, axis, walls};

const WALK_SPEED: f32 = 3.5;
const JUMP_SPEED: f32 = 6.0;
const GRAVITY: f32 = 16.0;

#[derive(Component, Default)]
pub struct Hero {
    pub has_set_out: bool,
    rise_speed: f32,
}

/// Where his sword comes down.
#[derive(Event)]
pub struct Strike(pub Vec3);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (walk, attack, fall).chain());
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let layer = |layer, image| Standee { layer, ..Standee::from_image(assets.load(image)) };
    // It is on his left arm, so it passes behind him as he turns.
    let shield = SpriteLayer::default()
        .on(Side::Down, ivec2(7, 5), 3)
        .on(Side::DownRight, ivec2(6, 6), -1)
        .on(Side::Right, ivec2(3, 6), -1)
        .on(Side::UpRight, ivec2(-2, 7), -1)
        .on(Side::Up, ivec2(-7, 6), -1)
        .on(Side::UpLeft, ivec2(-6, 5), 3)
        .on(Side::Left, ivec2(-1, 5), 3)
        .on(Side::DownLeft, ivec2(4, 4), 3);
    let flame = PointLight {
        color: Color::srgb(1.0, 0.75, 0.45),
        shadow_maps_enabled: true,
        range: 7.0,
        ..default()
    };
    commands
        .spawn((
            Hero::default(),
            SheetSprite::new(assets.load("adventurer.json")).showing("idle").cueing("attack", [1]),
            SpriteLook { silhouette: Some(Color::srgb(0.35, 0.6, 1.0)), ..default() },
            SpritePose { depth_offset: 0.35, over_ground: true, ..default() },
            Blob::default(),
            at(0.6, 1.0, 0.0),
            children![
                (
                    Standee { layer: 1, ..default() },
                    SheetSprite::new(assets.load("adventurer-gear.json"))
                ),
                (layer(3, "shield.png"), shield),
                (
                    layer(2, "lantern.png"),
                    Transform::from_xyz(-0.4, 0.2, 0.0),
                    Lamp(0.0),
                    children![(flame, Lamp(60_000.0), Transform::from_xyz(0.0, 0.3, 0.2))],
                ),
            ],
        ))
        .observe(
            |cue: On<FrameReached>, mut commands: Commands, places: Query<&Transform>| -> Result {
                let place = places.get(cue.entity)?;
                commands.trigger(Strike(place.translation + 0.9 * place.back()));
                Ok(())
            },
        )
        .observe(|ended: On<TagEnded>, mut sprites: Query<&mut SheetSprite>| -> Result {
            sprites.get_mut(ended.entity)?.once = false;
            Ok(())
        });
}

fn walk(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    hero: Single<(&mut Hero, &mut SheetSprite, &mut Transform)>,
    camera: Single<&GlobalTransform, With<Camera>>,
    mut meshes: MeshRayCast,
) {
    use KeyCode::*;
    let (mut hero, mut sprite, mut transform) = hero.into_inner();
    if sprite.once {
        return;
    }
    let rightward = camera.right() * axis(&keys, &[KeyA, ArrowLeft], &[KeyD, ArrowRight]);
    let forward =
        Vec3::Y.cross(*camera.right()) * axis(&keys, &[KeyS, ArrowDown], &[KeyW, ArrowUp]);
    let heading = (rightward + forward).try_normalize();
    sprite.shows = Some(if heading.is_some() { "walk" } else { "idle" }.into());
    if let Some(heading) = heading {
        let step = heading * WALK_SPEED * time.delta_secs();
        transform.translation = walls::walk(&mut meshes, transform.translation, step);
        // A standee heads along its +Z, and `look_to` points -Z.
        transform.look_to(-heading, Vec3::Y);
        hero.has_set_out = true;
    }
}

fn attack(keys: Res<ButtonInput<KeyCode>>, mut sprite: Single<&mut SheetSprite, With<Hero>>) {
    if keys.just_pressed(KeyCode::KeyJ) {
        (sprite.shows, sprite.once) = (Some("attack".into()), true);
    }
}

fn fall(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    hero: Single<(&mut Hero, &mut Transform)>,
    water: Query<(), With<Water>>,
    mut meshes: MeshRayCast,
) {
    let (mut hero, mut transform) = hero.into_inner();
    let is_solid = |mesh| !water.contains(mesh);
    let settings = MeshRayCastSettings::default().with_filter(&is_solid);
    let knee = transform.translation + walls::KNEE_HEIGHT * Vec3::Y;
    let below = meshes.cast_ray(Ray3d::new(knee, Dir3::NEG_Y), &settings);
    let floor = below.first().map_or(0.0, |(_, hit)| hit.point.y);
    if transform.translation.y <= floor + 1e-3 {
        hero.rise_speed = JUMP_SPEED * f32::from(keys.just_pressed(KeyCode::Space));
    }
    transform.translation.y =
        (transform.translation.y + hero.rise_speed * time.delta_secs()).max(floor);
    hero.rise_speed -= GRAVITY * time.delta_secs();
}
