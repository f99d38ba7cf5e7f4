//! Atlases: text that lists the frames in one or more images. Each format is read into an [`Atlas`].

mod aseprite_export;
mod json;
mod libgdx;
mod multipack;
mod names;
mod outline;
mod pages;
mod parts;
mod placement;
mod sparrow;

use std::{path::Path, sync::Arc};

use image::{RgbaImage, imageops};

pub(crate) use self::multipack::AtlasFile;
use self::{
    multipack::Pack,
    pages::{PageImage, Pages},
    parts::{Atlas, Parser, Region},
    placement::Placement,
};
use crate::{
    Sheet,
    arrangement::{Arrangement, Move},
    error::{Cause, unreadable},
    images::{self, Images},
    layout::paste,
    limits::{self, Budget},
};

/// What reads the atlases that have this extension.
pub(crate) fn parser(extension: &str) -> Option<Parser> {
    match extension {
        "json" => Some(json::parse),
        "xml" => Some(sparrow::parse),
        "atlas" | "atlas.txt" | "pack" => Some(libgdx::parse),
        _ => None,
    }
}

impl AtlasFile {
    /// The file of its only image, if that serves as the sheet's just as it is.
    pub fn shared_file(&self) -> Option<&Path> {
        let Pack { atlas, pages } = &self.whole;
        atlas.unchanged_image(pages).map(|image| image.path.as_path())
    }

    pub fn image_size(&self) -> Result<[u32; 2], Cause> {
        Ok(self.placement()?.size)
    }

    pub fn assemble(self, images: &mut Images) -> Result<Sheet, Cause> {
        let placement = self.placement()?;
        let Pack { atlas, pages } = self.whole;
        atlas.assemble(pages, placement, images)
    }

    fn placement(&self) -> Result<Placement, Cause> {
        match self.wanted() {
            Some(missing) => Err(format!("{} wasn't supplied", missing.display())),
            None => Placement::new(&self.whole.atlas, &self.whole.pages.sizes()),
        }
    }
}

impl Atlas {
    fn unchanged_image<'p>(&self, pages: &'p Pages) -> Option<&'p PageImage> {
        let ([page], [image]) = (&self.pages[..], &pages.images[..]) else {
            return None;
        };
        let changes = page.premultiplied || self.regions.iter().any(Region::is_redrawn);
        (!changes).then_some(image)
    }

    fn assemble(
        mut self,
        pages: Pages,
        placement: Placement,
        images: &mut Images,
    ) -> Result<Sheet, Cause> {
        let (image, arrangement) = match self.unchanged_image(&pages) {
            Some(only) => {
                let image = images.decode_file(&only.path, &only.bytes)?;
                self.warnings.extend(self.pages[0].check_size(only, &image)?);
                (image, None)
            }
            None => {
                let image = Arc::new(self.join(&pages, &placement, images)?);
                (image, Some(Arc::new(self.arrangement(&pages, &placement))))
            }
        };
        self.check_regions(&pages)?;
        self.add_named_animations()?;

        // Packers put every pivot in the middle unless they are told otherwise.
        let has_chosen_pivots = !self.regions.iter().all(Region::pivots_on_center);
        let frames = self.regions.iter().zip(placement.region_corners).map(|(region, corner)| {
            let mut frame = region.frame;
            frame.atlas_position = corner;
            let own_pivot = region.pivot.filter(|_| has_chosen_pivots);
            frame.pivot = own_pivot.unwrap_or(frame.pivot);
            frame
        });
        let mut sheet = Sheet::new(image, frames.collect());
        let names = self.regions.into_iter().map(|region| region.name);
        sheet.names = names.zip(0..).collect();
        (sheet.tags, sheet.joined_tags, sheet.arrangement) =
            (self.tags, self.joined_tags, arrangement);
        sheet.warnings = [pages.warnings, placement.warnings, self.warnings].concat();
        sheet.add_slices(&self.slices, &self.aseprite_numbers)?;
        let mut pivots = sheet.frames.iter().flat_map(|frame| frame.pivot);
        if !pivots.all(f32::is_finite) {
            return Err("a pivot is infinite".into());
        }
        Ok(sheet)
    }

    /// Draws the pages, and over them the regions that must be redrawn.
    fn join(
        &mut self,
        pages: &Pages,
        placement: &Placement,
        images: &mut Images,
    ) -> Result<RgbaImage, Cause> {
        let mut joined = images.blank(placement.size)?;
        let mut drawn = Budget::new(limits::DRAWN_PIXELS);
        let mut redrawn = placement.redrawn.iter().copied().peekable();
        for (number, (page, source)) in self.pages.iter().zip(&pages.images).enumerate() {
            let mut image = images::decode(&source.bytes).map_err(unreadable(&source.path))?;
            self.warnings.extend(page.check_size(source, &image)?);
            if page.premultiplied {
                straighten_alpha(&mut image);
            }
            paste(&mut joined, &image, placement.page_corners[number]);
            while let Some(index) = redrawn.next_if(|&index| self.regions[index].page == number) {
                let art = redraw(&self.regions[index], &image, &mut drawn)?;
                paste(&mut joined, &art, placement.region_corners[index]);
            }
        }
        Ok(joined)
    }

    /// What [`join`](Self::join) does with the first page.
    fn arrangement(&self, pages: &Pages, placement: &Placement) -> Arrangement {
        let moved = |from @ [.., width, height]: [u32; 4], [x, y]: [u32; 2], turns_over| Move {
            from,
            to: [x, y, width, height],
            turns_over,
        };
        let source_size @ [width, height] = pages.images[0].size;
        let mut moves = vec![moved([0, 0, width, height], placement.page_corners[0], false)];
        for &index in placement.redrawn.iter().filter(|&&index| self.regions[index].page == 0) {
            let (region, corner) = (&self.regions[index], placement.region_corners[index]);
            moves.push(moved(region.stored_area(), corner, region.upside_down));
        }
        Arrangement {
            source_size,
            size: placement.size,
            has_more_pages: self.pages.len() > 1,
            moves,
        }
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

/// A region's own pixels of its page, lying as its frame says.
fn redraw(region: &Region, page: &RgbaImage, drawn: &mut Budget) -> Result<RgbaImage, Cause> {
    let [x, y, width, height] = region.stored_area();
    drawn.spend(width as usize * height as usize)?;
    let mut art = imageops::crop_imm(page, x, y, width, height).to_image();
    if let Some(outline) = &region.outline {
        art = outline.cut(&art, drawn)?;
    }
    if region.upside_down {
        imageops::rotate180_in_place(&mut art);
    }
    Ok(art)
}

fn straighten_alpha(image: &mut RgbaImage) {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] > 0) {
        let alpha = f32::from(pixel[3]) / 255.0;
        for channel in &mut pixel.0[..3] {
            *channel = (f32::from(*channel) / alpha).round() as u8;
        }
    }
}
