//! Sprites, grouped so that each group can be drawn at once.

use std::sync::Arc;

use image::RgbaImage;
use standee::{Frame, Sprite};

/// The sprites that share a sheet, its maps and, if they are filtered, a cutoff.
#[derive(Clone, Debug)]
pub struct Crowd {
    /// Every pose shares one allocation.
    pub sheet: Arc<SheetArt>,
    /// Laid out like the sheet's image.
    pub normal_map: Option<Arc<RgbaImage>>,
    /// Laid out like the sheet's image, in sRGB. It multiplies each sprite's glow.
    pub glow_map: Option<Arc<RgbaImage>>,
    /// Each layer of a character is a sprite of its own.
    pub sprites: Vec<Sprite>,
    /// For each sprite, the index of its object in [`Pose::names`](crate::Pose::names).
    pub objects: Vec<usize>,
}

/// The part of a sprite sheet that is drawn, without its names and animations.
#[derive(Clone, Debug)]
pub struct SheetArt {
    /// In sRGB, with straight alpha.
    pub image: Arc<RgbaImage>,
    /// All within the image.
    pub frames: Vec<Frame>,
}
