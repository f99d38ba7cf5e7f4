//! The textures in which a map's [overlays](standee::gpu::Overlays) are made. Maps take turns.

use standee::Map;
use standee::gpu::Overlays;

use crate::depth_texture;
use crate::list::extent;

pub(crate) const BARE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
const VEIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

#[derive(Debug)]
pub(crate) struct Scratch {
    pub bare: wgpu::TextureView,
    /// The front and the back, for each of a veil's two passes.
    pub veils: [[wgpu::TextureView; 2]; 2],
    /// Which caster was last drawn at each of a veil's texels.
    layers: wgpu::TextureView,
}

impl Scratch {
    pub fn new(device: &wgpu::Device, bare_size: [u32; 2], veil_side: u32) -> Self {
        let texture = |format, size| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("standee scratch"),
                size: extent(size),
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        Self {
            bare: texture(BARE_FORMAT, bare_size),
            veils: [[VEIL_FORMAT; 2]; 2].map(|pair| pair.map(|own| texture(own, [veil_side; 2]))),
            layers: texture(depth_texture::FORMAT, [veil_side; 2]),
        }
    }

    /// Grows to serve some maps, and returns whether it had to.
    pub fn reserve<'a>(
        &mut self,
        device: &wgpu::Device,
        maps: impl Iterator<Item = (&'a Map, &'a Overlays)>,
    ) -> bool {
        let bare = self.bare.texture();
        let held = ([bare.width(), bare.height()], self.layers.texture().width());
        let needed = Overlays::scratch_sizes(held, maps);
        if needed != held {
            *self = Self::new(device, needed.0, needed.1);
        }
        needed != held
    }

    pub fn bytes(&self) -> u64 {
        let all = self.veils.as_flattened().iter().chain([&self.bare, &self.layers]);
        let bytes = |texture: &wgpu::Texture| {
            let texel = texture.format().block_copy_size(None).unwrap_or(0);
            u64::from(texture.width() * texture.height()) * u64::from(texel)
        };
        all.map(|view| bytes(view.texture())).sum()
    }

    pub fn begin_bare_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("standee bare map"),
            color_attachments: &[cleared(&self.bare, [0.0; 4])],
            ..Default::default()
        })
    }

    /// `index` is 0 for a veil's first pass, and 1 for its second.
    pub fn begin_veil_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        index: usize,
    ) -> wgpu::RenderPass<'e> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("standee veil"),
            color_attachments: &[0, 1]
                .map(|own| cleared(&self.veils[index][own], Overlays::VEIL_CLEARS[own])),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.layers,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

fn cleared(view: &wgpu::TextureView, to: [f32; 4]) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let [r, g, b, a] = to.map(f64::from);
    Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            store: wgpu::StoreOp::Store,
        },
    })
}

/// They multiply colours, and keep the least alpha.
pub(crate) fn veil_targets() -> [Option<wgpu::ColorTargetState>; 2] {
    use wgpu::{BlendComponent, BlendFactor, BlendOperation};
    let blend = wgpu::BlendState {
        color: BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::REPLACE },
        alpha: BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Min,
        },
    };
    [VEIL_FORMAT; 2].map(|own| Some(wgpu::ColorTargetState { blend: Some(blend), ..own.into() }))
}

/// Drops a fragment of the caster that was drawn there last.
pub(crate) fn veil_depth_state() -> wgpu::DepthStencilState {
    let depth_compare = Some(wgpu::CompareFunction::NotEqual);
    wgpu::DepthStencilState { depth_compare, ..depth_texture::depth_state() }
}
