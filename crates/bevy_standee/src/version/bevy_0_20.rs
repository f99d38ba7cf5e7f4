//! Bevy 0.20.

mod wesl;

use bevy::prelude::*;

/// For the sprites' shader: where a cluster's point and spot lights end.
pub(crate) const LAMPS_END_WGSL: &str = "
fn lamps_end(ranges: clustered_forward::ClusterableObjectIndexRanges) -> u32 {
    return ranges.first_rect_light_index_offset;
}
";

/// The import path of one of `bevy_pbr`'s modules, from its name in Bevy 0.19.
pub fn pbr_module(name: &str) -> String {
    match name {
        "environment_map" | "irradiance_volume" => format!("bevy_pbr::light_probe::{name}"),
        "lighting" => "bevy_pbr::render::pbr_lighting".into(),
        "prepass_bindings" => "bevy_pbr::prepass::bindings".into(),
        "prepass_utils" => "bevy_pbr::prepass::utils".into(),
        _ => format!("bevy_pbr::render::{name}"),
    }
}

/// A shader, from text in our dialect. Lines that are WESL already stay as they are.
pub fn shader(source: &str, path: &str) -> Shader {
    let translated = wesl::translate(source);
    // Bevy names a module after its path.
    let module_path = |name: &str| format!("embedded://{}.wesl", name.replace("::", "/"));
    Shader::from_wesl(
        translated.text,
        translated.module.map_or(path.into(), module_path),
    )
}

/// A game's hooks, ready to join text in our dialect.
pub(crate) fn hooks(source: &str) -> String {
    wesl::mark_imports(source)
}
