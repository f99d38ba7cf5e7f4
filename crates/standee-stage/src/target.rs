//! The picture being drawn, and reading it back.

use wgpu::TextureUsages;

use crate::read_back::ReadBack;
use crate::{Error, Gpu, PassTimer, PendingPicture, Show};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Target {
    pub size: [u32; 2],
    pub show: Show,
    pub color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Target {
    pub fn new(gpu: &Gpu, size: [u32; 2], show: Show) -> Result<Self, Error> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if !size.iter().all(|side| (1..=limit).contains(side)) {
            return Err(Error::Size { size, limit });
        }
        let attachment = |format, samples, usage| {
            let usage = TextureUsages::RENDER_ATTACHMENT | usage;
            let texture = gpu.texture([size[0], size[1], 1], format, [1, samples], usage);
            texture.create_view(&Default::default())
        };
        let (format, samples) = (show.format(), show.samples());
        Ok(Self {
            size,
            show,
            color: attachment(format, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC),
            multisampled: (samples > 1)
                .then(|| attachment(format, samples, TextureUsages::empty())),
            depth: attachment(DEPTH_FORMAT, samples, TextureUsages::empty()),
        })
    }

    /// A pass that keeps what earlier panels drew, unless it `is_first`.
    pub fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        is_first: bool,
        timer: Option<&PassTimer>,
    ) -> wgpu::RenderPass<'e> {
        let load =
            if is_first { wgpu::LoadOp::Clear(wgpu::Color::WHITE) } else { wgpu::LoadOp::Load };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("main"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().and(Some(&self.color)),
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: Some(cleared_depth(&self.depth, wgpu::StoreOp::Discard)),
            timestamp_writes: timer.map(PassTimer::writes),
            ..Default::default()
        })
    }

    pub fn read(&self, gpu: &Gpu) -> PendingPicture {
        let [width, height] = self.size;
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let texture = self.color.texture();
        let bytes = ReadBack::new(gpu, (row_bytes * height).into(), |encoder, buffer| {
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        });
        PendingPicture { bytes, size: self.size }
    }
}

pub(crate) fn cleared_depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
        stencil_ops: None,
    }
}
