//! Writing to the terminal. `println!` and its kin panic if they can't, as on a full disk.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a command's result, just as it is.
#[cfg(not(target_arch = "wasm32"))]
pub fn print(text: impl Display) -> anyhow::Result<()> {
    flush_after(write!(io::stdout(), "{text}"))
}

/// Completes something else's write to standard output.
#[cfg(not(target_arch = "wasm32"))]
pub fn flush_after(written: io::Result<()>) -> anyhow::Result<()> {
    let flushed = written.and_then(|()| io::stdout().flush());
    anyhow::Context::context(flushed, "cannot write to standard output")
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
