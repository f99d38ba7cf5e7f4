//! What the viewer needs of a desktop: a disk and threads.

mod tracing;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use eframe::egui::{Context, InputState};

pub use self::tracing::Tracing;
pub use self::watch::Watch;
use crate::viewer::command::Command;
use crate::viewer::open_scene::OpenScene;
use crate::viewer::tuning;

pub fn dropped(input: &InputState) -> Option<Command> {
    let paths: Vec<_> = input.raw.dropped_files.iter().map(|own| own.path().to_owned()).collect();
    (!paths.is_empty()).then_some(Command::Take(paths))
}

pub fn take(open: &mut OpenScene, dropped: Vec<PathBuf>) -> Result<Option<OpenScene>> {
    open.take_paths(dropped)
}

/// Returns whether it is left to the caller to say that it was copied.
pub fn copy(context: &Context, code: String) -> bool {
    context.copy_text(code);
    true
}

/// Whether [`save`] leaves out the view unless it is told not to.
pub fn saves_view_apart(open: &OpenScene) -> bool {
    open.has_scene_file()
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
pub fn save(open: &mut OpenScene, copy: Option<PathBuf>, with_view: bool) -> Result<String> {
    let file = copy.as_ref().unwrap_or(&open.source).display().to_string();
    if let Some(copy) = copy {
        return open.save_copy(&copy).map(|()| format!("Saved a copy as {file}"));
    }
    if with_view {
        return open.save_with_view().map(|_| format!("Saved the settings and the view to {file}"));
    }
    let news = match open.save()? {
        0 => "No setting has changed".into(),
        1 => format!("Saved 1 setting to {file}"),
        count => format!("Saved {count} settings to {file}"),
    };
    Ok(match open.view_changes().is_empty() {
        true => news,
        false => {
            news + ". To keep the camera and the rest of the view too, use Save with the view."
        }
    })
}
