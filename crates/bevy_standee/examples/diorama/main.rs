//! A short game: drive the slimes from the pond, and then tell the wizard in his house.

mod camera;
mod day;
mod debugging;
mod hero;
mod slimes;
mod village;
mod villagers;
#[path = "../shared/walls.rs"]
mod walls;

use bevy::asset::AssetMetaCheck;
use bevy::prelude::*;
use bevy_standee::prelude::*;

const HELP: &str = "\
Drive the slimes from the pond, and then tell the wizard.
WASD or arrows  walk    Space  jump    J  attack    Q, E  turn the camera    Z, X  wind the day
F  filter    P  pixel grid    V  debug view    G  outline the maps";

fn main() {
    println!("{HELP}");
    let art = AssetPlugin {
        // A web page has the art beside it.
        #[cfg(not(target_arch = "wasm32"))]
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
        meta_check: AssetMetaCheck::Never,
        ..default()
    };
    let window = WindowPlugin {
        primary_window: Some(Window {
            canvas: Some("#canvas".into()),
            fit_canvas_to_parent: true,
            ..default()
        }),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(art).set(window), StandeePlugin))
        .add_plugins((village::plugin, hero::plugin, villagers::plugin, slimes::plugin))
        .add_plugins((camera::plugin, day::plugin, debugging::plugin))
        .run();
}

/// A place on the ground, and a heading.
fn at(x: f32, z: f32, yaw_degrees: f32) -> Transform {
    Transform::from_xyz(x, 0.0, z).with_rotation(Quat::from_rotation_y(yaw_degrees.to_radians()))
}

/// 1, -1 or 0, as one set of keys, the other or neither is held.
fn axis(keys: &ButtonInput<KeyCode>, less: &[KeyCode], more: &[KeyCode]) -> f32 {
    let is_held = |own: &[KeyCode]| f32::from(keys.any_pressed(own.iter().copied()));
    is_held(more) - is_held(less)
}
