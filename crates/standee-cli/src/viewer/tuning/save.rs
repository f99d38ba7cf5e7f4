//! Writing settings into a scene file.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use standee_scene::Scene;

use super::{Edit, edited};
use crate::output::rewrite;

/// Makes the edits to the file that `as_read` came from, provided that it still reads with them and
/// with `overrides`.
pub fn save(file: &Path, as_read: &Scene, edits: &[Edit], overrides: &[String]) -> Result<()> {
    let text = edited(as_read.text(), edits)?;
    Scene::from_toml(&text, file, overrides)?;
    // Edits find their objects by index, so they fit only the text that they were made against.
    ensure!(fs::read_to_string(file)? == as_read.text(), "{} has just changed", file.display());
    rewrite(file, &text)
}
