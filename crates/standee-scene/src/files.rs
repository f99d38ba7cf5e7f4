//! Reads the files that a scene refers to, from disk, from memory or from the program itself.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;
pub(crate) use standee_sheets::plumbing::{
    beside, extension, identity, namesake_beside, unreadable,
};
use standee_sheets::{
    Sheet, SheetFile,
    plumbing::{Images, image_size},
};

use crate::{
    error::Cause,
    limits::{self, Budget},
    loose::{Finder, LooseFiles},
};

/// The built-in scenes and their art, by path from the `scenes` folder.
pub(crate) const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    let scenes = BUILT_IN.iter().filter_map(|(path, _)| path.strip_suffix(".toml"));
    scenes.filter(|name| !name.contains('/'))
}

/// What a sheet's file holds.
pub(crate) struct Art {
    pub sheet: Sheet,
    /// Whether the scene may cut it into a grid. If not, it lists its own frames.
    pub can_be_cut: bool,
}

/// One scene's access to files. Every cause that it returns names the file.
pub(crate) struct Files {
    built_in: &'static [(&'static str, &'static [u8])],
    /// If there are any, they take the place of the disk.
    loose: Option<Finder>,
    paths_read: BTreeSet<PathBuf>,
    pub images: Images,
    warnings: BTreeSet<String>,
}

impl Files {
    pub fn on_disk() -> Self {
        Self {
            built_in: &[],
            loose: None,
            paths_read: BTreeSet::new(),
            images: Images::default(),
            warnings: BTreeSet::new(),
        }
    }

    /// Prefers built-in files. An override can still bring in others from disk.
    pub fn built_in() -> Self {
        Self { built_in: BUILT_IN, ..Self::on_disk() }
    }

    pub fn loose(files: &LooseFiles) -> Self {
        Self { loose: Some(Finder::new(files)), ..Self::on_disk() }
    }

    /// Every file that was read but the built-in ones, and every warning.
    pub fn into_paths_and_warnings(self) -> (Vec<PathBuf>, Vec<String>) {
        (Vec::from_iter(self.paths_read), Vec::from_iter(self.warnings))
    }

    pub fn warn(&mut self, path: &Path, warning: &str) {
        self.warnings.insert(format!("{}: {warning}", path.display()));
    }

    pub fn read(&mut self, path: &Path) -> Result<Cow<'static, [u8]>, Cause> {
        self.read_within(path, &mut Budget::new(limits::FILE_BYTES))
    }

    /// Spends the file's size before reading it.
    pub fn read_within(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<Cow<'static, [u8]>, Cause> {
        self.fetch(path, budget).map_err(unreadable(path))
    }

    fn fetch(&mut self, path: &Path, budget: &mut Budget) -> Result<Cow<'static, [u8]>, Cause> {
        if let Some(bytes) = self.find_built_in(path) {
            return Ok(Cow::Borrowed(bytes));
        }
        let (found, bytes) = match &mut self.loose {
            Some(finder) => {
                let (name, bytes) = finder.find(path)?;
                budget.spend(bytes.len())?;
                (Path::new(name), bytes.to_vec())
            }
            None => (path, read_disk(path, budget)?),
        };
        self.paths_read.insert(found.to_owned());
        if bytes.starts_with(b"version https://git-lfs.") {
            return Err("it is only a Git LFS pointer; `git lfs pull` fetches the file".into());
        }
        Ok(Cow::Owned(bytes))
    }

    fn find_built_in(&self, path: &Path) -> Option<&'static [u8]> {
        let key = identity(path);
        let found = self.built_in.iter().find(|(name, _)| key == Path::new(name));
        found.map(|&(_, bytes)| bytes)
    }

    /// Where `reference` in `file` leads. Exporters write paths from the artist's own machine, so
    /// if nothing is there, a file of that name beside `file` serves.
    pub fn locate(&mut self, file: &Path, reference: &str) -> PathBuf {
        let (named, namesake) = (beside(file, reference), namesake_beside(file, reference));
        let is_on_disk = self.loose.is_none() && self.find_built_in(&named).is_none();
        if !is_on_disk || named.exists() || !namesake.is_file() {
            return named;
        }
        let warning =
            format!("{} is used instead of {reference}, which isn't there", namesake.display());
        self.warn(file, &warning);
        namesake
    }

    /// From its header alone.
    pub fn image_size(&mut self, path: &Path) -> Result<[u32; 2], Cause> {
        image_size(&self.read(path)?).map_err(unreadable(path))
    }

    /// Decodes each image file once.
    pub fn image(&mut self, path: &Path) -> Result<Arc<RgbaImage>, Cause> {
        if let Some(image) = self.images.get(path) {
            return Ok(image);
        }
        let bytes = self.read(path)?;
        self.images.decode_file(path, &bytes)
    }

    /// The size of a sheet's image, without decoding it, and the file that it counts as.
    pub fn sheet_size(&mut self, path: &Path) -> Result<(PathBuf, [u32; 2]), Cause> {
        let bytes = self.read(path)?;
        let file = self.with_images(path, &bytes)?;
        let (image, size) = file.image_size().map_err(unreadable(path))?;
        Ok((image.to_owned(), size))
    }

    pub fn art(&mut self, path: &Path) -> Result<Art, Cause> {
        let bytes = self.read(path)?;
        let file = self.with_images(path, &bytes)?;
        let can_be_cut = file.can_be_cut();
        let sheet = file.decode(&mut self.images).map_err(|error| error.to_string())?;
        self.warnings.extend(sheet.warnings.iter().cloned());
        Ok(Art { sheet, can_be_cut })
    }

    fn with_images<'a>(&mut self, path: &Path, bytes: &'a [u8]) -> Result<SheetFile<'a>, Cause> {
        let mut file = SheetFile::parse(path, bytes).map_err(|error| error.to_string())?;
        while let Some(image) = file.wanted_image() {
            let fetched = self.fetch(image, &mut Budget::new(limits::FILE_BYTES));
            file.supply(fetched.map(Cow::into_owned)).map_err(|error| error.to_string())?;
        }
        Ok(file)
    }
}

fn read_disk(path: &Path, budget: &mut Budget) -> Result<Vec<u8>, Cause> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    // A pipe or a device could be read for ever.
    if !metadata.is_file() {
        return Err("it isn't a file".into());
    }
    budget.spend(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    fs::read(path).map_err(|error| error.to_string())
}
