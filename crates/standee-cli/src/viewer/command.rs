//! What the user can ask the viewer to do.

use std::path::PathBuf;

/// What a key or a button asks of the app.
pub enum Command {
    /// Asks first, if there are unsaved settings.
    Leave(Departure),
    Reload,
    /// Asks where, if the scene has no file.
    Save,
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
    #[cfg(target_arch = "wasm32")]
    OpenLoose(standee_scene::LooseFiles),
    Close,
}
