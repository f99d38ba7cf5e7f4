//! Reads the files that a scene refers to, from disk or from the program itself.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;
pub(crate) use standee_sheets::plumbing::{beside, extension, identity, parse_json, unreadable};
use standee_sheets::{Sheet, plumbing::Images};

use crate::{
    error::Cause,
    limits::{self, Limit},
};

/// The built-in scenes and their art, by path from the `scenes` folder.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    let scenes = BUILT_IN
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".toml"));
    scenes.filter(|name| !name.contains('/'))
}

/// One scene's access to files. Every cause that it returns names the file.
pub(crate) struct Files {
    built_in: &'static [(&'static str, &'static [u8])],
    read_from_disk: BTreeSet<PathBuf>,
    pub images: Images,
}

impl Files {
    pub fn on_disk() -> Self {
        Self {
            built_in: &[],
            read_from_disk: BTreeSet::new(),
            images: Images::default(),
        }
    }

    /// Prefers built-in files. An override can still bring in others from disk.
    pub fn built_in() -> Self {
        Self {
            built_in: BUILT_IN,
            ..Self::on_disk()
        }
    }

    pub fn into_disk_paths(self) -> Vec<PathBuf> {
        self.read_from_disk.into_iter().collect()
    }

    pub fn read(&mut self, path: &Path) -> Result<Cow<'static, [u8]>, Cause> {
        self.read_within(path, limits::FILE_BYTES)
    }

    pub fn read_within(&mut self, path: &Path, limit: Limit) -> Result<Cow<'static, [u8]>, Cause> {
        let key = identity(path);
        if let Some((_, bytes)) = self
            .built_in
            .iter()
            .find(|(name, _)| key == Path::new(name))
        {
            return Ok(Cow::Borrowed(bytes));
        }
        let bytes = read_disk(path, limit).map_err(unreadable(path))?;
        self.read_from_disk.insert(path.to_owned());
        Ok(Cow::Owned(bytes))
    }

    /// Decodes each image file once.
    pub fn image(&mut self, path: &Path) -> Result<Arc<RgbaImage>, Cause> {
        if let Some(image) = self.images.get(path) {
            return Ok(image);
        }
        let bytes = self.read(path)?;
        self.images.decode_file(path, &bytes)
    }

    /// Loads a file that lists its own frames.
    pub fn sheet(&mut self, path: &Path) -> Result<Sheet, Cause> {
        let bytes = self.read(path)?;
        let image_bytes = match Sheet::atlas_image(path, &bytes) {
            Some(image) => self.read(&image).map_err(unreadable(path))?,
            None => Cow::default(),
        };
        Sheet::read(path, &bytes, &image_bytes, &mut self.images)
    }
}

fn read_disk(path: &Path, limit: Limit) -> Result<Vec<u8>, Cause> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    // A pipe or a device could be read for ever.
    if !metadata.is_file() {
        return Err("it isn't a file".into());
    }
    limit.check(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    if bytes.starts_with(b"version https://git-lfs.") {
        return Err("it is only a Git LFS pointer; `git lfs pull` fetches the file".into());
    }
    Ok(bytes)
}
