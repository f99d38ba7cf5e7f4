//! Passes that fill a tile of a depth texture from another texture.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, texture_2d_array};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use standee::gpu::{DepthPass, Texels, Tile};

use crate::base::IS_WEBGL;

/// What it takes to make a pass's pipeline and bindings.
#[derive(SystemParam)]
pub(crate) struct Gpu<'w> {
    pub device: Res<'w, RenderDevice>,
    pub pipelines: Res<'w, PipelineCache>,
}

/// A pipeline with one bind group, which is compiled when it is first needed.
pub(crate) struct DepthWriter {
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
            vertex: VertexState { shader: shader.clone(), ..default() },
            fragment: Some(FragmentState { shader, ..default() }),
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::Always),
                stencil: default(),
                bias: default(),
            }),
            ..default()
        };
        Self { descriptor, id: None }
    }

    /// Asks for it to be compiled, and returns it once it has been.
    pub fn request<'c>(&mut self, cache: &'c PipelineCache) -> Option<&'c RenderPipeline> {
        self.id.get_or_insert_with(|| cache.queue_render_pipeline(self.descriptor.clone()));
        self.get(cache)
    }

    pub fn get<'c>(&self, cache: &'c PipelineCache) -> Option<&'c RenderPipeline> {
        cache.get_render_pipeline(self.id?)
    }

    pub fn bind(
        &self,
        device: &RenderDevice,
        cache: &PipelineCache,
        entries: &[BindGroupEntry],
    ) -> BindGroup {
        let layout = cache.get_bind_group_layout(&self.descriptor.layout[0]);
        device.create_bind_group(self.descriptor.label.as_deref(), &layout, entries)
    }
}

/// One of the core's passes, which read depths and write depths.
#[derive(Deref, DerefMut)]
pub(crate) struct DepthReader {
    #[deref]
    writer: DepthWriter,
    sampler: Sampler,
}

/// A square of depths that passes draw to and read.
pub(crate) struct DepthSquare {
    pub side: u32,
    pub target: TextureView,
    pub source: BindGroup,
}

impl DepthReader {
    pub fn new(device: &RenderDevice, label: &'static str, shader: Handle<Shader>) -> Self {
        let floats = TextureSampleType::Float { filterable: false };
        let texture = if IS_WEBGL { texture_2d(floats) } else { texture_2d_array(floats) };
        let entries = (texture, sampler(SamplerBindingType::NonFiltering));
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
        Self {
            writer: DepthWriter::new(label, shader, &entries),
            sampler: device.create_sampler(&default()),
        }
    }

    /// Has it write colours in place of depths.
    pub fn drawing_to(mut self, format: TextureFormat) -> Self {
        self.writer.descriptor.depth_stencil = None;
        self.writer.descriptor.fragment.get_or_insert_default().targets = vec![Some(format.into())];
        self
    }

    pub fn source(
        &self,
        device: &RenderDevice,
        cache: &PipelineCache,
        array: &TextureView,
    ) -> BindGroup {
        let entries = BindGroupEntries::sequential((array, &self.sampler));
        self.bind(device, cache, &entries)
    }

    pub fn square(&self, gpu: &Gpu, side: u32) -> DepthSquare {
        let texture = depth_texture(&gpu.device, side, 1);
        let array = texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..default()
        });
        DepthSquare {
            side,
            target: texture.create_view(&default()),
            source: self.source(&gpu.device, &gpu.pipelines, &array),
        }
    }

    /// Draws nothing until it has been compiled.
    pub fn draw<'w>(
        &self,
        cache: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
        source: &'w BindGroup,
        draw: DepthPass,
    ) {
        if let Some(pipeline) = self.get(cache) {
            let (vertices, instances) = draw.ranges();
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, source, &[]);
            pass.draw(vertices, instances);
        }
    }
}

/// Of the kind that Bevy makes for its shadows.
pub(crate) fn depth_texture(device: &RenderDevice, side: u32, layer_count: u32) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: Some("standee_depths"),
        size: Extent3d { width: side, height: side, depth_or_array_layers: layer_count },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: CORE_3D_DEPTH_FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

pub(crate) fn begin_depth_pass<'c>(
    context: &'c mut RenderContext,
    view: &TextureView,
    clears: bool,
) -> TrackedRenderPass<'c> {
    context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("standee_maps"),
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Operations {
                load: if clears { LoadOp::Clear(0.0) } else { LoadOp::Load },
                store: StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Keeps a pass's draws to a tile.
pub(crate) fn draw_within(pass: &mut TrackedRenderPass, tile: Tile, size: UVec2) {
    let [x, y] = tile.corner;
    pass.set_viewport(x as f32, y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(x, y, size.x, size.y);
}

pub(crate) fn draw_only(pass: &mut TrackedRenderPass, Texels { corner, size }: Texels) {
    pass.set_scissor_rect(corner[0], corner[1], size[0], size[1]);
}
