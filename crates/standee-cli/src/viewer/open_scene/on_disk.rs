//! Saving the user's settings to a disk.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::OpenScene;
use crate::viewer::tuning::{self, Edit};

impl OpenScene {
    /// Whether settings have a scene file to go to, which a built-in scene or a bare model lacks.
    pub fn has_scene_file(&self) -> bool {
        is_toml(&self.source)
    }

    /// Writes the settings that the user changed to the scene file, and returns how many.
    pub fn save(&mut self) -> Result<usize> {
        ensure!(self.has_scene_file(), "only a scene file can hold settings");
        self.reload();
        ensure!(self.reload_error.is_none(), "mend the scene file first");
        let edits = self.edits();
        if !edits.is_empty() {
            let overrides = self.overrides_after(&edits)?;
            tuning::save(&self.source, &self.as_read, &edits, &overrides)
                .context("nothing was saved")?;
            self.take_up_saved(overrides);
        }
        Ok(edits.len())
    }

    /// Writes a scene that has no file to a new one, with the user's settings, and goes on from that.
    pub fn save_copy(&mut self, copy: &Path) -> Result<()> {
        ensure!(is_toml(copy), "scenes are TOML, so name it .toml");
        let edits = self.edits();
        let overrides = self.overrides_after(&edits)?;
        tuning::save_copy(&self.source, copy, &self.as_read, &edits, &overrides)
            .context("nothing was saved")?;
        self.source = copy.to_owned();
        self.take_up_saved(overrides);
        Ok(())
    }

    /// The overrides, less those that would hide what is saved under their keys.
    fn overrides_after(&self, edits: &[Edit]) -> Result<Vec<String>> {
        let saved: Vec<_> = edits.iter().map(Edit::key).collect();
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

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
