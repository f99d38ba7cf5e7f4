//! Why a file didn't open.

use std::path::Path;

/// Why a sheet didn't open. It displays as a complete message, which names the file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// What is wrong, in words, before the caller adds where.
pub type Cause = String;

/// Adds a file's name to a cause.
pub fn unreadable(path: &Path) -> impl Fn(Cause) -> Cause {
    move |cause| format!("can't read {}: {cause}", path.display())
}
