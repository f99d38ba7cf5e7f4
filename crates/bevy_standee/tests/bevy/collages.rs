//! Sprites of many images share a few draws, and each still shows its own.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_standee::diagnostics::SPRITE_BATCHES;
use bevy_standee::prelude::*;

use crate::game::{Game, pose};

/// 192 × 144 pixels, of which each square metre takes 12 × 12.
const WALL: &str = r#"
    camera = { position = [8, 6, 30], target = [8, 6, 0], height = 12 }
    sun = { azimuth = 0, elevation = 40 }
    mesh = [{ shape = "plane", size = [1, 1], position = [0, -50, 0] }]
"#;
const COUNT: u32 = 16 * 12;

fn color_of(seed: u32) -> [u8; 4] {
    [(37 * seed) as u8, (101 * seed) as u8, (11 * seed) as u8, 255]
}

/// One colour, in a size that differs with the seed.
fn image_of(seed: u32) -> Image {
    let side = 40 + 7 * (seed % 13);
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    Image::new_fill(size, TextureDimension::D2, &color_of(seed), format, RenderAssetUsages::all())
}

fn square(game: &mut Game, seed: u32) -> Standee {
    let image = image_of(seed);
    let pixels_per_meter = image.width() as f32;
    Standee { image: game.world().add_asset(image), pixels_per_meter, unlit: true, ..default() }
}

#[track_caller]
fn assert_shows(game: &mut Game, seeds: &[u32]) {
    let picture = game.color();
    for (index, &seed) in (0..).zip(seeds) {
        for within in [2, 9] {
            let shown = picture[(12 * (index % 16) + within, 143 - 12 * (index / 16) - within)];
            let is_close = shown.0.iter().zip(color_of(seed)).all(|(a, b)| a.abs_diff(b) <= 1);
            assert!(is_close, "square {index} is {shown:?}, and not {:?}", color_of(seed));
        }
    }
}

#[test]
fn many_images_share_few_batches_as_they_come_change_and_go() {
    let mut game = Game::without_msaa();
    game.set_lit(&pose(WALL, &[]));
    let mut seeds = Vec::from_iter(0..COUNT);
    let spawn = |index: u32| {
        let placed = Transform::from_xyz((index % 16) as f32 + 0.5, (index / 16) as f32, 0.0);
        let standee = square(&mut game, index);
        let art = [SpriteArt::SMOOTH, default(), default()][index as usize % 3];
        game.world().spawn((standee, placed, art)).id()
    };
    let squares: Vec<_> = (0..COUNT).map(spawn).collect();
    assert_shows(&mut game, &seeds);

    for round in 1..8 {
        for index in (round..squares.len()).step_by(5) {
            seeds[index] += COUNT;
            let mut standee = square(&mut game, seeds[index]);
            // Every other round repaints the images that it has.
            if round % 2 == 0 {
                standee.image = game.world().get::<Standee>(squares[index]).unwrap().image.clone();
                let mut images = game.world().resource_mut::<Assets<Image>>();
                images.insert(&standee.image, image_of(seeds[index])).unwrap();
            }
            game.world().entity_mut(squares[index]).insert(standee);
        }
        assert_shows(&mut game, &seeds);
        assert!(game.diagnostic(&SPRITE_BATCHES) <= Some(6.0));
    }
}
