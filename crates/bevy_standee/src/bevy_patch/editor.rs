//! Editing Bevy's shaders as they load.
//!
//! Each feature brings its own [`Patch`]. If Bevy's text is not as a patch expects, that patch is
//! left out and the others still apply.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bevy::asset::{AssetEventSystems, embedded_asset, load_embedded_asset};
use bevy::prelude::*;
use bevy::shader::ShaderImport;

use crate::base::{Limits, StandeeSystems, version};

const MARK: &str = "\n// Edited by bevy_standee.\n";
/// A module that is this many frames behind `last_to_load.wgsl` isn't coming.
const PATIENCE_FRAMES: u32 = 120;

/// The edits that one feature needs. All of them are made, or none.
pub(crate) struct Patch {
    /// Ends the error "…, so …".
    pub loss: &'static str,
    pub modules: &'static [ModuleEdits],
}

/// Edits to one of Bevy's modules.
pub(crate) struct ModuleEdits {
    /// Its name in `bevy_pbr`.
    pub name: &'static str,
    /// The modules of `bevy_standee` that the edits use.
    pub imports: &'static [&'static str],
    pub edits: &'static [Edit],
    /// Added after its last line.
    pub ending: &'static str,
}

/// Text that occurs once in a module, and what to put there. In a replacement, `$0` stands for the
/// text. Patches may share a text, so long as only one replaces it.
pub(crate) enum Edit {
    Before(&'static str, &'static str),
    After(&'static str, &'static str),
    Replace(&'static str, &'static str),
}

/// A range of a module's text, and what takes its place.
type Splice = (Range<usize>, String);

impl Edit {
    /// Fails with the text that `source` doesn't have exactly once.
    fn splice(&self, source: &str) -> Result<Splice, &'static str> {
        let (Self::Before(text, new) | Self::After(text, new) | Self::Replace(text, new)) = *self;
        let start = source.find(text).filter(|_| source.matches(text).count() == 1);
        let start = start.ok_or(text)?;
        let end = start + text.len();
        Ok(match self {
            Self::Before(..) => (start..start, new.into()),
            Self::After(..) => (end..end, new.into()),
            Self::Replace(..) => (start..end, new.replace("$0", text)),
        })
    }
}

/// Every patch, and what has become of them.
#[derive(Resource, Default)]
pub(crate) struct Patches {
    /// The first is the lookup's own, which all the others need.
    all: Vec<&'static Patch>,
    /// By loss, what each that has failed expected.
    failures: BTreeMap<&'static str, String>,
    /// The patches' modules as they were before any edit, by name.
    originals: BTreeMap<&'static str, (AssetId<Shader>, Shader)>,
    last_to_load: Handle<Shader>,
    frames_since_last_loaded: Option<u32>,
    has_edited: bool,
}

/// The edits that apply to one module.
#[derive(Default)]
struct Accepted {
    imports: BTreeSet<&'static str>,
    splices: Vec<Splice>,
    ending: String,
}

impl Accepted {
    fn apply_to(mut self, original: &Shader) -> Shader {
        let mut source = original.source.as_str().to_owned();
        self.splices.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, text) in self.splices.into_iter().rev() {
            source.replace_range(range, &text);
        }
        let import = |name| format!("#import bevy_standee::{name}\n");
        let imports: String = self.imports.into_iter().map(import).collect();
        let source = [&imports, &source, MARK, &self.ending].concat();
        let mut edited = version::shader(&source, &original.path);
        edited.shader_defs.clone_from(&original.shader_defs);
        edited
    }
}

impl Patches {
    /// False once it is known not to apply.
    pub fn holds(&self, patch: &Patch) -> bool {
        let has_failed = |own: &Patch| self.failures.contains_key(own.loss);
        !(has_failed(patch) || has_failed(self.all[0]))
    }

    /// Whether Bevy's own modules have had time to load.
    pub fn has_bevy_loaded(&self) -> bool {
        self.frames_since_last_loaded.is_some()
    }

    fn module_names(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().flat_map(|patch| patch.modules).map(|module| module.name)
    }

    /// Returns whether it is a module that a patch edits, with a text that is yet to be edited.
    fn note(&mut self, id: AssetId<Shader>, shader: &Shader) -> bool {
        let ShaderImport::Custom(path) = &shader.import_path else {
            return false;
        };
        let name = self.module_names().find(|name| version::pbr_module(name) == *path);
        let Some(name) = name.filter(|_| !is_edited(shader)) else {
            return false;
        };
        self.originals.insert(name, (id, shader.clone()));
        true
    }

