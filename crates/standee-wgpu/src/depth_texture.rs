//! A layered depth texture, and passes that draw into it.

use standee::gpu::DepthPass;
use wgpu::BindingResource::{Sampler, TextureView};

use crate::bindings::{Layouts, bind_group};

/// Floating point, so that the near plane can lie far out.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Debug)]
pub(crate) struct DepthTexture {
    pub side: u32,
    /// All layers, for reading.
    pub array: wgpu::TextureView,
    /// Binds them for one of our own passes.
    pub source: wgpu::BindGroup,
    layers: Vec<wgpu::TextureView>,
    is_gl: bool,
}

impl DepthTexture {
    pub fn new(
        device: &wgpu::Device,
        layouts: &Layouts,
        label: &str,
        side: u32,
        mut layer_count: u32,
    ) -> Self {
        let is_gl = device.adapter_info().backend == wgpu::Backend::Gl;
        if is_gl {
            layer_count = standee::gpu::gl::array_layers(layer_count);
        }
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layer_count },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::TEXTURE_BINDING
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = |dimension, base_array_layer, count| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count: Some(count),
                ..Default::default()
            })
        };
        let array = view(wgpu::TextureViewDimension::D2Array, 0, layer_count);
        let sampler = device.create_sampler(&Default::default());
        Self {
            side,
            is_gl,
            source: bind_group(device, &layouts.source, [TextureView(&array), Sampler(&sampler)]),
            array,
            layers: (0..layer_count)
                .map(|layer| view(wgpu::TextureViewDimension::D2, layer, 1))
                .collect(),
        }
    }

    /// Whether it has the room, and not far more.
    pub fn suits(&self, side: u32, layer_count: u32) -> bool {
        self.side == side && (layer_count..=2 * layer_count).contains(&(self.layers.len() as u32))
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn bytes(&self) -> u64 {
        4 * u64::from(self.side).pow(2) * self.layers.len() as u64
    }

    /// Whether [`copy_layer`](Self::copy_layer) serves, which is far faster than drawing. Depth is
    /// copied only as whole layers, and on GL not at all.
    pub fn copies_to(&self, other: &Self) -> bool {
        !self.is_gl && self.side == other.side
    }

    pub fn copy_layer(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        layer: u32,
        (other, other_layer): (&Self, u32),
    ) {
        let [from, to] =
            [(self, layer), (other, other_layer)].map(|(texture, z)| wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z },
                ..texture.array.texture().as_image_copy()
            });
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..from.texture.size() };
        encoder.copy_texture_to_texture(from, to, size);
    }

    pub fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        layer: u32,
        clear: bool,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("standee map"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.layers[layer as usize],
                depth_ops: Some(wgpu::Operations {
                    load: if clear { wgpu::LoadOp::Clear(0.0) } else { wgpu::LoadOp::Load },
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            timestamp_writes,
            ..Default::default()
        })
    }
}

/// Keeps the depth nearest the sun.
pub(crate) fn depth_state() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Greater),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

/// See [`standee::gpu::Tile::depth_stretch`].
pub(crate) fn depth_stretch(device: &wgpu::Device) -> f32 {
    match device.adapter_info().backend {
        // GL passes depth through -1..1, which spreads the precision evenly over the whole range.
        wgpu::Backend::Gl => 16.0,
        _ => 65536.0,
    }
}

/// Fills a pass's viewport from a source texture, with a pipeline of one of `DepthPass`'s shaders.
pub(crate) fn draw_from_source(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    source: &DepthTexture,
    draw: DepthPass,
) {
    let (vertices, instances) = draw.ranges();
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &source.source, &[]);
    pass.draw(vertices, instances);
}
