//! Writing files whole or not at all, and never over anything but an earlier one of their kind.

mod interrupts;
mod target;

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat};
use standee_scene::Scene;

use self::target::{Target, draft_beside, folder_of};

/// Where a picture of a scene may go. Commands make one before their work, so as to fail early.
pub struct Output {
    path: PathBuf,
    /// The work may take minutes, so it goes to a file with no name, which vanishes however the
    /// program ends.
    nameless: File,
}

impl Output {
    /// Fails unless `path` can be written and isn't a file that `scene` read, and the name of the
    /// file that it leads to is one for `format`.
    pub fn new(path: &Path, format: ImageFormat, scene: &Scene) -> Result<Self> {
        let open = || {
            // Comparing opens both files, and opening a pipe would wait for ever.
            for input in scene.files().iter().filter(|_| path.is_file()) {
                ensure!(
                    !same_file::is_same_file(path, input).unwrap_or(false),
                    "the scene reads that file, as {}. Name another with -o",
                    input.display()
                );
            }
            // An animation takes its format from its name.
            ensure!(named_format(path) == Some(format), "still pictures are PNG, so name it .png");
            let target = Target::find(path)?.path;
            ensure!(
                named_format(&target) == Some(format),
                "it is a link to {}, which is another kind of file",
                target.display()
            );
            Ok(tempfile::tempfile_in(folder_of(&target)?)?)
        };
        Ok(Self { nameless: open().with_context(cannot_write(path))?, path: path.to_owned() })
    }

    /// For a PNG.
    pub fn still(path: &Path, scene: &Scene) -> Result<Self> {
        Self::new(path, ImageFormat::Png, scene)
    }

    pub fn write_png(self, picture: impl Into<DynamicImage>) -> Result<()> {
        self.write(|file| Ok(picture.into().write_to(file, ImageFormat::Png)?))
    }

    /// An earlier output stays whole until the new one is.
    pub fn write(self, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let write = || {
            let mut writer = BufWriter::new(self.nameless);
            fill(&mut writer)?;
            let mut nameless = writer.into_inner()?;
            nameless.rewind()?;
            interrupts::held_during(|| {
                Target::find(&self.path)?.replace(|file| io::copy(&mut nameless, file).map(drop))
            })
        };
        write().with_context(cannot_write(&self.path))
    }
}

/// The format that a file of this name would have. `a.png/` names a folder.
pub fn named_format(path: &Path) -> Option<ImageFormat> {
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ImageFormat::from_path(path).ok().filter(|_| !is_folder)
}

/// Replaces a file's text. It keeps its permissions, and a symbolic link stays a link.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    let write = || Target::find(path)?.replace(|file| file.write_all(text.as_bytes()));
    write().with_context(cannot_write(path))
}

/// Fails if there is a file or a link at `path` already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let mut draft = draft_beside(path)?;
        draft.write_all(bytes)?;
        draft.persist_noclobber(path).map_err(io::Error::from)?;
        Ok(())
    };
    write().with_context(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}
