//! Bevy 0.19.

use bevy::prelude::*;

/// For the sprites' shader: where a cluster's point and spot lights end.
pub(crate) const LAMPS_END_WGSL: &str = "
fn lamps_end(ranges: clustered_forward::ClusterableObjectIndexRanges) -> u32 {
    return ranges.first_reflection_probe_index_offset;
}
";

/// The import path of one of `bevy_pbr`'s modules.
pub fn pbr_module(name: &str) -> String {
    format!("bevy_pbr::{name}")
}

/// A shader, from text in our dialect.
pub fn shader(source: &str, path: &str) -> Shader {
    Shader::from_wgsl(source.to_owned(), path)
}

/// A game's hooks, ready to join text in our dialect.
pub(crate) fn hooks(source: &str) -> String {
    source.to_owned()
}
