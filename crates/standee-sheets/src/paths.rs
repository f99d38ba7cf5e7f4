//! Paths that files give to other files.

use std::path::{Component, Path, PathBuf};

/// Where `reference` leads when `file` contains it.
pub fn beside(file: &Path, reference: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    folder.join(reference.replace('\\', "/"))
}

/// The file beside `file` that has the last name in `reference`, whatever folders lead to that.
pub fn namesake_beside(file: &Path, reference: &str) -> PathBuf {
    beside(file, reference.rsplit(['/', '\\']).next().unwrap_or(reference))
}

/// The same for every spelling of a path: it has no `.` or inner `..`.
pub fn identity(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// A file's extension in lower case, or nothing. That of `hero.atlas.txt` is `atlas.txt`.
pub fn extension(path: &Path) -> String {
    let last = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match last(path) {
        text if text == "txt" && last(&path.with_extension("")) == "atlas" => "atlas.txt".into(),
        other => other,
    }
}

/// The file whose name is the same but for its [`extension`].
pub(crate) fn with_extension(path: &Path, other: &str) -> PathBuf {
    match extension(path).contains('.') {
        true => path.with_extension("").with_extension(other),
        false => path.with_extension(other),
    }
}
