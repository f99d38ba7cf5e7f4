//! The file that a path leads to, and replacing it in one step.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A plain file that may be written, or a place for one.
pub struct Target {
    /// Past any symbolic links.
    pub path: PathBuf,
    existing: Option<Metadata>,
}

impl Target {
    pub fn find(path: &Path) -> Result<Self> {
        let path = past_links(path)?;
        folder_of(&path)?;
        let existing = match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        if let Some(metadata) = &existing {
            ensure!(metadata.is_file(), "it isn't a plain file, but a folder, a pipe or a device");
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            // Renaming asks only the folder, so it would replace another user's file.
            File::options().write(true).open(&path)?;
        }
        Ok(Self { path, existing })
    }

    /// The new file has the old one's permissions and, where it may, its owner.
    pub fn replace(self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let mut draft = draft_beside(&self.path)?;
        if let Some(old) = self.existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&draft, None, Some(old.gid()));
                _ = fchown(&draft, Some(old.uid()), None);
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file_mut())?;
        draft.persist(&self.path).map_err(io::Error::from)?;
        Ok(())
    }
}

/// Unlike `canonicalize`, it follows a link to a file that isn't there yet.
fn past_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path.set_file_name(next),
            Err(_) => return Ok(path),
        }
    }
    bail!("its links go round in a circle")
}

/// A file that can be renamed to `path` in one step, and is removed if it isn't.
pub fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    // `File::create` gives the usual permissions, where a temporary file's are private.
    Ok(tempfile::Builder::new().make_in(folder_of(path)?, |path| File::create_new(path))?)
}

pub fn folder_of(path: &Path) -> Result<&Path> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(".".as_ref());
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(folder)
}
