//! Every change that is made to Bevy's shaders as they load.
//!
//! Bevy has no hook for a shadow lookup, and an unmodified `StandardMaterial` must use ours. For a
//! light that Standee has no part in, each edit leaves the result as it was.

use bevy::prelude::*;
use bevy::shader::ShaderImport;

use crate::limits::Limits;
use crate::{shaders, version};

const MARK: &str = "\n// Edited by bevy_standee.\n";
const IMPORTS: &str = "\
#import bevy_standee::core
#import bevy_standee::mesh_card
";
/// Bevy's modules are queued to load before the shader that we load. One that is this many frames
/// behind isn't coming.
const PATIENCE_FRAMES: u32 = 120;

/// Edits to one of Bevy's modules.
struct Module {
    /// Its name in `bevy_pbr`.
    name: &'static str,
    /// Beyond [`IMPORTS`].
    imports: &'static str,
    /// Text that occurs once in it, and what replaces that. `$0` stands for the text.
    replacements: &'static [(&'static str, &'static str)],
    appended: &'static str,
}

/// Statements for the pipelines of a `MeshStandee`, and those for any other.
macro_rules! on_cards {
    ($text:literal $(, $otherwise:literal)?) => {
        concat!("\n#ifdef STANDEE_CARD\n", $text, $("\n#else\n", $otherwise,)? "\n#endif\n")
    };
}

const MODULES: [Module; 6] = [
    Module {
        name: "shadows",
        imports: "",
        replacements: &[(
            "fn fetch_directional_shadow(",
            "fn fetch_bevy_directional_shadow(",
        )],
        appended: include_str!("shader_edits/shadows_ending.wgsl"),
    },
    Module {
        name: "pbr_functions",
        imports: "#import bevy_standee::shading\n",
        replacements: &[
            (
                "var output_color: vec4<f32> = in.material.base_color;",
                "let standee_face = core::standee_face_at(in.world_position.xyz); let standee_lone = standee_lone_shadow(in, standee_face); $0",
            ),
            (
                "shadows::fetch_directional_shadow(i, in.world_position, in.world_normal, view_z, in.frag_coord.xy)",
                "standee_surface_shadow(i, in, standee_face, standee_lone, view_z)",
            ),
            (
                "shadows::fetch_directional_shadow(i, diffuse_transmissive_lobe_world_position, -in.world_normal, view_z, in.frag_coord.xy)",
                "standee_transmitted_shadow(i, in, standee_face, diffuse_transmissive_lobe_world_position, view_z)",
            ),
            (
                "lighting::directional_light(i, &transmissive_lighting_input, enable_diffuse);",
                "$0 transmitted_shadow = min(transmitted_shadow, shading::daylight(i));",
            ),
            (
                "var light_contrib = lighting::directional_light(i, &lighting_input, enable_diffuse);",
                concat!(
                    "$0",
                    on_cards!(
                        "standee_card_sunlight(i, in, lighting_input.diffuse_color, &light_contrib);"
                    ),
                    "shading::tint_sunlight(i, in.world_position.xyz, &light_contrib, &shadow);"
                ),
            ),
            (
                "let light_contrib = lighting::point_light(light_id, &lighting_input, enable_diffuse, true);",
                concat!(
                    on_cards!(
                        "let light_contrib = standee_card_lamplight(light_id, false, in, &lighting_input, &shadow);",
                        "$0"
                    ),
                    "standee_note_lamp(light_id, false, in, shadow);"
                ),
            ),
            (
                "let light_contrib = lighting::spot_light(light_id, &lighting_input, enable_diffuse);",
                concat!(
                    on_cards!(
                        "let light_contrib = standee_card_lamplight(light_id, true, in, &lighting_input, &shadow);",
                        "$0"
                    ),
                    "standee_note_lamp(light_id, true, in, shadow);"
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
        name: "pbr_fragment",
        imports: "",
        replacements: &[(
            "pbr_input.frag_coord = in.position;",
            concat!(
                "$0 core::standee_note_face(in.world_position.xyz, in.position);",
                on_cards!("mesh_card::note_instance(in.instance_index);"),
            ),
        )],
        appended: "",
    },
    Module {
        name: "mesh_functions",
        imports: "",
        replacements: &[
            ("fn get_world_from_local(", "fn unturned_world_from_local("),
            (
                "fn mesh_position_local_to_world(",
                "fn unmoved_position_local_to_world(",
            ),
            (
                "fn get_previous_world_from_local(",
                "fn unturned_previous_world_from_local(",
            ),
        ],
        appended: concat!(
            include_str!("shader_edits/mesh_functions_ending.wgsl"),
            include_str!("shader_edits/turning.wgsl"),
        ),
    },
    Module {
        name: "pbr_prepass_functions",
        imports: "",
        replacements: &[(
            version::PREPASS_ALPHA_TEST,
            "standee_thin_out(in, flags, output_color.a); $0",
        )],
        appended: include_str!("shader_edits/pbr_prepass_ending.wgsl"),
    },
    Module {
        name: "skinning",
        imports: "",
        replacements: &[
            ("fn skin_model(", "fn unturned_skin_model("),
            ("fn skin_prev_model(", "fn unturned_skin_prev_model("),
        ],
        appended: concat!(
            include_str!("shader_edits/skinning_ending.wgsl"),
            include_str!("shader_edits/turning.wgsl"),
        ),
    },
];

impl Module {
    fn import_path(&self) -> String {
        version::pbr_module(self.name)
    }

    /// The edited shader, or what is wrong with it.
    fn edit(&self, original: &Shader) -> Result<Shader, String> {
        let mut source = original.source.as_str().to_owned();
        for (text, replacement) in self.replacements {
            if source.matches(text).count() != 1 {
                let module = self.import_path();
                return Err(format!("`{text}` once in Bevy's `{module}` shader"));
            }
            source = source.replace(text, &replacement.replace("$0", text));
        }
        let source = [IMPORTS, self.imports, &source, MARK, self.appended].concat();
        let mut edited = version::shader(&source, &original.path);
        edited.shader_defs.clone_from(&original.shader_defs);
        Ok(edited)
    }
}

/// What has loaded so far.
#[derive(Default)]
pub(super) struct Arrivals {
    /// Each of [`MODULES`], as it was before any edit.
    originals: [Option<(AssetId<Shader>, Shader)>; MODULES.len()],
    frames_since_own_shader: Option<u32>,
}

impl Arrivals {
    /// Returns whether it is one of Bevy's modules, with a text that is yet to be edited.
    fn note(&mut self, id: AssetId<Shader>, shader: &Shader) -> bool {
        if shaders::is_cookie_copy(shader) {
            self.frames_since_own_shader.get_or_insert(0);
        }
        let ShaderImport::Custom(path) = &shader.import_path else {
            return false;
        };
        let index = MODULES
            .iter()
            .position(|module| module.import_path() == *path);
        let index = index.filter(|_| !is_edited(shader));
        index.is_some_and(|index| {
            self.originals[index] = Some((id, shader.clone()));
            true
        })
    }

    /// A module that hasn't come, in the one frame in which we stop waiting for it.
    fn overdue(&mut self) -> Option<String> {
        let frames = self.frames_since_own_shader.as_mut()?;
        *frames = frames.saturating_add(1);
        let missing = self.originals.iter().position(Option::is_none)?;
        (*frames == PATIENCE_FRAMES).then(|| MODULES[missing].import_path())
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
