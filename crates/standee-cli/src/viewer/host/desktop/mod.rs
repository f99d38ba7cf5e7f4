//! What the viewer needs of a desktop: a disk and threads.

mod tracing;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use eframe::egui::InputState;

pub use self::tracing::Tracing;
pub use self::watch::Watch;
use crate::viewer::command::Departure;
use crate::viewer::open_scene::OpenScene;
use crate::viewer::tuning;

pub fn dropped(input: &InputState) -> Option<Departure> {
    let file = input.raw.dropped_files.first()?;
    Some(Departure::Open(file.path().to_owned()))
}

/// The Scene menu's words for [`save`].
pub fn save_label(open: &OpenScene) -> &'static str {
    match open.has_scene_file() {
        true => "Save settings",
        false => "Save a copy…",
    }
}

/// A name to offer, if the settings need a new file.
pub fn name_for_copy(open: &OpenScene) -> Option<String> {
    (!open.has_scene_file()).then(|| {
        let name = tuning::free_name(&open.source);
        let whole_path = std::path::absolute(&name).unwrap_or(name);
        whole_path.display().to_string()
    })
}

/// Saves the settings, to the scene's own file or to a new `copy`, and says what was done.
pub fn save(open: &mut OpenScene, copy: Option<PathBuf>) -> Result<String> {
    let file = copy.as_ref().unwrap_or(&open.source).display().to_string();
    match copy {
        Some(copy) => open.save_copy(&copy).map(|()| format!("Saved a copy as {file}")),
        None => open.save().map(|count| match count {
            0 => "No setting has changed".into(),
            1 => format!("Saved 1 setting to {file}"),
            count => format!("Saved {count} settings to {file}"),
        }),
    }
}
