//! Atlases: text that lists the frames in one or more images. Each format is read into an [`Atlas`].

mod aseprite_export;
pub(crate) mod json;
pub(crate) mod libgdx;
mod names;
mod pages;
mod parts;
pub(crate) mod sparrow;

use std::{collections::HashSet, sync::Arc};

use image::{RgbaImage, imageops};

use self::{pages::PageImage, parts::Region};
pub(crate) use self::{pages::Pages, parts::Atlas};
use crate::{
    Sheet,
    error::{Cause, unreadable},
    images::{self, Images},
    layout::paste,
    limits::{self, Budget},
};

/// Parses an atlas's text, and holds it to the limits.
pub(crate) fn read(bytes: &[u8], parse: fn(&str) -> Result<Atlas, Cause>) -> Result<Atlas, Cause> {
    limits::ATLAS_BYTES.check(bytes.len())?;
    // Adobe Animate saves its atlases as UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err("it isn't text in UTF-8 or UTF-16".into());
    }
    let mut atlas = parse(&text)?;
    if atlas.regions.is_empty() {
        return Err("it has no frames".into());
    }
    limits::FRAMES.check(atlas.pages.len())?;
    if atlas.tags.is_empty() {
        atlas.tags = names::numbered_runs(&atlas.regions)?;
    }
    Ok(atlas)
}

impl Atlas {
    /// The atlas's only image, if it serves as the sheet's just as it is.
    pub fn unchanged_image<'p>(&self, pages: &'p Pages) -> Option<&'p PageImage> {
        let ([page], [image]) = (&self.pages[..], &pages.images[..]) else {
            return None;
        };
        let changes = page.premultiplied || self.regions.iter().any(|region| region.upside_down);
        (!changes).then_some(image)
    }

    pub fn assemble(mut self, pages: Pages, images: &mut Images) -> Result<Sheet, Cause> {
        let layout = pages.lay_out()?;
        let image = match self.unchanged_image(&pages) {
            Some(only) => {
                let image = images.decode_file(&only.path, &only.bytes)?;
                self.warnings.extend(self.pages[0].check_size(only, &image)?);
                self.check_regions(&pages)?;
                image
            }
            None => {
                let mut joined = images.blank(layout.size)?;
                for (index, source) in pages.images.iter().enumerate() {
                    let page = &self.pages[index];
                    let mut image =
                        images::decode(&source.bytes).map_err(unreadable(&source.path))?;
                    self.warnings.extend(page.check_size(source, &image)?);
                    if page.premultiplied {
                        straighten_alpha(&mut image);
                    }
                    paste(&mut joined, &image, layout.corners[index]);
                }
                self.check_regions(&pages)?;
                for region in &mut self.regions {
                    let [x, y] = layout.corners[region.page];
                    region.frame.atlas_position[0] += x;
                    region.frame.atlas_position[1] += y;
                }
                turn_over(&mut joined, &self.regions)?;
                Arc::new(joined)
            }
        };

        // Packers put every pivot in the middle unless they are told otherwise.
        let has_chosen_pivots = !self.regions.iter().all(Region::pivots_on_center);
        let frames = self.regions.iter().map(|region| {
            let mut frame = region.frame;
            let own_pivot = region.pivot.filter(|_| has_chosen_pivots);
            frame.pivot = own_pivot.unwrap_or(frame.pivot);
            frame
        });
        let mut sheet = Sheet::new(image, frames.collect());
        let names = self.regions.into_iter().map(|region| region.name);
        sheet.names = names.zip(0..).collect();
        sheet.tags = self.tags;
        sheet.warnings = [pages.warnings, self.warnings].concat();
        sheet.add_slices(&self.slices, &self.aseprite_numbers)?;
        let mut pivots = sheet.frames.iter().flat_map(|frame| frame.pivot);
        if !pivots.all(f32::is_finite) {
            return Err("a pivot is infinite".into());
        }
        Ok(sheet)
    }

    fn check_regions(&self, pages: &Pages) -> Result<(), Cause> {
        for region in &self.regions {
            let PageImage { path, size, .. } = &pages.images[region.page];
            let [x, y, width, height] = region.stored_area();
            if x + width > size[0] || y + height > size[1] {
                return Err(format!(
                    "frame `{}` lies outside {}, which is {} × {}",
                    region.name,
                    path.display(),
                    size[0],
                    size[1]
                ));
            }
        }
        Ok(())
    }
}

/// Gives the regions that need it half a turn where they lie. Copies of a frame share their pixels.
fn turn_over(image: &mut RgbaImage, regions: &[Region]) -> Result<(), Cause> {
    let mut drawn = Budget::new(limits::DRAWN_PIXELS);
    let mut seen = HashSet::new();
    let upside_down = regions.iter().filter(|region| region.upside_down);
    let mut areas: Vec<_> = upside_down.map(Region::stored_area).collect();
    areas.retain(|&area| seen.insert(area));
    for [_, _, width, height] in &areas {
        drawn.spend(*width as usize * *height as usize)?;
    }
    for [x, y, width, height] in areas {
        imageops::rotate180_in_place(&mut *imageops::crop(image, x, y, width, height));
    }
    Ok(())
}

fn straighten_alpha(image: &mut RgbaImage) {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = f32::from(pixel[3]) / 255.0;
        for channel in &mut pixel.0[..3] {
            *channel = (f32::from(*channel) / alpha).round() as u8;
        }
    }
}
