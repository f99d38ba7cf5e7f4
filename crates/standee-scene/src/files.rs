//! Reads the files that a scene refers to, from disk or from the program itself.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    fs,
    io::Cursor,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use image::{ImageDecoder, ImageReader, RgbaImage};

use crate::{
    error::Cause,
    limits::{self, Budget, Limit},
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
    images: HashMap<PathBuf, Arc<RgbaImage>>,
    pixels: Budget,
}

impl Files {
    pub fn on_disk() -> Self {
        Self {
            built_in: &[],
            read_from_disk: BTreeSet::new(),
            images: HashMap::new(),
            pixels: Budget::new(limits::SCENE_PIXELS),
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
        let key = identity(path);
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let bytes = self.read(path)?;
        let image = self.decode_image(&bytes).map_err(unreadable(path))?;
        self.images.insert(key, image.clone());
        Ok(image)
    }

    pub fn decode_image(&mut self, bytes: &[u8]) -> Result<Arc<RgbaImage>, Cause> {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let reader = reader.map_err(|error| error.to_string())?;
        let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
        let (width, height) = decoder.dimensions();
        self.reserve_image(width as usize, height as usize)?;
        let image = image::DynamicImage::from_decoder(decoder);
        Ok(Arc::new(
            image.map_err(|error| error.to_string())?.into_rgba8(),
        ))
    }

    /// Counts an image against the limits, before it is allocated.
    pub fn reserve_image(&mut self, width: usize, height: usize) -> Result<(), Cause> {
        limits::IMAGE_SIDE.check(width.max(height))?;
        self.pixels.spend(width * height)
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

/// Adds a file's name to a cause.
pub(crate) fn unreadable(path: &Path) -> impl Fn(Cause) -> Cause {
    move |cause| format!("can't read {}: {cause}", path.display())
}

/// Where `reference` leads when `file` contains it.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    folder.join(reference.replace('\\', "/"))
}

/// The same for every spelling of a path: it has no `.` or inner `..`.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// A file's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Parses JSON, which Windows editors may have started with a byte-order mark.
pub(crate) fn parse_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(bytes).map_err(|error| error.to_string())
}
