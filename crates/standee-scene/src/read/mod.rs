//! Reads scene files.

mod bare;
mod close_up;
mod document;
mod field;
mod key;
#[rustfmt::skip]
mod keys;
mod library;
mod mesh;
mod schema;
mod sprite;
mod sun;
mod surroundings;

use std::path::Path;

use self::{
    document::{Document, Value},
    field::{Field, Result},
    library::Library,
};
use crate::{
    Error, Scene,
    error::choices,
    files::{self, Files, unreadable},
    limits::{self, Budget},
};

/// The newest `version` that we read.
const VERSION: u32 = 1;
/// The default for sprites, textures and the pixel grid.
const PIXELS_PER_METER: f32 = 16.0;

impl Scene {
    /// Opens a scene file or, where there is no such file, the built-in scene of that name.
    /// A model or a sheet is put on a floor under a sun.
    ///
    /// Each override is `KEY=VALUE`, such as `sun.elevation=20`.
    pub fn open(scene: &Path, overrides: &[String]) -> std::result::Result<Self, Error> {
        let name = scene.to_string_lossy();
        let (path, files) = match files::built_in_names()
            .find(|known| known.eq_ignore_ascii_case(&name))
        {
            Some(known) if !scene.is_file() => (format!("{known}.toml").into(), Files::built_in()),
            _ if !scene.exists() && scene.extension().is_none() => {
                let hint = choices(&name, files::built_in_names());
                return Err(Error(format!(
                    "{name} is neither a file nor a built-in scene; {hint}"
                )));
            }
            _ => (scene.to_owned(), Files::on_disk()),
        };
        let mut library = Library::new(&path, files);
        let text = match bare::stage(&path, &mut library).map_err(Error)? {
            Some(text) => text,
            None => {
                let bytes = library
                    .files
                    .read_within(&path, limits::TEXT_BYTES)
                    .map_err(Error)?;
                String::from_utf8(bytes.into_owned()).map_err(|error| {
                    Error(unreadable(&path)(format!("{error}; save it as UTF-8")))
                })?
            }
        };
        read(&text, overrides, library)
    }

    /// Reads a scene from its text. `path` names it in errors, and its relative paths start beside it.
    pub fn from_toml(
        text: &str,
        path: &Path,
        overrides: &[String],
    ) -> std::result::Result<Self, Error> {
        read(text, overrides, Library::new(path, Files::on_disk()))
    }

    /// The names that [`open`](Self::open) knows, in alphabetical order.
    pub fn built_in_names() -> Vec<&'static str> {
        files::built_in_names().collect()
    }
}

fn read(text: &str, overrides: &[String], library: Library) -> std::result::Result<Scene, Error> {
    let text = text.trim_start_matches('\u{feff}');
    // Parsed, a value takes a hundred times the bytes that it can be written in.
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'='));
    limits::TEXT_VALUES
        .check(values.count())
        .map_err(unreadable(library.scene))
        .map_err(Error)?;
    let document = Document {
        text,
        path: library.scene,
        overrides,
    };
    document
        .parse()
        .and_then(|root| scene(&root, library))
        .map_err(|fault| document.explain(fault))
}

fn scene(root: &Value, mut library: Library) -> Result<Scene> {
    let root = Field {
        key: "scene",
        value: root,
    };
    check_version(root)?;
    let table = root.table(keys::SCENE)?;
    let mut scene = Scene {
        viewpoints: surroundings::viewpoints(table)?,
        sun: sun::read(table.required("sun")?, &mut library)?,
        ambient: surroundings::ambient(table)?,
        sky: surroundings::sky(table)?,
        day: table.optional("day", surroundings::day)?,
        lights: surroundings::lights(table)?,
        meshes: Vec::new(),
        sprites: Vec::new(),
        files: Vec::new(),
        names: Default::default(),
    };
    let mut parts = Budget::new(limits::PARTS);
    for (index, field) in table.each("mesh")?.into_iter().enumerate() {
        let mesh = mesh::read(field, index, &mut library)?;
        parts
            .spend(mesh.figure.first_stance().pieces.len())
            .map_err(|cause| field.fault(cause))?;
        scene.meshes.push(mesh);
    }
    let sprites = table.each("sprite")?;
    limits::SPRITES
        .check(sprites.len())
        .map_err(|cause| root.fault(cause))?;
    for (index, field) in sprites.into_iter().enumerate() {
        scene
            .sprites
            .push(sprite::read(field, index, &mut library)?);
    }
    scene.files = library.files.into_disk_paths();
    Ok(scene)
}

/// Comes before all else: a newer file's unknown keys aren't mistakes.
fn check_version(root: Field) -> Result<()> {
    let Some(field) = root
        .entries()?
        .iter()
        .find(|entry| entry.key == "version")
        .map(|entry| entry.field())
    else {
        return Ok(());
    };
    match field.whole()? {
        VERSION => Ok(()),
        0 => Err(field.must_be(VERSION)),
        newer => Err(field.fault(format!(
            "version {newer} is newer than this program, which reads version {VERSION}"
        ))),
    }
}
