//! The cases' art, as functions of a pixel.

use std::path::Path;

use image::{Rgba, RgbaImage};

/// At 16 pixels to the metre, 1.5 × 2 m.
pub const CELL: [u32; 2] = [24, 32];
pub const GREY: [u8; 4] = [150, 150, 150, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A lopsided figure: a body and a head, with an arm that holds a staff on the left.
pub fn figure(x: u32, y: u32) -> bool {
    let is_body = (8..16).contains(&x) && y >= 8;
    let is_head = (9..15).contains(&x) && y >= 2;
    let is_arm = (1..8).contains(&x) && (10..13).contains(&y);
    is_body || is_head || is_arm || (1..3).contains(&x)
}

/// The square metres that a cell's art covers.
pub fn area(is_solid: impl Fn(u32, u32) -> bool) -> f32 {
    let pixels = (0..CELL[0] * CELL[1]).filter(|index| is_solid(index % CELL[0], index / CELL[0]));
    pixels.count() as f32 / 256.0
}

pub fn cut_out(is_solid: bool) -> [u8; 4] {
    if is_solid { GREY } else { CLEAR }
}

pub fn save(path: &Path, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) {
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
    image.save(path).expect("the scratch folder is writable");
}