    /// A patch's splices, module by module, or what it expects and doesn't find.
    fn splices(&self, patch: &Patch) -> Result<Vec<Vec<Splice>>, String> {
        let in_module = |module: &ModuleEdits| {
            let path = version::pbr_module(module.name);
            let Some((_, original)) = self.originals.get(module.name) else {
                return Err(format!("Bevy to load a shader named `{path}`"));
            };
            let splices = module.edits.iter().map(|edit| edit.splice(original.source.as_str()));
            let splices: Result<_, _> = splices.collect();
            splices.map_err(|text| format!("`{text}` once in Bevy's `{path}` shader"))
        };
        patch.modules.iter().map(in_module).collect()
    }

    /// Finds which patches apply, and reports those that newly don't.
    fn accept(&mut self) -> BTreeMap<&'static str, Accepted> {
        let reported = std::mem::take(&mut self.failures);
        let mut accepted = BTreeMap::<_, Accepted>::new();
        for &patch in &self.all {
            if !self.holds(patch) {
                break;
            }
            match self.splices(patch) {
                Ok(splices) => {
                    for (module, splices) in patch.modules.iter().zip(splices) {
                        let own = accepted.entry(module.name).or_default();
                        own.imports.extend(module.imports);
                        own.splices.extend(splices);
                        own.ending += module.ending;
                    }
                }
                Err(expected) => {
                    if reported.get(patch.loss) != Some(&expected) {
                        error!(
                            "Standee expects {expected}. Another version of Bevy or another \
                             plugin has changed that, so {}.",
                            patch.loss
                        );
                    }
                    self.failures.insert(patch.loss, expected);
                }
            }
        }
        accepted
    }
}

fn is_edited(shader: &Shader) -> bool {
    shader.source.as_str().contains(MARK)
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "last_to_load.wgsl");
    let load = |mut patches: ResMut<Patches>, assets: Res<AssetServer>| {
        patches.last_to_load = load_embedded_asset!(&*assets, "last_to_load.wgsl");
    };
    app.init_resource::<Patches>().add_systems(Startup, load).add_systems(
        PostUpdate,
        edit_bevys_shaders.after(AssetEventSystems).before(StandeeSystems::Plan),
    );
}

/// It does nothing in an app with no renderer.
pub(crate) fn add_patch(app: &mut App, patch: &'static Patch) {
    if let Some(mut patches) = app.world_mut().get_resource_mut::<Patches>() {
        patches.all.push(patch);
    }
}

/// Whether Bevy's shaders have loaded, and every edit that can be made to them has been.
pub fn has_edited_bevys_shaders(world: &World) -> bool {
    let patches = world.get_resource::<Patches>();
    patches.is_none_or(|own| own.has_edited && own.has_bevy_loaded())
}

/// It waits for all of the modules, since each edit makes Bevy compile its pipelines again.
fn edit_bevys_shaders(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut patches: ResMut<Patches>,
    mut limits: ResMut<Limits>,
) {
    let mut has_news = false;
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *event
            && let Some(shader) = shaders.get(id)
        {
            has_news |= patches.note(id, shader);
        }
    }
    if shaders.contains(&patches.last_to_load) {
        let frames = patches.frames_since_last_loaded.get_or_insert(0);
        *frames = frames.saturating_add(1);
    }
    let has_all = || patches.module_names().all(|name| patches.originals.contains_key(name));
    let is_due = match patches.has_edited {
        true => has_news,
        false => has_all() || patches.frames_since_last_loaded >= Some(PATIENCE_FRAMES),
    };
    if !is_due {
        return;
    }
    let mut accepted = patches.accept();
    patches.has_edited = true;
    limits.has_lookup = patches.holds(patches.all[0]) && !limits.is_unusable;
    for (name, (id, original)) in &patches.originals {
        let shader = match accepted.remove(name) {
            Some(edits) => edits.apply_to(original),
            None if shaders.get(*id).is_some_and(is_edited) => original.clone(),
            None => continue,
        };
        // It fails only for a shader that has since been dropped, which nothing can import.
        let _ = shaders.insert(*id, shader);
    }
}
