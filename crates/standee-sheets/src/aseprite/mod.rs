//! Flattens an Aseprite file's visible layers and lays its frames out as a sheet.
//!
//! `aseprite-loader` parses most chunks. It knows one palette for a whole file, no tilemaps and no
//! groups, and gets five blend modes wrong, so the walk over the chunks and all drawing are done here.

mod chunks;
mod cursor;
mod layers;
mod palette;
mod pixels;
mod tilemap;

use std::{mem, sync::Arc};

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use image::{Rgba, RgbaImage};

use self::{
    chunks::Chunks,
    cursor::CORRUPT,
    layers::{Layers, Step},
    palette::Palette,
    pixels::Depth,
    tilemap::Tilesets,
};
use crate::{
    Sheet,
    arrangement::Arrangement,
    error::Cause,
    images::Images,
    layout::FrameLayout,
    limits::{self, Budget},
    tag,
};

/// A file that is within the limits.
pub(crate) struct Aseprite<'a> {
    file: Box<Chunks<'a>>,
    layers: Layers,
    pub layout: FrameLayout,
}

impl<'a> Aseprite<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Box::new(Chunks::read(bytes)?);
        let ([width, height], [across, down]) = (file.canvas_size(), file.pixel_shape());
        file.slices.iter_mut().for_each(|slice| slice.stretch([across, down]));
        let aseprite = Self {
            layout: FrameLayout::new([width * across, height * down], file.frames.len())?,
            layers: Layers::new(&file)?,
            file,
        };
        aseprite.check_cels()?;
        Ok(aseprite)
    }

    fn check_cels(&self) -> Result<(), Cause> {
        let canvas: usize = self.file.canvas_size().iter().map(|&side| side as usize).product();
        let mut drawn = Budget::new(limits::DRAWN_PIXELS);
        for step in self.file.frames.iter().flat_map(|frame| self.layers.steps(frame)) {
            let cel = match step {
                Step::Cel(cel, _) => cel,
                Step::BeginGroup => {
                    drawn.spend(canvas)?;
                    continue;
                }
                Step::EndGroup(_) => continue,
            };
            let (width, height) = match self.content(cel)? {
                CelContent::Image(image) => (image.width, image.height),
                CelContent::CompressedTilemap { width, height, .. } => {
                    drawn.spend(canvas)?;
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
        let depth = Depth::of(&file.header)?;
        let mut palette = Palette::new(file.header.transparent_index);
        let mut tilesets = Tilesets::new(file, depth);
        let shape = file.pixel_shape();
        let (image, frames) = self.layout.paint(images, |frame| {
            palette.apply(&file.frames[frame].palette_changes);
            Ok(stretched(self.draw(frame, depth, &palette, &mut tilesets)?, shape))
        })?;
        let numbers: Vec<u32> = (0..frames.len() as u32).collect();
        let durations: Vec<f64> = file.frames.iter().map(|frame| frame.seconds).collect();
        let mut sheet = Sheet::new(Arc::new(image), frames);
        if shape != [1; 2] {
            let strip = FrameLayout::new(file.canvas_size(), numbers.len())?;
            let (sources, size) = (strip.frames().into_iter(), self.layout.size());
            let arrangement = Arrangement::of_frames(strip.size(), sources, size, &sheet.frames);
            sheet.arrangement = Some(Arc::new(arrangement));
        }
        sheet.tags = tag::animations(&file.tags, &numbers, &durations)?;
        sheet.add_slices(&file.slices, &numbers)?;
        Ok(sheet)
    }

    fn draw(
        &self,
        frame: usize,
        depth: Depth,
        palette: &Palette,
        tilesets: &mut Tilesets,
    ) -> Result<RgbaImage, Cause> {
        let [width, height] = self.file.canvas_size();
        let mut canvas = match depth {
            Depth::Indexed if self.layers.shows_background() => {
                RgbaImage::from_pixel(width, height, Rgba(palette.background()))
            }
            _ => RgbaImage::new(width, height),
        };
        let mut behind_groups = Vec::new();
        for step in self.layers.steps(&self.file.frames[frame]) {
            match step {
                Step::Cel(cel, blend) => {
                    let (art, corner) = match self.content(cel)? {
                        CelContent::Image(image) => (depth.decode(image, palette)?, [cel.x, cel.y]),
                        map => (tilesets.draw(cel, map, palette)?, [0; 2]),
                    };
                    blend.draw(&mut canvas, &art, corner.map(i32::from));
                }
                Step::BeginGroup => {
                    behind_groups.push(mem::replace(&mut canvas, RgbaImage::new(width, height)));
                }
                Step::EndGroup(blend) => {
                    let behind = behind_groups.pop().expect("a group begins before it ends");
                    let group = mem::replace(&mut canvas, behind);
                    blend.draw(&mut canvas, &group, [0; 2]);
                }
            }
        }
        Ok(canvas)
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

/// Repeats each pixel so many times, across and down.
fn stretched(art: RgbaImage, [across, down]: [u32; 2]) -> RgbaImage {
    if [across, down] == [1; 2] {
        return art;
    }
    RgbaImage::from_fn(art.width() * across, art.height() * down, |x, y| {
        art[(x / across, y / down)]
    })
}
