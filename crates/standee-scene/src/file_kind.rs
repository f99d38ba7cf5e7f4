//! Telling what a file holds by its name.

use std::path::Path;

use standee_sheets::plumbing::{extension, is_atlas, is_sheet};

use crate::gltf;

/// What a file's name says that it holds. Each kind may refer to those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    /// A scene file.
    Scene,
    /// A glTF model.
    Model,
    /// A list of frames, which lie in images beside it.
    Atlas,
    /// A sheet that holds its own pixels.
    Image,
    /// Nothing that opens by itself, such as a model's buffer.
    Other,
}

impl FileKind {
    /// By a file's extension.
    pub fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            "toml" => Self::Scene,
            model if gltf::EXTENSIONS.contains(&model) => Self::Model,
            _ if is_atlas(path) => Self::Atlas,
            _ if is_sheet(path) => Self::Image,
            _ => Self::Other,
        }
    }
}
