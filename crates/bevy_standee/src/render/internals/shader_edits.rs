//! Every change that is made to Bevy's shaders as they load.
//!
//! Bevy has no hook for a shadow lookup, and an unmodified `StandardMaterial` must use ours. For a
//! light that Standee has no part in, each edit leaves the result as it was.

use bevy::prelude::*;
use bevy::shader::ShaderImport;

use crate::limits::Limits;

const MARK: &str = "\n// Edited by bevy_standee.\n";
/// Bevy's modules are queued to load before ours. One that is this many frames behind isn't coming.
const PATIENCE_FRAMES: u32 = 120;
const OWN_MODULE: &str = "bevy_standee::shading";

/// Edits to one of Bevy's modules.
struct Module {
    import_path: &'static str,
    /// Text that occurs once in it, and what replaces that. `$0` stands for the text.
    replacements: &'static [(&'static str, &'static str)],
    appended: &'static str,
}

/// Text that takes the place of `$0` only in the pipelines of a `MeshStandee`.
macro_rules! on_cards {
    ($text:literal) => {
        concat!("\n#ifdef STANDEE_CARD\n", $text, "\n#else\n$0\n#endif\n")
    };
}

const MODULES: [Module; 5] = [
    Module {
        import_path: "bevy_pbr::shadows",
        replacements: &[
            (
                "#import bevy_render::{",
                "#import bevy_standee::{core, mesh_card}\n$0",
            ),
            (
                "fn fetch_directional_shadow(",
                "fn fetch_bevy_directional_shadow(",
            ),
        ],
        appended: include_str!("shader_edits/shadows_ending.wgsl"),
    },
    Module {
        import_path: "bevy_pbr::pbr_functions",
        replacements: &[
            (
                "#import bevy_render::maths::",
                "#import bevy_standee::{core, mesh_card, shading}\n$0",
            ),
            (
                "var direct_light: vec3<f32> = ",
                "let standee_seen = standee_seen_surface(in); $0",
            ),
            (
                "shadows::fetch_directional_shadow(i, in.world_position, in.world_normal, view_z, in.frag_coord.xy)",
                "standee_surface_shadow(i, in, standee_seen, view_z)",
            ),
            (
                "shadows::fetch_directional_shadow(i, diffuse_transmissive_lobe_world_position, -in.world_normal, view_z, in.frag_coord.xy)",
                "standee_transmitted_shadow(i, in, standee_seen, diffuse_transmissive_lobe_world_position, view_z)",
            ),
            (
                "lighting::directional_light(i, &transmissive_lighting_input, enable_diffuse);",
                "$0 transmitted_shadow = min(transmitted_shadow, shading::daylight(i));",
            ),
            (
                "var light_contrib = lighting::directional_light(i, &lighting_input, enable_diffuse);",
                concat!(
                    on_cards!(
                        "$0 standee_card_sunlight(i, in, lighting_input.diffuse_color, &light_contrib);"
                    ),
                    "shading::tint_sunlight(i, in.world_position.xyz, &light_contrib, &shadow);"
                ),
            ),
            (
                "let light_contrib = lighting::point_light(light_id, &lighting_input, enable_diffuse, true);",
                on_cards!(
                    "let light_contrib = standee_card_lamplight(light_id, false, in, &lighting_input, &shadow);"
                ),
            ),
            (
                "let light_contrib = lighting::spot_light(light_id, &lighting_input, enable_diffuse);",
                on_cards!(
                    "let light_contrib = standee_card_lamplight(light_id, true, in, &lighting_input, &shadow);"
                ),
            ),
            (
                "var emissive_light = ",
                "indirect_light *= shading::ambient_share(); $0",
            ),
            (
                "shadows::fetch_directional_shadow(i, fragment_world_position_vec4,",
                "standee_fog_shadow(i, fragment_world_position_vec4,",
            ),
            (
                "var output_color = input_color;",
                "if shading::is_debugging() { return shading::debug_color(input_color.a); } $0",
            ),
        ],
        appended: include_str!("shader_edits/pbr_functions_ending.wgsl"),
    },
    Module {
        import_path: "bevy_pbr::pbr_fragment",
        replacements: &[
            (
                "#import bevy_render::bindless::",
                "#import bevy_standee::mesh_card\n$0",
            ),
            (
                "pbr_input.flags = mesh[in.instance_index].flags;",
                on_cards!("$0 mesh_card::note_instance(in.instance_index);"),
            ),
        ],
        appended: "",
    },
    Module {
        import_path: "bevy_pbr::mesh_functions",
        replacements: &[
            (
                "#import bevy_render::maths::",
                "#import bevy_standee::mesh_card\n$0",
            ),
            (
                "fn get_world_from_local(",
                on_cards!("fn unturned_world_from_local("),
            ),
            (
                "fn get_previous_world_from_local(",
                on_cards!("fn unturned_previous_world_from_local("),
            ),
        ],
        appended: include_str!("shader_edits/mesh_functions_ending.wgsl"),
    },
    Module {
        import_path: "bevy_pbr::skinning",
        replacements: &[
            (
                "#import bevy_pbr::mesh_bindings::mesh",
                "#import bevy_standee::mesh_card\n$0",
            ),
            ("fn skin_model(", on_cards!("fn unturned_skin_model(")),
            (
                "fn skin_prev_model(",
                on_cards!("fn unturned_skin_prev_model("),
            ),
        ],
        appended: include_str!("shader_edits/skinning_ending.wgsl"),
    },
];

