//! Finds an atlas's images, and checks them against what it says.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use image::RgbaImage;

use super::parts::Page;
use crate::{
    error::{Cause, unreadable},
    images::image_size,
    layout::PageLayout,
    limits::{self, Budget},
    paths::{beside, namesake_beside, with_extension},
};

/// The extensions to try for an image that is named as its atlas is.
const UNNAMED_IMAGES: [&str; 2] = ["png", "webp"];

/// The images of an atlas's pages, while they are fetched one by one.
pub(crate) struct Pages {
    /// The pages that have no image yet.
    searches: VecDeque<Search>,
    pub(super) images: Vec<PageImage>,
    pub(super) warnings: Vec<String>,
    bytes: Budget,
}

struct Search {
    /// The likeliest first. Never empty.
    places: VecDeque<PathBuf>,
    is_named: bool,
    /// Why the likeliest didn't serve.
    failure: Option<Cause>,
}

pub(crate) struct PageImage {
    pub path: PathBuf,
    pub(super) bytes: Vec<u8>,
    pub(super) size: [u32; 2],
}

impl Pages {
    pub fn new(atlas: &Path, pages: &[Page]) -> Self {
        let search = |page: &Page| {
            let named = page.image.as_deref().filter(|name| !name.is_empty());
            let mut places = Vec::new();
            if let Some(name) = named {
                places.extend([beside(atlas, name), namesake_beside(atlas, name)]);
            }
            // Packs are renamed file by file, and the name inside the atlas is forgotten.
            if named.is_none() || pages.len() == 1 {
                places.extend(UNNAMED_IMAGES.map(|extension| with_extension(atlas, extension)));
            }
            places.dedup();
            Search { places: places.into(), is_named: named.is_some(), failure: None }
        };
        Self {
            searches: pages.iter().map(search).collect(),
            images: Vec::new(),
            warnings: Vec::new(),
            bytes: Budget::new(limits::FILE_BYTES),
        }
    }

    pub fn wanted(&self) -> Option<&Path> {
        Some(&self.searches.front()?.places[0])
    }

    pub fn supply(&mut self, fetched: Result<Vec<u8>, Cause>) -> Result<(), Cause> {
        let Some(search) = self.searches.front_mut() else {
            return Ok(());
        };
        let path = search.places[0].clone();
        let bytes = match fetched.map_err(unreadable(&path)) {
            Ok(bytes) => bytes,
            Err(cause) => {
                let first_failure = search.failure.get_or_insert(cause);
                if search.places.len() == 1 {
                    return Err(first_failure.clone());
                }
                search.places.pop_front();
                return Ok(());
            }
        };
        self.bytes.spend(bytes.len()).map_err(unreadable(&path))?;
        let size = image_size(&bytes).map_err(unreadable(&path))?;
        if let Some(failure) = search.failure.as_ref().filter(|_| search.is_named) {
            self.warnings.push(format!("{} is used instead; {failure}", path.display()));
        }
        self.searches.pop_front();
        self.images.push(PageImage { path, bytes, size });
        Ok(())
    }

    pub fn sizes(&self) -> Vec<[u32; 2]> {
        self.images.iter().map(|image| image.size).collect()
    }

    /// Adds another pack's images, unless they would be over a limit.
    pub fn append(&mut self, other: Self) -> Result<(), Cause> {
        PageLayout::new(&[self.sizes(), other.sizes()].concat())?;
        self.bytes.spend(other.images.iter().map(|image| image.bytes.len()).sum())?;
        self.images.extend(other.images);
        self.warnings.extend(other.warnings);
        Ok(())
    }
}

impl Page {
    /// Refuses an image that has been scaled since the atlas was written, so that its frames are
    /// elsewhere. Any other change of size may be only to its margin, and gives a warning.
    pub(super) fn check_size(
        &self,
        source: &PageImage,
        image: &RgbaImage,
    ) -> Result<Option<String>, Cause> {
        // Some packers write 0 for a size that they don't know.
        let stated = self.size.filter(|size| !size.contains(&0));
        let Some([stated_width, stated_height]) = stated.filter(|&size| size != source.size) else {
            return Ok(None);
        };
        let [width, height] = source.size;
        let complaint = format!(
            "{} is {width} × {height}, but the atlas gives its size as {stated_width} × {stated_height}",
            source.path.display()
        );
        let scale = f64::from(width) / f64::from(stated_width);
        let keeps_its_shape = (scale * f64::from(stated_height) - f64::from(height)).abs() < 1.0;
        let is_padded = || {
            let mut pixels = image.enumerate_pixels();
            scale > 1.0
                && pixels
                    .all(|(x, y, pixel)| pixel[3] == 0 || (x < stated_width && y < stated_height))
        };
        if keeps_its_shape && !is_padded() {
            return Err(format!("{complaint}; export the two again, together"));
        }
        Ok(Some(complaint))
    }
}
