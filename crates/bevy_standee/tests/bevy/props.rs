//! Plain things for a test to spawn as a game would.

use bevy::prelude::*;
use bevy_standee::Standee;
use image::{Rgba, RgbaImage};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];

pub fn flat_image(world: &mut World, side: u32, color: [u8; 4]) -> Handle<Image> {
    let pixels = RgbaImage::from_pixel(side, side, Rgba(color));
    world.add_asset(Image::from_dynamic(pixels.into(), true, default()))
}

/// A sprite of one colour, 1.5 m on a side.
pub fn square(world: &mut World, color: [u8; 4]) -> Standee {
    Standee::from_image(flat_image(world, 24, color))
}

pub fn spawn_mesh(
    world: &mut World,
    mesh: impl Into<Mesh>,
    color: Color,
    placed: Transform,
) -> Entity {
    let mesh = Mesh3d(world.add_asset(mesh));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(color));
    world.spawn((mesh, material, placed)).id()
}