impl Module {
    /// The edited shader, or what is wrong with it.
    fn edit(&self, original: &Shader) -> Result<Shader, String> {
        let mut source = original.source.as_str().to_owned();
        for (text, replacement) in self.replacements {
            if source.matches(text).count() != 1 {
                let module = self.import_path;
                return Err(format!("`{text}` once in Bevy's `{module}` shader"));
            }
            source = source.replace(text, &replacement.replace("$0", text));
        }
        let (path, defs) = (original.path.clone(), original.shader_defs.clone());
        let source = source + MARK + self.appended;
        Ok(Shader::from_wgsl_with_defs(source, path, defs))
    }
}

/// What has loaded so far.
#[derive(Default)]
pub(super) struct Arrivals {
    /// Each of [`MODULES`], as it was before any edit.
    originals: [Option<(AssetId<Shader>, Shader)>; MODULES.len()],
    frames_since_own_module: Option<u32>,
}

impl Arrivals {
    /// Returns whether it is one of Bevy's modules, with a text that is yet to be edited.
    fn note(&mut self, id: AssetId<Shader>, shader: &Shader) -> bool {
        let ShaderImport::Custom(path) = &shader.import_path else {
            return false;
        };
        if path == OWN_MODULE {
            self.frames_since_own_module.get_or_insert(0);
        }
        let index = MODULES.iter().position(|module| module.import_path == path);
        let index = index.filter(|_| !is_edited(shader));
        index.is_some_and(|index| {
            self.originals[index] = Some((id, shader.clone()));
            true
        })
    }

    /// A module that hasn't come, in the one frame in which we stop waiting for it.
    fn overdue(&mut self) -> Option<&'static str> {
        let frames = self.frames_since_own_module.as_mut()?;
        *frames = frames.saturating_add(1);
        let missing = self.originals.iter().position(Option::is_none)?;
        (*frames == PATIENCE_FRAMES).then_some(MODULES[missing].import_path)
    }
}

fn is_edited(shader: &Shader) -> bool {
    shader.source.as_str().contains(MARK)
}

/// Edits all of the modules or none, since their edits depend on each other.
pub(super) fn edit_bevy_shaders(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut limits: ResMut<Limits>,
    mut arrivals: Local<Arrivals>,
    mut reported: Local<Option<String>>,
) {
    if !limits.has_storage_buffers {
        return;
    }
    let mut has_news = false;
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *event
            && let Some(shader) = shaders.get(id)
        {
            has_news |= arrivals.note(id, shader);
        }
    }
    let overdue = arrivals.overdue();
    let originals = || arrivals.originals.iter().flatten();
    let edited: Result<Vec<_>, _> = match overdue {
        Some(module) => Err(format!("Bevy to load a shader named `{module}`")),
        None if has_news && originals().count() == MODULES.len() => (MODULES.iter())
            .zip(originals())
            .map(|(module, (_, original))| module.edit(original))
            .collect(),
        None => return,
    };

    limits.has_lookup = edited.is_ok();
    for (index, (id, original)) in originals().enumerate() {
        let shader = match &edited {
            Ok(edited) => &edited[index],
            Err(_) if shaders.get(*id).is_some_and(is_edited) => original,
            Err(_) => continue,
        };
        // It fails only for a shader that has since been dropped, which nothing can import.
        let _ = shaders.insert(*id, shader.clone());
    }
    let expected = edited.err();
    if let Some(expected) = expected.as_ref().filter(|_| expected != *reported) {
        error!(
            "Standee expects {expected}. Another version of Bevy or another plugin has changed \
             that, so every light keeps Bevy's shadows."
        );
    }
    *reported = expected;
}
