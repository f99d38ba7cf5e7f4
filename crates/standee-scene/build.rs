//! Lists the repository's scenes and their art, for `files.rs` to embed.

use std::{
    env,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

/// What a scene can refer to.
const EXTENSIONS: &[&str] = &[
    "toml", "png", "jpg", "jpeg", "gif", "webp", "json", "xml", "atlas", "ase", "aseprite", "gltf",
    "glb", "vrm", "bin",
];

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("set by Cargo"));
    // `cargo package` follows the link into the package. Git on Windows checks it out as a plain file.
    let mut scenes = package.join("scenes");
    if !scenes.is_dir() {
        scenes = package.join("../../scenes");
    }
    println!("cargo::rerun-if-changed={}", scenes.display());
    let mut entries = String::new();
    list(&scenes, "", &mut entries)?;
    let table = Path::new(&env::var("OUT_DIR").expect("set by Cargo")).join("built_in.rs");
    fs::write(table, format!("&[\n{entries}]"))
}

fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    let mut children = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(fs::DirEntry::file_name);
    for child in children {
        let path = child.path();
        let name = format!("{prefix}{}", child.file_name().display());
        if path.is_dir() && name != "tools" {
            list(&path, &format!("{name}/"), entries)?;
        } else if EXTENSIONS.iter().any(|&known| path.extension() == Some(known.as_ref())) {
            writeln!(entries, "({name:?}, include_bytes!({path:?})),").expect("a String grows");
        }
    }
    Ok(())
}
