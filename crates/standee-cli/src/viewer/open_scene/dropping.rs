//! What to do with files that are dropped together.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use standee_scene::FileKind;

use super::{OpenScene, mentions};

/// A folder may hold any number of files that fail.
const MOST_CAUSES: usize = 4;

impl OpenScene {
    /// Whether the scene has read this file.
    pub(super) fn uses(&self, path: &Path) -> bool {
        if self.is_in_memory && !self.at_hand.contains_key(&*path.to_string_lossy()) {
            return false;
        }
        let real = path.canonicalize().ok();
        let is_same =
            |own: &PathBuf| own == path || (real.is_some() && own.canonicalize().ok() == real);
        self.as_read.files().iter().any(is_same)
    }

    /// Opens the file that refers to the rest. `None` if that is art that this scene uses, so it
    /// should be read again. `read` gives a scene file's bytes.
    pub(super) fn choose(
        &self,
        paths: &[PathBuf],
        open: impl Fn(&Path) -> Result<Self>,
        read: impl Fn(&Path) -> Vec<u8>,
    ) -> Result<Option<Self>> {
        let mut paths: Vec<_> = paths.iter().map(|path| (FileKind::of(path), path)).collect();
        paths.sort_by_cached_key(|&(kind, path)| {
            (kind, !self.uses(path), path.iter().count(), path)
        });
        let mut causes = Vec::new();
        for &(kind, path) in &paths {
            if kind != FileKind::Scene && self.uses(path) {
                return Ok(None);
            }
            if kind == FileKind::Other && !causes.is_empty() {
                continue;
            }
            // Other programs' files end in `.toml` and `.json` too, and mustn't keep the art from opening.
            let is_ours = || match kind {
                FileKind::Scene => mentions(&read(path), "camera"),
                _ => kind == FileKind::Model,
            };
            match open(path) {
                Ok(mut opened) => {
                    let later = paths.iter().skip(causes.len()).map(|&(_, path)| path);
                    opened.note_unused(later);
                    opened.unused.splice(..0, causes);
                    return Ok(Some(opened));
                }
                Err(error) if is_ours() => return Err(error),
                Err(error) => causes.push(format!("{error:#}")),
            }
        }
        causes.truncate(MOST_CAUSES);
        match causes.is_empty() {
            true => bail!("there is no file in that folder"),
            false => bail!("{}", causes.join("\n")),
        }
    }

    /// Notes those that could have been opened by themselves.
    pub(super) fn note_unused<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        let is_unused = |path: &&PathBuf| FileKind::of(path) != FileKind::Other && !self.uses(path);
        let source = self.source.display();
        let note = |path: &PathBuf| format!("{source} doesn't use {}", path.display());
        self.unused = paths.into_iter().filter(is_unused).map(note).collect();
    }
}
