//! Turns a cel's stored bytes into colours.

use aseprite_loader::{
    binary::{color_depth::ColorDepth, header::Header, image::Image},
    loader::decompress,
};
use image::RgbaImage;

use super::{cursor::CORRUPT, palette::Palette};
use crate::error::Cause;

/// How a pixel is stored.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Rgba,
    GreyAndAlpha,
    Indexed,
}

impl Depth {
    pub fn of(header: &Header) -> Result<Self, Cause> {
        match header.color_depth {
            ColorDepth::Rgba => Ok(Self::Rgba),
            ColorDepth::Grayscale => Ok(Self::GreyAndAlpha),
            ColorDepth::Indexed => Ok(Self::Indexed),
            ColorDepth::Unknown(_) => Err("its colour depth is unknown".into()),
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::GreyAndAlpha => 2,
            Self::Indexed => 1,
        }
    }

    /// The pixel that `stored` starts with.
    pub fn color(self, stored: &[u8], palette: &Palette) -> [u8; 4] {
        match self {
            Self::Rgba => [stored[0], stored[1], stored[2], stored[3]],
            Self::GreyAndAlpha => [stored[0], stored[0], stored[0], stored[1]],
            Self::Indexed => palette.color(stored[0]),
        }
    }

    pub fn decode(self, cel: &Image, palette: &Palette) -> Result<RgbaImage, Cause> {
        let length = self.bytes() * usize::from(cel.width) * usize::from(cel.height);
        let inflated = cel.compressed.then(|| inflate(cel.data, length));
        let inflated = inflated.transpose()?;
        let stored = inflated.as_deref().unwrap_or(cel.data);
        if stored.len() != length {
            return Err(CORRUPT.into());
        }
        let mut image = RgbaImage::new(cel.width.into(), cel.height.into());
        for (pixel, stored) in image.pixels_mut().zip(stored.chunks(self.bytes())) {
            pixel.0 = self.color(stored, palette);
        }
        Ok(image)
    }
}

pub(super) fn inflate(compressed: &[u8], length: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = vec![0; length];
    decompress(compressed, &mut bytes).map_err(|error| format!("a cel is corrupt: {error}"))?;
    Ok(bytes)
}
