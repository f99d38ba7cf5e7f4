//! Flattens an Aseprite file's visible layers and lays its frames out as a sheet.
//!
//! `aseprite-loader` parses most chunks and blends the layers. It knows one palette for a whole
//! file and no tilemaps, so the walk over the chunks and the decoding of cels are done here.

mod chunks;
mod cursor;
mod palette;
mod pixels;
mod tilemap;

use std::sync::Arc;

use aseprite_loader::binary::chunks::{
    cel::{CelChunk, CelContent},
    layer::{LayerChunk, LayerFlags, LayerType},
};
use image::RgbaImage;

use self::{
    chunks::Chunks,
    cursor::CORRUPT,
    palette::Palette,
    pixels::{Depth, blend},
    tilemap::Tilesets,
};
use crate::{
    Sheet,
    error::Cause,
    images::Images,
    layout::FrameLayout,
    limits::{self, Budget},
    tag,
};

/// A file that is within the limits.
pub(crate) struct Aseprite<'a> {
    file: Box<Chunks<'a>>,
    /// By layer.
    shown: Vec<bool>,
    pub layout: FrameLayout,
}

impl<'a> Aseprite<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Cause> {
        let file = Box::new(Chunks::read(bytes)?);
        let aseprite = Self {
            layout: FrameLayout::new(file.canvas_size(), file.frames.len())?,
            shown: shown_layers(&file.layers),
            file,
        };
        aseprite.check_cels()?;
        Ok(aseprite)
    }

    fn check_cels(&self) -> Result<(), Cause> {
        let [canvas_width, canvas_height] = self.file.canvas_size().map(|side| side as usize);
        let mut drawn = Budget::new(limits::DRAWN_PIXELS);
        for cel in (0..self.file.frames.len()).flat_map(|frame| self.shown_cels(frame)) {
            let (width, height) = match self.content(cel)? {
                CelContent::Image(image) => (image.width, image.height),
                CelContent::CompressedTilemap { width, height, .. } => {
                    drawn.spend(canvas_width * canvas_height)?;
                    (*width, *height)
                }
                _ => return Err(CORRUPT.into()),
            };
            limits::IMAGE_SIDE.check(width.max(height).into())?;
            drawn.spend(usize::from(width) * usize::from(height))?;
        }
        Ok(())
    }

    pub fn flatten(self, images: &mut Images) -> Result<Sheet, Cause> {
        let file = &self.file;
        let [width, height] = file.canvas_size();
        let depth = Depth::of(&file.header)?;
        let mut palette = Palette::new(file.header.transparent_index);
        let mut tilesets = Tilesets::new(file, depth);
        let (image, frames) = self.layout.paint(images, |frame| {
            palette.apply(&file.frames[frame].palette_changes);
            let mut canvas = RgbaImage::new(width, height);
            for cel in self.shown_cels(frame) {
                let (art, corner) = match self.content(cel)? {
                    CelContent::Image(image) => (depth.decode(image, &palette)?, [cel.x, cel.y]),
                    map => (tilesets.draw(cel, map, &palette)?, [0; 2]),
                };
                let layer = &file.layers[usize::from(cel.layer_index)];
                blend(&mut canvas, &art, corner, layer, cel.opacity, file.header)?;
            }
            Ok(canvas)
        })?;
        let numbers: Vec<u32> = (0..frames.len() as u32).collect();
        let durations: Vec<f64> = file.frames.iter().map(|frame| frame.seconds).collect();
        let mut sheet = Sheet::new(Arc::new(image), frames);
        sheet.tags = tag::animations(&file.tags, &numbers, &durations)?;
        sheet.add_slices(&file.slices, &numbers)?;
        Ok(sheet)
    }

    /// From the back to the front.
    fn shown_cels(&self, frame: usize) -> Vec<&CelChunk<'a>> {
        let cels = self.file.frames[frame].cels.values();
        let mut cels: Vec<_> =
            cels.filter(|cel| self.shown[usize::from(cel.layer_index)]).collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        cels
    }

    /// A linked cel shows the one that its layer has in another frame.
    fn content<'s>(&'s self, cel: &'s CelChunk<'a>) -> Result<&'s CelContent<'a>, Cause> {
        let CelContent::LinkedCel { frame_position } = cel.content else {
            return Ok(&cel.content);
        };
        let frame = self.file.frames.get(usize::from(frame_position));
        let original = frame.and_then(|frame| frame.cels.get(&cel.layer_index));
        Ok(&original.ok_or(CORRUPT)?.content)
    }
}

/// A hidden group hides its layers, and reference layers are never exported.
fn shown_layers(layers: &[LayerChunk]) -> Vec<bool> {
    // The loader's own constant for this flag is mistyped as 0x64.
    const REFERENCE: u16 = 64;
    let mut hidden_level = None;
    let shown = |layer: &LayerChunk| {
        hidden_level = hidden_level.filter(|&level| layer.child_level > level);
        if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE != 0 {
            hidden_level.get_or_insert(layer.child_level);
        }
        hidden_level.is_none() && layer.layer_type != LayerType::Group
    };
    layers.iter().map(shown).collect()
}
