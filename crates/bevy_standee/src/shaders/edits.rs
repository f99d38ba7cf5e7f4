//! Every change that is made to Bevy's shaders as they load.
//!
//! Bevy has no hook for a shadow lookup, and an unmodified `StandardMaterial` must use ours. For a
//! light that Standee has no part in, each edit leaves the result as it was.

use bevy::prelude::*;
use bevy::shader::ShaderImport;

use crate::limits::Limits;

const MARK: &str = "\n// Edited by bevy_standee.\n";

/// Edits to one of Bevy's modules.
struct Module {
    import_path: &'static str,
    /// Text that occurs once in it, and what replaces that. `$0` stands for the text.
    replacements: &'static [(&'static str, &'static str)],
    appended: &'static str,
}

const MODULES: [Module; 2] = [
    Module {
        import_path: "bevy_pbr::shadows",
        replacements: &[
            ("#import bevy_render::{", "#import bevy_standee::core\n$0"),
            (
                "fn fetch_directional_shadow(",
                "fn fetch_bevy_directional_shadow(",
            ),
        ],
        appended: include_str!("shadows_ending.wgsl"),
    },
    Module {
        import_path: "bevy_pbr::pbr_functions",
        replacements: &[
            (
                "#import bevy_render::maths::",
                "#import bevy_standee::shading\n$0",
            ),
            (
                "var light_contrib = lighting::directional_light(i, &lighting_input, enable_diffuse);",
                "$0 shading::tint_sunlight(i, in.world_position.xyz, &light_contrib, &shadow);",
            ),
            (
                "var emissive_light = ",
                "indirect_light *= shading::ambient_share(); $0",
            ),
            (
                "shadows::fetch_directional_shadow(i, fragment_world_position_vec4,",
                "shading::fog_shadow(i, fragment_world_position_vec4,",
            ),
            (
                "var output_color = input_color;",
                "if shading::is_debugging() { return shading::debug_color(input_color.a); } $0",
            ),
        ],
        appended: "",
    },
];

impl Module {
    /// The edited source, or the text that wasn't found exactly once.
    fn edit(&self, source: &str) -> Result<String, &'static str> {
        let mut source = source.to_owned();
        for (text, replacement) in self.replacements {
            if source.matches(text).count() != 1 {
                return Err(text);
            }
            source = source.replace(text, &replacement.replace("$0", text));
        }
        Ok(source + MARK + self.appended)
    }
}

pub(super) fn edit_bevy_shaders(
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
    mut limits: ResMut<Limits>,
) {
    for event in events
        .read()
        .filter(|_| limits.has_storage_buffers)
        .collect::<Vec<_>>()
    {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id }) = *event else {
            continue;
        };
        let Some(shader) = shaders.get(id) else {
            continue;
        };
        let module = MODULES.iter().find(
            |module| matches!(&shader.import_path, ShaderImport::Custom(path) if path == module.import_path),
        );
        let Some(module) = module.filter(|_| !shader.source.as_str().contains(MARK)) else {
            continue;
        };
        match module.edit(shader.source.as_str()) {
            Ok(source) => {
                let (path, defs) = (shader.path.clone(), shader.shader_defs.clone());
                let edited = Shader::from_wgsl_with_defs(source, path, defs);
                (shaders.insert(id, edited)).expect("the shader was just read");
            }
            Err(text) => {
                limits.has_lookup = false;
                error!(
                    "Standee expects `{text}` once in Bevy's `{}` shader. Another version of Bevy \
                     or another plugin has changed it, so every light keeps Bevy's shadows.",
                    module.import_path
                );
            }
        }
    }
}
