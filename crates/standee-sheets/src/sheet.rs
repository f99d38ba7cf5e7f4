//! Sprite sheets: an image and the frames in it.

use std::sync::Arc;

use image::RgbaImage;
use standee::Frame;

use crate::{Animation, arrangement::Arrangement, images::is_solid};

/// An image and the frames in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// In sRGB, with straight alpha.
    pub image: Arc<RgbaImage>,
    /// In the file's order, followed by one for each slice. Never empty, and all within the image.
    pub frames: Vec<Frame>,
    /// The frames and slices that have names, with their indices.
    pub names: Vec<(String, u32)>,
    /// The file's named animations.
    pub tags: Vec<(String, Animation)>,
    /// What was left out or guessed while reading it. Each is a line that names the file.
    pub warnings: Vec<String>,
    /// For tags such as `hit1` and `hit2`: the name that they share, and all of them in turn.
    #[doc(hidden)]
    pub joined_tags: Vec<(String, Animation)>,
    /// `None` if the image is laid out as its file is.
    #[doc(hidden)]
    pub arrangement: Option<Arc<Arrangement>>,
}

/// The solid pixels of a frame, by their edges in its cell.
#[derive(Clone, Copy)]
struct Extent {
    left: u32,
    right: u32,
    bottom: u32,
}

impl Extent {
    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Sheet {
    #[doc(hidden)]
    pub fn new(image: Arc<RgbaImage>, frames: Vec<Frame>) -> Self {
        Self {
            image,
            frames,
            names: Vec::new(),
            tags: Vec::new(),
            warnings: Vec::new(),
            joined_tags: Vec::new(),
            arrangement: None,
        }
    }

    /// Moves each frame's pivot to the middle of its cell.
    ///
    /// An atlas whose every pivot is there is read as having none, since that is where packers
    /// leave them. This puts them back, for art that is meant to hang by its middle.
    pub fn center_pivots(&mut self) {
        for frame in &mut self.frames {
            frame.pivot = frame.cell_size.map(|side| side as f32 / 2.0);
        }
    }

    /// The middle of the lowest solid pixels among `frames`. One pivot for them all keeps a walk steady.
    pub fn feet(&self, frames: impl Iterator<Item = u32>) -> Option<[f32; 2]> {
        let soles: Vec<Extent> = frames
            .filter(|&frame| (frame as usize) < self.frames.len())
            .filter_map(|frame| self.solid_rows(frame).next())
            .collect();
        let ground = soles.iter().map(|sole| sole.bottom).max()?;
        let feet = soles.into_iter().filter(|sole| sole.bottom == ground).reduce(Extent::union)?;
        Some([(feet.left + feet.right) as f32 / 2.0, ground as f32])
    }

    /// How many pixels wide a frame's solid art is.
    pub fn solid_width(&self, frame: u32) -> Option<u32> {
        self.solid_rows(frame).reduce(Extent::union).map(|art| art.right - art.left)
    }

    /// From the bottom up.
    fn solid_rows(&self, frame: u32) -> impl Iterator<Item = Extent> {
        let frame = &self.frames[frame as usize];
        let [left, top] = frame.trim_offset;
        (0..frame.size[1]).rev().filter_map(move |y| {
            let mut solid = (0..frame.size[0]).filter(|&x| {
                let [atlas_x, atlas_y] = atlas_corner(frame, [x, y], 1);
                is_solid(self.image.get_pixel(atlas_x, atlas_y))
            });
            let first = solid.next()?;
            let last = solid.next_back().unwrap_or(first);
            Some(Extent { left: left + first, right: left + last + 1, bottom: top + y + 1 })
        })
    }
}

/// The top left corner in the atlas of an area, `height` tall, that starts at `[x, y]` of a frame's upright pixels.
pub(crate) fn atlas_corner(frame: &Frame, [x, y]: [u32; 2], height: u32) -> [u32; 2] {
    let [left, top] = frame.atlas_position;
    if frame.rotated { [left + frame.size[1] - y - height, top + x] } else { [left + x, top + y] }
}
