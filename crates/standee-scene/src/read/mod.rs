//! Reads scene files.

mod bare;
mod census;
mod close_up;
mod color;
mod document;
mod field;
mod key;
#[rustfmt::skip]
mod keys;
mod library;
mod mesh;
mod schema;
mod settings;
mod sheet;
mod source;
mod sprite;
mod style;
mod sun;
mod surroundings;
mod survey;
mod typed;

use std::path::Path;

use standee_sheets::plumbing::listed;

use self::{
    document::{Document, Fault},
    field::Field,
    key::Kind,
    library::Library,
};
use crate::{
    Error, LooseFiles, Scene,
    error::choices,
    files::{self, Files, extension, unreadable},
    gltf, lamp_maps, lanterns,
    limits::{self, Budget},
};

/// The newest `version` that we read.
const VERSION: u32 = 1;

impl Scene {
    /// Opens a scene file or, where there is no such file, the built-in scene of that name.
    /// A model or a sheet is put on a floor under a sun.
    ///
    /// Each override is `KEY=VALUE`, such as `sun.elevation=20`.
    pub fn open(scene: &Path, overrides: &[String]) -> Result<Self, Error> {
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
        open_among(&path, files, overrides)
    }

    /// As [`open`](Self::open), with no disk: `name` and all that it refers to are among `files`.
    /// A path means the file whose own path ends most like it.
    pub fn open_loose(name: &str, files: &LooseFiles) -> Result<Self, Error> {
        open_among(name.as_ref(), Files::loose(files), &[])
    }

    /// Reads a scene from its text. `path` names it in errors, and its relative paths start beside it.
    pub fn from_toml(text: &str, path: &Path, overrides: &[String]) -> Result<Self, Error> {
        read(text, overrides, Library::new(path, Files::on_disk()))
    }

    /// The names that [`open`](Self::open) knows, in alphabetical order.
    pub fn built_in_names() -> Vec<&'static str> {
        files::built_in_names().collect()
    }

    /// The built-in scenes and their art, by the paths that those scenes use.
    pub fn built_in_files() -> &'static [(&'static str, &'static [u8])] {
        files::BUILT_IN
    }
}

fn open_among(path: &Path, files: Files, overrides: &[String]) -> Result<Scene, Error> {
    let mut library = Library::new(path, files);
    match bare::stage(path, &mut library).map_err(Error)? {
        Some(text) => read(&text, overrides, library),
        None => read_file(overrides, library),
    }
}

/// A scene may have any name, so another extension is an unknown format only if it fails as one.
fn read_file(overrides: &[String], mut library: Library) -> Result<Scene, Error> {
    let path = library.scene;
    let is_toml = extension(path) == "toml";
    let unknown_format = || {
        Error(unreadable(path)(format!(
            "its format isn't one that is read. Those are scenes (.toml), models ({}) and sheets ({})",
            listed(gltf::EXTENSIONS),
            listed(standee_sheets::EXTENSIONS)
        )))
    };
    let mut size = Budget::new(limits::TEXT_BYTES);
    let bytes = match library.files.read_within(path, &mut size) {
        Err(_) if !is_toml && size.is_overspent() => return Err(unknown_format()),
        bytes => bytes.map_err(Error)?,
    };
    match str::from_utf8(&bytes) {
        Ok(text) => read(text, overrides, library).map_err(|error| {
            let has_camera =
                |line: &str| line.trim_start_matches(['\u{feff}', ' ', '[']).starts_with("camera");
            let is_scene = is_toml || text.lines().any(has_camera);
            if is_scene { error } else { unknown_format() }
        }),
        Err(error) if is_toml => Err(Error(unreadable(path)(format!("{error}; save it as UTF-8")))),
        Err(_) => Err(unknown_format()),
    }
}

fn read(text: &str, overrides: &[String], mut library: Library) -> Result<Scene, Error> {
    let whole_text = text.into();
    let text = text.trim_start_matches('\u{feff}');
    // Parsed, a value takes a hundred times the bytes that it can be written in.
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'='));
    limits::TEXT_VALUES.check(values.count()).map_err(unreadable(library.scene)).map_err(Error)?;
    let document = Document { text, path: library.scene, overrides };
    let explain = |fault| document.explain(fault);
    census::check(text).map_err(explain)?;
    let root = &document.parse().map_err(explain)?;
    let root = Field { key: "scene", value: root };
    let mut scene = scene(root, &mut library).map_err(explain)?;
    scene.text = whole_text;
    (scene.files, scene.warnings) = library.files.into_paths_and_warnings();
    let mut doubts = Vec::new();
    color::warn_of_bytes(root, &Kind::Table(|| keys::SCENE), &mut doubts);
    scene.warnings.extend(doubts.into_iter().chain(library.doubts).map(|doubt| explain(doubt).0));
    Ok(scene)
}

fn scene(root: Field, library: &mut Library) -> Result<Scene, Fault> {
    check_version(root)?;
    let table = root.table(keys::SCENE)?;
    survey::check_scene(table, library)?;
    let mut scene = Scene {
        viewpoints: surroundings::viewpoints(table)?,
        dolly: surroundings::dolly(table)?,
        sun: sun::read(table.required("sun")?, library)?,
        ambient: surroundings::ambient(table)?,
        sky: surroundings::sky(table)?,
        day: table.optional("day", surroundings::day)?,
        lights: Vec::new(),
        meshes: Vec::new(),
        sprites: Vec::new(),
        paused_at: table.optional("paused_at", Field::not_negative)?,
        files: Vec::new(),
        warnings: Vec::new(),
        text: Default::default(),
        names: Default::default(),
    };
    let mut parts = Budget::new(limits::PARTS);
    for (index, field) in table.each("mesh")?.into_iter().enumerate() {
        let mesh = mesh::read(field, index, library)?;
        parts.spend(mesh.figure.first_stance().pieces.len()).map_err(|cause| field.fault(cause))?;
        scene.meshes.push(mesh);
    }
    let sprites = table.each("sprite")?;
    limits::SPRITES.check(sprites.len()).map_err(|cause| root.fault(cause))?;
    scene.sprites.reserve_exact(sprites.len());
    for (index, field) in sprites.into_iter().enumerate() {
        scene.sprites.push(sprite::read(field, index, library)?);
    }
    let names = scene.meshes.iter().map(|mesh| mesh.name.as_str());
    let names = names.chain(scene.sprites.iter().map(|sprite| sprite.name.as_str()));
    scene.lights = surroundings::lights(table, names)?;
    let shown = scene.meshes.iter().filter(|mesh| mesh.visible);
    let in_models: usize = shown.map(|mesh| mesh.figure.light_count()).sum();
    if let Err(cause) = limits::LIGHTS.check(scene.lights.len() + in_models) {
        let warning = format!("{cause}, so its models' last lights are left out");
        library.files.warn(library.scene, &warning);
    }
    let too_many = lamp_maps::warning(scene.lights.iter().map(|own| &own.light));
    for warning in too_many.into_iter().chain(lanterns::warnings(&scene)) {
        library.files.warn(library.scene, &warning);
    }
    Ok(scene)
}

/// Comes before all else: a newer file's unknown keys aren't mistakes.
fn check_version(root: Field) -> Result<(), Fault> {
    let Some(field) =
        root.entries()?.iter().find(|entry| entry.key == "version").map(|entry| entry.field())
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
