//! Writing settings into a scene file.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use standee_scene::Scene;

use super::{Change, edited};
use crate::output::rewrite;

/// Makes the changes to the file that `as_read` came from, provided that it still reads with them and
/// with `overrides`.
pub fn save(file: &Path, as_read: &Scene, changes: &[Change], overrides: &[String]) -> Result<()> {
    let text = edited(as_read.text(), changes)?;
    Scene::from_toml(&text, file, overrides)?;
    // Changes find their objects by index, so they fit only the text that they were made against.
    ensure!(fs::read_to_string(file)? == as_read.text(), "{} has just changed", file.display());
    rewrite(file, &text)
}
