//! The library's own pipelines.

use crate::{depth_texture, portable, scratch};

/// A shader and its bindings.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

/// What a pipeline draws to.
#[derive(Clone, Copy)]
pub(crate) enum Output {
    Depth,
    Bare,
    Veil,
}

impl Program {
    pub fn new(device: &wgpu::Device, source: &str, layouts: &[&wgpu::BindGroupLayout]) -> Self {
        Self {
            device: device.clone(),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("standee"),
                source: wgpu::ShaderSource::Wgsl(portable::for_device(device, source).into()),
            }),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some("standee"),
                bind_group_layouts: &Vec::from_iter(layouts.iter().copied().map(Some)),
                immediate_size: 0,
            }),
        }
    }

    /// For a shader whose entry points are `vertex` and `fragment`.
    pub fn pass_pipeline(&self, output: Output) -> wgpu::RenderPipeline {
        self.pipeline(["vertex", "fragment"], output)
    }

    pub fn pipeline(&self, [vertex, fragment]: [&str; 2], output: Output) -> wgpu::RenderPipeline {
        let (targets, depth_stencil) = match output {
            Output::Depth => (vec![], Some(depth_texture::depth_state())),
            Output::Bare => (vec![Some(scratch::BARE_FORMAT.into())], None),
            Output::Veil => (scratch::veil_targets().into(), Some(scratch::veil_depth_state())),
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
