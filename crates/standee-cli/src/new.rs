//! The `new` command.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::console;
use crate::output::write_new;

const SCENE: &str = include_str!("new.toml");

pub fn run(mut file: PathBuf, overrides: &[String]) -> Result<()> {
    ensure!(overrides.is_empty(), "`new` takes no --set: edit the file that it writes");
    match file.extension() {
        None => _ = file.set_extension("toml"),
        Some(extension) => ensure!(
            extension.eq_ignore_ascii_case("toml"),
            "cannot write {}: scenes are TOML, so name it .toml",
            file.display()
        ),
    }
    write_new(&file, SCENE.as_bytes())?;
    console::tell(format_args!("Wrote {}. Open it with `standee view`.", file.display()));
    Ok(())
}
