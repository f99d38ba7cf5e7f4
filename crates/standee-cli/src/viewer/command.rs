//! What the user can ask the viewer to do.

use std::path::PathBuf;

use super::open_scene::OpenScene;

/// What a key or a button asks of the app.
pub enum Command {
    /// Asks first, if there are unsaved settings.
    Leave(Departure),
    /// Opens what was dropped, or reads it again if it is the open scene's art.
    #[cfg(not(target_arch = "wasm32"))]
    Take(Vec<PathBuf>),
    #[cfg(target_arch = "wasm32")]
    Take(Vec<super::open_scene::DroppedFile>),
    Reload,
    /// Asks where, if the scene has no file.
    Save,
    SaveWithView,
    /// The answers to the question whether to save.
    SaveAnswer {
        copy: Option<PathBuf>,
        then: Option<Departure>,
    },
    Discard(Departure),
    Stay,
    CopyForBevy,
    CopyAsRust,
    ToggleTrace,
}

/// A way of leaving the open scene.
#[derive(Clone)]
pub enum Departure {
    Open(PathBuf),
    SwitchTo(Box<OpenScene>),
    Close,
}
