//! Turns a cel's stored bytes into colours, and blends them onto a frame.

use aseprite_loader::{
    binary::{
        chunks::layer::{LayerChunk, LayerType},
        color_depth::ColorDepth,
        file::File,
        header::Header,
        image::Image,
    },
    loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection, decompress},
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

/// Draws `art` over `canvas` in its layer's blend mode.
///
/// The loader keeps its blending to itself, so it is handed a file of this one cel to render.
pub(super) fn blend(
    canvas: &mut RgbaImage,
    art: &RgbaImage,
    corner: [i16; 2],
    layer: &LayerChunk,
    cel_opacity: u8,
    mut header: Header,
) -> Result<(), Cause> {
    header.color_depth = ColorDepth::Rgba;
    let (width, height) = (art.width() as u16, art.height() as u16);
    let one_cel = AsepriteFile {
        file: File {
            header,
            palette: None,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        layers: vec![Layer {
            name: String::new(),
            opacity: (u16::from(layer.opacity) * u16::from(cel_opacity) / 255) as u8,
            blend_mode: layer.blend_mode,
            visible: true,
            layer_type: LayerType::Normal,
        }],
        frames: vec![Frame {
            duration: 0,
            origin: (0, 0),
            cels: vec![FrameCel {
                origin: corner.into(),
                size: (width, height),
                layer_index: 0,
                image_index: 0,
            }],
        }],
        tags: Vec::new(),
        images: vec![Image { width, height, data: art, compressed: false }],
    };
    let drawn = one_cel.render_frame(0, canvas, &LayerSelection::All);
    drawn.map_err(|error| error.to_string())
}
