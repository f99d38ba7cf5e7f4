//! Tests that every shader translates for Metal, Direct3D and Vulkan, with no GPU.

use naga::back::{hlsl, msl, pipeline_constants::process_overrides, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::pipelines::shader_sources;

type Failure = Box<dyn std::error::Error>;

/// Gives `translate` each entry point alone, as wgpu does when it makes a pipeline.
fn translate_all(translate: impl Fn(&naga::Module, &ModuleInfo) -> Result<(), Failure>) {
    let sources = [
        shader_sources(standee::Features::all()),
        standee_wgpu::own_shader_sources(),
    ]
    .concat();
    for (index, source) in sources.iter().enumerate() {
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::default())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        assert!(module.entry_points.len() >= 2, "shader {index}");
        for entry in &module.entry_points {
            let only = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&module, &info, only, &Default::default()).unwrap();
            if let Err(error) = translate(&module, &info) {
                panic!("`{}` in shader {index}: {error}", entry.name);
            }
        }
    }
}

#[test]
fn every_shader_translates_to_metal() {
    let options = msl::Options {
        // The first with `@invariant`, which the prepass needs.
        lang_version: (2, 1),
        ..Default::default()
    };
    translate_all(|module, info| {
        let (_, written) = msl::write_string(module, info, &options, &Default::default())?;
        written.entry_point_names[0].clone()?;
        Ok(())
    });
}

#[test]
fn every_shader_translates_to_hlsl() {
    let (options, pipeline) = Default::default();
    translate_all(|module, info| {
        let written =
            hlsl::Writer::new(String::new(), &options, &pipeline).write(module, info, None)?;
        written.entry_point_names[0].clone()?;
        Ok(())
    });
}

#[test]
fn every_shader_translates_to_spir_v() {
    translate_all(|module, info| {
        spv::write_vec(module, info, &Default::default(), None)?;
        Ok(())
    });
}
