//! A scene whose files are on a disk: opening what is dropped, and saving.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::OpenScene;
use crate::viewer::tuning::{self, Change};

impl OpenScene {
    /// Returns the scene that some files or folders make. `None` if they belong to this one, which
    /// has been read again.
    pub fn take_paths(&mut self, dropped: Vec<PathBuf>) -> Result<Option<Self>> {
        let mut paths = Vec::new();
        for path in dropped {
            if !path.is_dir() {
                paths.push(path);
                continue;
            }
            // What lies deeper is found by whatever refers to it.
            let entries =
                fs::read_dir(&path).with_context(|| format!("can't read {}", path.display()))?;
            let shown =
                entries.flatten().filter(|own| !own.file_name().to_string_lossy().starts_with('.'));
            paths.extend(shown.map(|own| own.path()).filter(|path| path.is_file()));
        }
        let read = |path: &Path| fs::read(path).unwrap_or_default();
        let chosen = self.choose(&paths, |path| Self::new(path, &[]), read)?;
        if chosen.is_none() {
            self.reload();
            self.note_unused(&paths);
        }
        Ok(chosen)
    }

    /// Whether settings have a scene file to go to, which a built-in scene or a bare model lacks.
    pub fn has_scene_file(&self) -> bool {
        is_toml(&self.source)
    }

    /// Writes the settings that the user changed to the scene file, and returns how many.
    pub fn save(&mut self) -> Result<usize> {
        self.write(Self::setting_changes)
    }

    /// As [`save`](Self::save), and replaces the file's cameras and the rest of its view too.
    pub fn save_with_view(&mut self) -> Result<usize> {
        self.write(Self::all_changes)
    }

    fn all_changes(&self) -> Vec<Change> {
        self.setting_changes().into_iter().chain(self.view_changes()).collect()
    }

    fn write(&mut self, changes: fn(&Self) -> Vec<Change>) -> Result<usize> {
        ensure!(self.has_scene_file(), "only a scene file can hold settings");
        self.reload();
        ensure!(self.reload_error.is_none(), "mend the scene file first");
        let changes = changes(self);
        if !changes.is_empty() {
            let overrides = self.overrides_after(&changes)?;
            tuning::save(&self.source, &self.as_read, &changes, &overrides)
                .context("nothing was saved")?;
            self.take_up_saved(overrides);
        }
        Ok(changes.len())
    }

    /// Writes a scene that has no file to a new one, with the user's settings and view, and goes on from that.
    pub fn save_copy(&mut self, copy: &Path) -> Result<()> {
        ensure!(is_toml(copy), "scenes are TOML, so name it .toml");
        let changes = self.all_changes();
        let overrides = self.overrides_after(&changes)?;
        tuning::save_copy(&self.source, copy, &self.as_read, &changes, &overrides)
            .context("nothing was saved")?;
        (self.source, self.built_in) = (copy.to_owned(), None);
        self.take_up_saved(overrides);
        Ok(())
    }

    /// The overrides, less those that would hide what is saved under their keys.
    fn overrides_after(&self, changes: &[Change]) -> Result<Vec<String>> {
        let saved: Vec<_> = changes.iter().map(key_of).collect();
        let mut kept = Vec::new();
        for assignment in &self.overrides {
            let parts = assignment.split('=').next().unwrap_or_default().split('.');
            let key = parts.map(str::trim).collect::<Vec<_>>().join(".");
            // What the user sees there is not what the file has: it may be another object.
            let table = format!("{key}.");
            if let Some(hidden) = saved.iter().find(|saved| saved.starts_with(&table)) {
                bail!("nothing was saved: --set {key} replaces the table that holds {hidden}");
            }
            if !saved.contains(&key) {
                kept.push(assignment.clone());
            }
        }
        Ok(kept)
    }
}

/// Dotted, as `--set` takes it.
fn key_of(Change { table, key, .. }: &Change) -> String {
    if table.is_empty() { (*key).into() } else { format!("{table}.{key}") }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
