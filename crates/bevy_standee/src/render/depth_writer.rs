//! Pipelines that fill a tile of a depth texture from another texture.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

/// A pipeline with one bind group, which is compiled when it is first needed.
pub(super) struct DepthWriter {
    descriptor: RenderPipelineDescriptor,
    id: Option<CachedRenderPipelineId>,
}

impl DepthWriter {
    pub fn new(
        label: &'static str,
        shader: Handle<Shader>,
        entries: &[BindGroupLayoutEntry],
    ) -> Self {
        let descriptor = RenderPipelineDescriptor {
            label: Some(label.into()),
            layout: vec![BindGroupLayoutDescriptor::new(label, entries)],
            vertex: VertexState {
                shader: shader.clone(),
                ..default()
            },
            fragment: Some(FragmentState {
                shader,
                ..default()
            }),
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::Always),
                stencil: default(),
                bias: default(),
            }),
            ..default()
        };
        Self {
            descriptor,
            id: None,
        }
    }

    /// Asks for it to be compiled, and returns it once it has been.
    pub fn request<'c>(&mut self, cache: &'c PipelineCache) -> Option<&'c RenderPipeline> {
        (self.id).get_or_insert_with(|| cache.queue_render_pipeline(self.descriptor.clone()));
        self.get(cache)
    }

    pub fn get<'c>(&self, cache: &'c PipelineCache) -> Option<&'c RenderPipeline> {
        cache.get_render_pipeline(self.id?)
    }

    pub fn bind(
        &self,
        (device, cache): (&RenderDevice, &PipelineCache),
        entries: &[BindGroupEntry],
    ) -> BindGroup {
        let layout = cache.get_bind_group_layout(&self.descriptor.layout[0]);
        device.create_bind_group(self.descriptor.label.as_deref(), &layout, entries)
    }
}
