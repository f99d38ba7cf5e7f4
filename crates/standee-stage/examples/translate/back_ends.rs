//! Translating WGSL as wgpu would.

use naga::back::{glsl, hlsl, msl, pipeline_constants::process_overrides, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

type Failure = Box<dyn std::error::Error>;

/// Functions that naga writes for WebGL 2 as it does for later versions, though it has none of them.
const NOT_IN_WEBGL_2: [&str; 5] = ["textureGather", "findMSB", "findLSB", "bitCount", "bitfield"];

#[derive(Clone, Copy, Debug)]
pub enum BackEnd {
    Metal,
    Direct3d,
    Vulkan,
    WebGl2,
}

impl BackEnd {
    pub const NATIVE: [Self; 3] = [Self::Metal, Self::Direct3d, Self::Vulkan];

    /// The module has one entry point.
    fn write(self, module: &naga::Module, info: &ModuleInfo) -> Result<(), Failure> {
        match self {
            Self::Metal => {
                let options = msl::Options {
                    // The first with `@invariant`, which the prepass needs.
                    lang_version: (2, 1),
                    ..Default::default()
                };
                let (_, written) = msl::write_string(module, info, &options, &Default::default())?;
                written.entry_point_names[0].clone()?;
            }
            Self::Direct3d => {
                let (options, pipeline) = Default::default();
                let mut writer = hlsl::Writer::new(String::new(), &options, &pipeline);
                writer.write(module, info, None)?.entry_point_names[0].clone()?;
            }
            Self::Vulkan => _ = spv::write_vec(module, info, &Default::default(), None)?,
            Self::WebGl2 => {
                let options = glsl::Options {
                    version: glsl::Version::Embedded { version: 300, is_webgl: true },
                    ..Default::default()
                };
                let pipeline = glsl::PipelineOptions {
                    shader_stage: module.entry_points[0].stage,
                    entry_point: module.entry_points[0].name.clone(),
                    multiview: None,
                };
                let (mut text, unchecked) = (String::new(), Default::default());
                glsl::Writer::new(&mut text, module, info, &options, &pipeline, unchecked)?
                    .write()?;
                if let Some(name) = NOT_IN_WEBGL_2.iter().find(|&name| text.contains(name)) {
                    return Err(format!("it calls `{name}`").into());
                }
            }
        }
        Ok(())
    }
}

/// Gives each back end each entry point alone, as wgpu does when it makes a pipeline.
pub fn translate(source: &str, back_ends: &[BackEnd]) -> Result<(), Failure> {
    let module =
        naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
    if module.entry_points.is_empty() {
        return Err("it has no entry point".into());
    }
    for entry in &module.entry_points {
        let only = Some((entry.stage, entry.name.as_str()));
        let (module, info) = process_overrides(&module, &info, only, &Default::default())?;
        for back_end in back_ends {
            back_end
                .write(&module, &info)
                .map_err(|error| format!("`{}` for {back_end:?}: {error}", entry.name))?;
        }
    }
    Ok(())
}
