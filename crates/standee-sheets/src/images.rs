//! Decodes images, within the limits.

use std::{
    collections::HashMap,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{ImageDecoder, ImageReader, RgbaImage};

use crate::{
    error::{Cause, unreadable},
    limits::{self, Budget},
    paths::identity,
};

/// The alpha that divides solid from hole, where a file doesn't say.
pub const ALPHA_CUTOFF: f32 = 0.5;

/// Whether a texel survives [`ALPHA_CUTOFF`].
pub fn is_solid(texel: &image::Rgba<u8>) -> bool {
    f32::from(texel[3]) / 255.0 >= ALPHA_CUTOFF
}

/// The images of one scene, which share a limit.
pub struct Images {
    by_file: HashMap<PathBuf, Arc<RgbaImage>>,
    pixels: Budget,
}

impl Default for Images {
    fn default() -> Self {
        Self {
            by_file: HashMap::new(),
            pixels: Budget::new(limits::SCENE_PIXELS),
        }
    }
}

impl Images {
    /// A file's image, if it has been decoded.
    pub fn get(&self, path: &Path) -> Option<Arc<RgbaImage>> {
        self.by_file.get(&identity(path)).cloned()
    }

    /// Decodes each file once. The cause names the file.
    pub fn decode_file(&mut self, path: &Path, bytes: &[u8]) -> Result<Arc<RgbaImage>, Cause> {
        if let Some(image) = self.get(path) {
            return Ok(image);
        }
        let image = self.decode(bytes).map_err(unreadable(path))?;
        self.by_file.insert(identity(path), image.clone());
        Ok(image)
    }

    /// Decodes an image that isn't a file of its own.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<Arc<RgbaImage>, Cause> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let reader = reader.map_err(|error| error.to_string())?;
        let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
        self.reserve(decoder.dimensions().into())?;
        let image = image::DynamicImage::from_decoder(decoder);
        Ok(Arc::new(
            image.map_err(|error| error.to_string())?.into_rgba8(),
        ))
    }

    /// Counts an image against the limits, before it is allocated.
    pub fn reserve(&mut self, [width, height]: [u32; 2]) -> Result<(), Cause> {
        limits::IMAGE_SIDE.check(width.max(height) as usize)?;
        self.pixels.spend(width as usize * height as usize)
    }
}
