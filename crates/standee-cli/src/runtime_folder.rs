//! Keeping a false alarm off standard error.
//!
//! Mesa looks for a Wayland display whenever it starts, and libwayland prints an "error:" line if
//! `XDG_RUNTIME_DIR` doesn't say where to look. That is so in most containers and CI jobs.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

const VARIABLE: &str = "XDG_RUNTIME_DIR";
/// Nobody can put a socket under this, as they could under `/tmp`.
const NOWHERE: &str = "/dev/null";

/// If the variable is unusable, replaces the process with one in which it is set. A process can
/// change its own environment only with unsafe code.
pub fn restart_if_unset() {
    let is_set = env::var_os(VARIABLE).is_some_and(|folder| Path::new(&folder).is_absolute());
    if !is_set && let Ok(program) = env::current_exe() {
        // It returns only if it fails, and then the run goes on with its stray line.
        _ = Command::new(program)
            .args(env::args_os().skip(1))
            .env(VARIABLE, NOWHERE)
            .exec();
    }
}
