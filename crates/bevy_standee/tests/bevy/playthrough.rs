//! A long game with nothing of Bevy's changed: it spawns its level at once, compiles its pipelines in
//! the background, and never waits for a picture.

use std::sync::mpsc::Receiver;

use bevy::prelude::*;
use bevy_standee::prelude::*;
use image::RgbaImage;

use crate::game::{Game, SIZE, times_logged};
use crate::props::{self, spawn_mesh, square};

const FRAMES: u32 = 220;
const POST: Vec3 = vec3(2.5, 0.0, -1.5);

struct Level {
    camera: Entity,
    sun: Entity,
    hero: Entity,
    post: Entity,
}

fn spawn_level(game: &mut Game) -> Level {
    let target = game.offscreen.target(SIZE);
    let world = game.world();
    spawn_mesh(world, Plane3d::default().mesh().size(40.0, 40.0), Color::WHITE, default());
    // Enough vertices for the cache to keep it.
    let post = Cylinder::new(0.6, 2.0).mesh().resolution(256).segments(32);
    let hero = square(world, props::RED);
    Level {
        post: spawn_mesh(
            world,
            post,
            Color::srgb(0.0, 0.0, 1.0),
            Transform::from_translation(POST + Vec3::Y),
        ),
        camera: world.spawn((Camera3d::default(), target)).id(),
        sun: world.spawn(SunShadow { resolution: 512, ..default() }).id(),
        hero: world.spawn(hero).id(),
    }
}

/// Where the hero stands, and the way to the sun.
fn stage(frame: u32) -> (Vec3, Vec3) {
    let seconds = frame as f32 / 60.0;
    let azimuth = 1.4 + 0.1 * (seconds - 2.5).max(0.0);
    (vec3(0.5 + seconds.sin(), 0.0, 2.0), vec3(azimuth.sin(), 0.8, azimuth.cos()))
}

fn play(world: &mut World, level: &Level, frame: u32) {
    let (hero, toward_sun) = stage(frame);
    let pan = Vec3::X * 0.02 * (frame.clamp(60, 120) - 60) as f32;
    let eye = Transform::from_translation(vec3(0.0, 9.0, 8.0) + pan).looking_at(pan, Vec3::Y);
    world.entity_mut(level.camera).insert(eye);
    world.entity_mut(level.sun).insert(Transform::default().looking_to(-toward_sun, Vec3::Y));
    world.entity_mut(level.hero).insert(Transform::from_translation(hero));
    let far_corner = Transform::from_xyz(-4.0, 0.5, -4.0);
    match frame {
        20 => {
            _ = world.entity_mut(level.hero).insert(SpriteLook { outline_width: 1.0, ..default() })
        }
        40 => _ = spawn_mesh(world, Cuboid::default(), Color::BLACK, far_corner),
        70 => {
            let hat = Standee { layer: 1, ..square(world, props::GREEN) };
            let placed = Transform::from_xyz(0.0, 1.3, 0.0).with_scale(Vec3::splat(0.3));
            world.spawn((hat, placed, ChildOf(level.hero)));
        }
        90 => {
            _ = world.entity_mut(level.post).insert(UniqueShadow { resolution: 256, ..default() })
        }
        110 => _ = world.spawn((Blob::default(), far_corner)),
        130 => {
            _ = world.spawn((
                PointLight { range: 3.0, shadow_maps_enabled: true, ..default() },
                far_corner,
            ))
        }
        170 => _ = world.entity_mut(level.post).remove::<UniqueShadow>(),
        200 => _ = world.entity_mut(level.camera).insert(CameraCut),
        _ => {}
    }
}

type ColorTest = fn([u8; 4]) -> bool;

/// A frame's picture on its way, and the pixels that must show each thing.
struct Frame {
    picture: Receiver<RgbaImage>,
    probes: [(&'static str, UVec2, ColorTest); 5],
}

fn run_frame(game: &mut Game, level: &Level, frame: u32) -> Frame {
    play(game.world(), level, frame);
    game.update();
    let picture = game.picture_later();
    let (camera, placed) =
        game.world().entity(level.camera).components::<(&Camera, &GlobalTransform)>();
    let pixel = |at| camera.world_to_viewport(placed, at).unwrap().as_uvec2();
    let (hero, toward_sun) = stage(frame);
    let shadow_of = |at: Vec3| at - toward_sun * at.y / toward_sun.y;
    let is_shade: ColorTest =
        |[r, g, b, _]| r < 110 && r > 50 && r.abs_diff(b) < 8 && r.abs_diff(g) < 8;
    let probes: [(_, _, ColorTest); 5] = [
        ("the ground", pixel(vec3(3.5, 0.0, 3.5)), |[r, g, b, _]| r.min(g).min(b) > 170),
        ("the post", pixel(POST + 2.0 * Vec3::Y), |[r, _, b, _]| b > r.saturating_add(60)),
        ("the hero", pixel(hero + 0.7 * Vec3::Y), |[r, _, b, _]| r > b.saturating_add(60)),
        ("the post's shadow", pixel(shadow_of(POST + 1.6 * Vec3::Y)), is_shade),
        ("the hero's shadow", pixel(shadow_of(hero + 1.1 * Vec3::Y)), is_shade),
    ];
    Frame { picture, probes }
}

impl Frame {
    fn assert_whole(self, number: u32) {
        let picture = self.picture.recv().unwrap();
        for (what, pixel, is_there) in self.probes {
            let color = picture[pixel.into()].0;
            if !is_there(color) {
                let path = crate::measure::save(picture.clone().into(), picture.into(), what);
                panic!("{what} is missing from frame {number}: {pixel} is {color:?}; see {path}");
            }
        }
    }
}

#[test]
fn nothing_vanishes_in_any_frame_once_the_level_has_loaded() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    let level = spawn_level(&mut game);
    play(game.world(), &level, 0);
    // With no cut afterwards, which would have the cache start afresh.
    game.wait_until_loaded();
    (0..10).for_each(|_| game.update());
    assert!(game.reused_map_count() > 0, "the cache isn't in use");
    let frames: Vec<_> = (0..FRAMES).map(|frame| run_frame(&mut game, &level, frame)).collect();
    for (number, frame) in (0..).zip(frames) {
        frame.assert_whole(number);
    }
    assert_eq!(times_logged("ERROR"), 0);
}
