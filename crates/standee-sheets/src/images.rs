//! Decodes images, within the limits.

use std::{
    collections::HashMap,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
    error::UnsupportedErrorKind,
};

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

/// The pixels of a scene's images together.
pub struct PixelCount(Budget);

impl Default for PixelCount {
    fn default() -> Self {
        Self(Budget::new(limits::SCENE_PIXELS))
    }
}

impl PixelCount {
    /// Counts an image against the limit, before it is allocated.
    pub fn add(&mut self, [width, height]: [u32; 2]) -> Result<(), Cause> {
        self.0.spend(width as usize * height as usize)
    }
}

/// The images of one scene.
#[derive(Default)]
pub struct Images {
    by_file: HashMap<PathBuf, Arc<RgbaImage>>,
    /// Counts the images that are made here, and any copies that the caller adds.
    pub pixels: PixelCount,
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
        self.pixels.add(image_size(bytes)?)?;
        decode(bytes).map(Arc::new)
    }

    pub(crate) fn blank(&mut self, size: [u32; 2]) -> Result<RgbaImage, Cause> {
        self.pixels.add(size)?;
        Ok(RgbaImage::new(size[0], size[1]))
    }
}

/// An image's width and height, from its header alone.
pub fn image_size(bytes: &[u8]) -> Result<[u32; 2], Cause> {
    Ok(open(bytes)?.dimensions().into())
}

/// Whether a file starts as one of the formats that are read does.
pub fn is_image(bytes: &[u8]) -> bool {
    use ImageFormat::{Gif, Jpeg, Png, WebP};
    matches!(image::guess_format(bytes), Ok(Png | Jpeg | Gif | WebP))
}

/// An animated image gives its first frame.
pub(crate) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    // The decoder would fill in what is missing.
    if matches!(image::guess_format(bytes), Ok(ImageFormat::Jpeg)) && !jpeg_has_its_end(bytes) {
        return Err("it is cut off".into());
    }
    let image = DynamicImage::from_decoder(open(bytes)?).map_err(explain)?;
    Ok(image.into_rgba8())
}

/// Steps from marker to marker, since a thumbnail inside a segment has an end of its own.
fn jpeg_has_its_end(mut rest: &[u8]) -> bool {
    const MARKER: u8 = 0xff;
    const END: u8 = 0xd9;
    loop {
        let length = match *rest {
            [] => return false,
            [MARKER, END, ..] => return true,
            // Those that start a segment, which counts its own length.
            [MARKER, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        rest = rest.get(length..).unwrap_or_default();
    }
}

fn open(bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let reader = reader.map_err(|error| error.to_string())?;
    let decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    limits::IMAGE_SIDE.check(width.max(height) as usize)?;
    if width == 0 || height == 0 {
        return Err("it has no pixels".into());
    }
    Ok(decoder)
}

pub(crate) fn explain(error: ImageError) -> Cause {
    match error {
        ImageError::Unsupported(error)
            if matches!(error.kind(), UnsupportedErrorKind::Format(_)) =>
        {
            "it isn't a PNG, JPEG, GIF or WebP image".into()
        }
        error => error.to_string(),
    }
}
