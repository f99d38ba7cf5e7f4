//! Sprite sheets: an image and the frames in it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;
use standee::Frame;

use crate::{
    Animation, Error, aseprite, atlas,
    error::{Cause, unreadable},
    images::{Images, is_solid},
    paths::{extension, identity},
};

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
}

/// The kinds of file that hold a sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A plain picture.
    Image,
    /// Aseprite's own file.
    Aseprite,
    /// JSON beside an image.
    Atlas,
}

impl Format {
    /// By its extension.
    pub fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            "ase" | "aseprite" => Some(Self::Aseprite),
            "json" => Some(Self::Atlas),
            _ => None,
        }
    }

    /// Whether the file says where its frames are, so that a grid doesn't apply.
    pub fn lists_frames(path: &Path) -> bool {
        matches!(Self::of(path), Some(Self::Aseprite | Self::Atlas))
    }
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
    /// The image that [`from_bytes`](Self::from_bytes) needs, if the file is an atlas's JSON.
    pub fn atlas_image(path: &Path, bytes: &[u8]) -> Option<PathBuf> {
        let image = (Format::of(path)? == Format::Atlas).then(|| atlas::image_path(bytes, path));
        Some(identity(&image?.ok()?))
    }

    /// Reads an Aseprite file, or an atlas's JSON and its image, that an engine has fetched itself.
    pub fn from_bytes(path: &Path, bytes: &[u8], image_bytes: &[u8]) -> Result<Self, Error> {
        Self::read(path, bytes, image_bytes, &mut Images::default()).map_err(Error)
    }

    #[doc(hidden)]
    pub fn read(
        path: &Path,
        bytes: &[u8],
        image_bytes: &[u8],
        images: &mut Images,
    ) -> Result<Self, Cause> {
        let sheet = match Format::of(path) {
            Some(Format::Aseprite) => aseprite::parse(bytes, images),
            Some(Format::Atlas) => {
                atlas::parse(bytes, path, |image| images.decode_file(image, image_bytes))
            }
            _ => Err("a sheet is an .aseprite, .ase or .json file".into()),
        };
        sheet.map_err(unreadable(path))
    }

    /// The middle of the lowest solid pixels among `frames`. One pivot for them all keeps a walk steady.
    pub fn feet(&self, frames: impl Iterator<Item = u32>) -> Option<[f32; 2]> {
        let soles: Vec<Extent> = frames
            .filter(|&frame| (frame as usize) < self.frames.len())
            .filter_map(|frame| self.solid_rows(frame).next())
            .collect();
        let ground = soles.iter().map(|sole| sole.bottom).max()?;
        let feet = soles
            .into_iter()
            .filter(|sole| sole.bottom == ground)
            .reduce(Extent::union)?;
        Some([(feet.left + feet.right) as f32 / 2.0, ground as f32])
    }

    /// How many pixels wide a frame's solid art is.
    #[doc(hidden)]
    pub fn solid_width(&self, frame: u32) -> Option<u32> {
        self.solid_rows(frame)
            .reduce(Extent::union)
            .map(|art| art.right - art.left)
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
            Some(Extent {
                left: left + first,
                right: left + last + 1,
                bottom: top + y + 1,
            })
        })
    }
}

/// The top left corner in the atlas of an area, `height` tall, that starts at `[x, y]` of a frame's upright pixels.
pub(crate) fn atlas_corner(frame: &Frame, [x, y]: [u32; 2], height: u32) -> [u32; 2] {
    let [left, top] = frame.atlas_position;
    if frame.rotated {
        [left + frame.size[1] - y - height, top + x]
    } else {
        [left + x, top + y]
    }
}
