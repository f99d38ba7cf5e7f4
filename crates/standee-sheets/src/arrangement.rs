//! Where a picture's pixels went when it became a sheet, so that a map painted over it can follow.

use image::{Rgba, RgbaImage};
use standee::Frame;

/// How a sheet's image was made from a picture of another layout: an atlas's first page, the canvas
/// of an animation, or a strip of frames whose pixels aren't square.
#[derive(Debug)]
pub struct Arrangement {
    /// Of that picture.
    pub source_size: [u32; 2],
    /// Of the sheet's image.
    pub size: [u32; 2],
    /// Whether the sheet has further pages, which that picture doesn't cover.
    pub has_more_pages: bool,
    /// Later ones go over earlier ones.
    pub(crate) moves: Vec<Move>,
}

/// Each area is a left, top, width and height.
#[derive(Debug)]
pub(crate) struct Move {
    pub from: [u32; 4],
    pub to: [u32; 4],
    pub turns_over: bool,
}

impl Arrangement {
    /// Each of `frames` was made from one of `sources`.
    pub(crate) fn of_frames(
        source_size: [u32; 2],
        sources: impl Iterator<Item = Frame>,
        size: [u32; 2],
        frames: &[Frame],
    ) -> Self {
        let area =
            |Frame { atlas_position: [x, y], size: [width, height], .. }| [x, y, width, height];
        let moved = |(from, &to)| Move { from: area(from), to: area(to), turns_over: false };
        let moves = sources.zip(frames).map(moved).collect();
        Self { source_size, size, has_more_pages: false, moves }
    }

    /// Lays out a `map` of the source's size as the sheet is. What it doesn't cover is `blank`.
    pub fn apply(&self, map: &RgbaImage, blank: [u8; 4]) -> RgbaImage {
        let mut image = RgbaImage::from_pixel(self.size[0], self.size[1], Rgba(blank));
        for &Move { from, to: [left, top, width, height], turns_over } in &self.moves {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let (across, down) =
                    if turns_over { (width - 1 - x, height - 1 - y) } else { (x, y) };
                let source =
                    (from[0] + across * from[2] / width, from[1] + down * from[3] / height);
                image[(left + x, top + y)] = map[source];
            }
        }
        image
    }
}
