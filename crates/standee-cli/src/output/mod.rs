//! Writing files whole or not at all, and never over what a scene is made of.

mod interrupts;

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat};
use standee_scene::Scene;
use tempfile::NamedTempFile;

/// Where a picture of a scene may go. Commands make one before their work, so as to fail early.
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Fails if `path` has no folder, or leads to a file that `scene` read.
    pub fn new(path: &Path, scene: &Scene) -> Result<Self> {
        folder_of(path).with_context(cannot_write(path))?;
        // Comparing opens both files, and opening a pipe would wait for ever.
        if path.is_file() {
            for input in scene.files() {
                ensure!(
                    !same_file::is_same_file(path, input).unwrap_or(false),
                    "cannot write {}: the scene reads that file, as {}. Name another with -o",
                    path.display(),
                    input.display()
                );
            }
        }
        Ok(Self { path: path.to_owned() })
    }

    /// As [`new`](Self::new), and fails too if `path` names another format than PNG.
    pub fn still(path: &Path, scene: &Scene) -> Result<Self> {
        let output = Self::new(path, scene)?;
        ensure!(
            ImageFormat::from_path(path).unwrap_or(ImageFormat::Png) == ImageFormat::Png,
            "cannot write {}: still pictures are PNG, so name it .png",
            path.display()
        );
        Ok(output)
    }

    pub fn write_png(&self, picture: impl Into<DynamicImage>) -> Result<()> {
        self.write(|file| Ok(picture.into().write_to(file, ImageFormat::Png)?))
    }

    /// `fill` may take minutes, so it gets a file with no name, which vanishes however the program
    /// ends. An earlier output stays whole until the new one is.
    pub fn write(&self, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let write = || {
            let mut writer = BufWriter::new(tempfile::tempfile_in(folder_of(&self.path)?)?);
            fill(&mut writer)?;
            let mut nameless = writer.into_inner()?;
            nameless.rewind()?;
            interrupts::held_during(|| {
                let mut draft = draft_beside(&self.path)?;
                io::copy(&mut nameless, draft.as_file_mut())?;
                draft.persist(&self.path).map_err(io::Error::from)?;
                Ok(())
            })
        };
        write().with_context(cannot_write(&self.path))
    }
}

/// Replaces a file's text. It keeps its permissions, and a symbolic link stays a link.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let target = path.canonicalize()?;
        let permissions = target.metadata()?.permissions();
        ensure!(!permissions.readonly(), "it is read-only");
        let mut draft = draft_beside(&target)?;
        draft.as_file().set_permissions(permissions)?;
        draft.write_all(text.as_bytes())?;
        draft.persist(&target).map_err(io::Error::from)?;
        Ok(())
    };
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

/// A file that can be renamed to `path` in one step, and is removed if it isn't.
fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    // `File::create` gives the usual permissions, where a temporary file's are private.
    Ok(tempfile::Builder::new().make_in(folder_of(path)?, |path| File::create_new(path))?)
}

fn folder_of(path: &Path) -> Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(".".as_ref());
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(folder)
}

fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}
