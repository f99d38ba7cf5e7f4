//! Tests that every shader translates for each back end, with no GPU.

#[path = "../examples/translate/back_ends.rs"]
mod back_ends;

use standee::Features;
use standee_wgpu::{own_shader_sources, portable_wgsl};

use self::back_ends::BackEnd;
use crate::pipelines::shader_sources;

fn sources(features: Features, masks_samples: bool) -> impl Iterator<Item = String> {
    shader_sources(features, masks_samples).into_iter().chain(own_shader_sources())
}

fn assert_translates(sources: impl Iterator<Item = String>, back_ends: &[BackEnd]) {
    for (index, source) in sources.enumerate() {
        let translated = back_ends::translate(&source, back_ends);
        translated.unwrap_or_else(|error| panic!("shader {index}: {error}"));
    }
}

#[test]
fn every_shader_translates_to_metal_hlsl_and_spir_v() {
    assert_translates(sources(Features::all(), true), &BackEnd::NATIVE);
}

#[test]
fn every_shader_translates_for_webgl_2() {
    let portable = sources(Features::all(), false).map(|source| portable_wgsl(&source));
    assert_translates(portable, &[BackEnd::WebGl2]);
}

#[test]
#[ignore = "writes files for `scripts/check-shaders`"]
fn write_shaders_as_browsers_get_them() {
    let folder = std::path::PathBuf::from(std::env::var_os("STANDEE_SHADERS").unwrap());
    let sets = [Features::empty(), Features::all()].into_iter().chain(Features::all());
    let all = sets.flat_map(|features| sources(features, true));
    for (index, source) in std::collections::BTreeSet::from_iter(all).iter().enumerate() {
        let name = format!("webgpu-library-{index}.wgsl");
        std::fs::write(folder.join(name), portable_wgsl(source)).unwrap();
    }
}
