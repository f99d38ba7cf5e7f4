//! Running a test on the kind of GL context in which wgpu binds resources wrongly.

use std::process::Command;

/// Makes Mesa offer GL 3 with compute shaders, as NVIDIA does.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("MESA_GL_VERSION_OVERRIDE", "3.3"),
    ("MESA_GLSL_VERSION_OVERRIDE", "330"),
    ("MESA_EXTENSION_OVERRIDE", "+GL_ARB_compute_shader"),
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
];

/// Runs the named test in a new process that has such a context, and returns true once it has
/// passed. In that process, it returns false.
pub fn rerun_on_bad_gl(test: &str) -> bool {
    if std::env::var_os(ENVIRONMENT[0].0).is_some() {
        return false;
    }
    let program = std::env::current_exe().unwrap();
    let output = Command::new(program).args(["--exact", test]).envs(ENVIRONMENT).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    true
}
