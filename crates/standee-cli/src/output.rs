//! Writing files whole or not at all, and showing progress.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::{NamedTempFile, PersistError};

/// Fills a file beside `path` and renames it into place, so a failure leaves an earlier one whole.
pub fn write_whole(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
) -> Result<()> {
    write_draft(path, fill, |draft| draft.persist(path))
}

/// As [`write_whole`], but leaves a file that is already there alone.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    write_draft(
        path,
        |file| Ok(file.write_all(text.as_bytes())?),
        |draft| draft.persist_noclobber(path),
    )
}

fn write_draft(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    rename: impl FnOnce(NamedTempFile) -> Result<File, PersistError>,
) -> Result<()> {
    let write = || {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(".".as_ref());
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        // `File::create` gives the usual permissions, where a temporary file's are private.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        rename(draft).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_png(path: &Path, picture: impl Into<DynamicImage>) -> Result<()> {
    write_whole(path, |file| {
        let format = ImageFormat::from_path(path).unwrap_or(ImageFormat::Png);
        ensure!(
            format == ImageFormat::Png,
            "still pictures are PNG, so name it .png"
        );
        Ok(picture.into().write_to(file, format)?)
    })
}

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress_bar(message: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(message)
}
