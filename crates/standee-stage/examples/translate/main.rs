//! Translates the WGSL files that it is given, for `scripts/check-shaders`: for WebGL 2 if their
//! names start with `webgl2`, and otherwise for Metal, Direct3D and Vulkan.

mod back_ends;

use std::path::PathBuf;
use std::process::ExitCode;

use back_ends::BackEnd;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let back_ends = match name.starts_with("webgl2") {
            true => &[BackEnd::WebGl2][..],
            false => &BackEnd::NATIVE,
        };
        let source = std::fs::read_to_string(&path).map_err(Into::into);
        if let Err(error) = source.and_then(|source| back_ends::translate(&source, back_ends)) {
            eprintln!("{}: {error}", path.display());
            status = ExitCode::FAILURE;
        }
    }
    status
}
