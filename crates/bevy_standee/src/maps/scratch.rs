//! The textures in which a map's [overlays](standee::gpu::Overlays) are made. Maps take turns.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use standee::gpu::Overlays;

pub(super) const BARE_FORMAT: TextureFormat = TextureFormat::R32Uint;
const VEIL_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

pub(super) struct Scratch {
    /// The bare copies' size, and the side of the veils.
    pub sizes: ([u32; 2], u32),
    pub bare: TextureView,
    /// The front and the back, for each of a veil's two passes.
    pub veils: [[TextureView; 2]; 2],
    /// Which caster was last drawn at each of a veil's texels.
    layers: TextureView,
}

impl Scratch {
    pub fn new(device: &RenderDevice, sizes @ (bare_size, veil_side): ([u32; 2], u32)) -> Self {
        let texture = |format, [width, height]: [u32; 2]| {
            let texture = device.create_texture(&TextureDescriptor {
                label: Some("standee_scratch"),
                size: Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&default())
        };
        Self {
            sizes,
            bare: texture(BARE_FORMAT, bare_size),
            veils: [[VEIL_FORMAT; 2]; 2].map(|pair| pair.map(|own| texture(own, [veil_side; 2]))),
            layers: texture(CORE_3D_DEPTH_FORMAT, [veil_side; 2]),
        }
    }

    pub fn begin_bare_pass<'c>(&self, context: &'c mut RenderContext) -> TrackedRenderPass<'c> {
        context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("standee_bare_maps"),
            color_attachments: &[cleared(&self.bare, [0.0; 4])],
            ..default()
        })
    }

    /// `index` is 0 for a veil's first pass, and 1 for its second.
    pub fn begin_veil_pass<'c>(
        &self,
        context: &'c mut RenderContext,
        index: usize,
    ) -> TrackedRenderPass<'c> {
        context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("standee_veil"),
            color_attachments: &[0, 1]
                .map(|own| cleared(&self.veils[index][own], Overlays::VEIL_CLEARS[own])),
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.layers,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..default()
        })
    }
}

fn cleared(view: &TextureView, to: [f32; 4]) -> Option<RenderPassColorAttachment<'_>> {
    Some(RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Operations {
            load: LoadOp::Clear(LinearRgba::from_f32_array(to).into()),
            store: StoreOp::Store,
        },
    })
}

/// Has a caster's pipeline draw into a veil. That multiplies colours, keeps the least alpha, and
/// drops a fragment of the caster that was drawn there last.
pub(crate) fn draw_into_veil(pipeline: &mut RenderPipelineDescriptor) {
    let blend = BlendState {
        color: BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::REPLACE },
        alpha: BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Min,
        },
    };
    let target = ColorTargetState { blend: Some(blend), ..VEIL_FORMAT.into() };
    pipeline.fragment.get_or_insert_default().targets = vec![Some(target); 2];
    if let Some(depth) = &mut pipeline.depth_stencil {
        depth.depth_compare = Some(CompareFunction::NotEqual);
    }
}
